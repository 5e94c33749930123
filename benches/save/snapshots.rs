//! The hero's snapshots, in his first minute and after an hour.

use std::hint::black_box;

use behaviors::save::Snapshot;

use crate::hero::{CHARGES, HEALTH};
use crate::input::{Input, Key};
use crate::level::{LEVEL, Level};
use crate::monkey::Monkey;
use crate::player::Player;
use crate::saved_hero::SavedHero;
use crate::support::{self, Run, timed};

const MINUTE: usize = 60 * 60;
const NO_PIT: Level = Level(&["     H      ", " ##  #   ## ", "            ", "############"]);

/// The hero at each frame of one minute, as a value and as bytes.
type Minute = Vec<(SavedHero, Vec<u8>)>;

#[derive(Clone, Copy, PartialEq)]
enum Lives {
    /// He dies or restarts every few seconds.
    Many,
    /// He is healed on every frame, so his outermost round is never over.
    One,
}

pub fn compare() {
    for (title, lives) in [("many lives", Lives::Many), ("one life", Lives::One)] {
        let (first, last, largest) = play_an_hour(lives);
        println!("\n{title}: bytes in a snapshot, median and largest");
        for (name, minute) in [("first minute", &first), ("after an hour", &last)] {
            let mut sizes: Vec<_> = minute.iter().map(|(_, bytes)| bytes.len()).collect();
            sizes.sort_unstable();
            println!("  {name:<34}{:>12}{:>9}", sizes[MINUTE / 2], sizes[MINUTE - 1]);
        }
        println!("  {:<34}{largest:>21}", "any frame");
        support::compare(
            &format!("{title}, from a snapshot"),
            (MINUTE, "restore"),
            &[("after an hour", &|| restore(&last)), ("first minute", &|| restore(&first))],
        );
        support::compare(
            &format!("{title}, from bytes"),
            (MINUTE, "restore"),
            &[("after an hour", &|| decode(&last)), ("first minute", &|| decode(&first))],
        );
        support::compare(
            &format!("{title}, saving after an hour"),
            (MINUTE, "save"),
            &[
                ("to bytes", &|| save(&last, |saved| _ = black_box(saved.behavior.to_bytes()))),
                ("to a snapshot", &|| save(&last, |saved| _ = black_box(saved))),
            ],
        );
    }
}

/// Returns the first minute, the 61st, and the size of the largest snapshot of all.
fn play_an_hour(lives: Lives) -> (Minute, Minute, usize) {
    let level = if lives == Lives::One { NO_PIT } else { LEVEL };
    let (mut player, mut monkey, mut largest) = (Player::recorded(&level), Monkey::new(1), 0);
    let mut frame = || {
        let (mut input, hit) = monkey.next_frame();
        if monkey.one_in(100) {
            (player.hero.has_pistol, player.hero.charges) = (true, CHARGES);
        }
        if lives == Lives::One {
            player.hero.health = HEALTH;
            input = if input.pressed.has(Key::Restart) { Input::default() } else { input };
        }
        player.advance(&level, input, hit);
        let saved = player.save().expect("he can be saved");
        let bytes = saved.behavior.to_bytes().expect("his world is plain data");
        largest = largest.max(bytes.len());
        (saved, bytes)
    };
    let first = (0..MINUTE).map(|_| frame()).collect();
    (MINUTE..60 * MINUTE).for_each(|_| _ = frame());
    let last = (0..MINUTE).map(|_| frame()).collect();
    (first, last, largest)
}

fn restored(saved: &SavedHero) -> Player {
    black_box(Player::restore(saved).expect("he can be restored"))
}

/// This includes dropping the behavior, as a rollback does.
fn restore(minute: &Minute) -> Run {
    timed(|| minute.iter().map(|(saved, _)| is_running(restored(saved))).sum())
}

fn decode(minute: &Minute) -> Run {
    let decode_one = |(saved, bytes): &(SavedHero, Vec<u8>)| {
        let behavior = Snapshot::from_bytes(bytes).expect("the bytes are whole");
        is_running(restored(&SavedHero { hero: saved.hero.clone(), behavior }))
    };
    timed(|| minute.iter().map(decode_one).sum())
}

fn is_running(player: Player) -> u64 {
    (!player.behavior.is_finished()).into()
}

/// Each hero is saved many times over, since in a game his journal is in the cache.
fn save(minute: &Minute, keep: fn(SavedHero)) -> Run {
    const TIMES: usize = 20;
    let mut players: Vec<_> = minute.iter().step_by(TIMES).map(|(it, _)| restored(it)).collect();
    let save_often = |player: &mut Player| (0..TIMES).flat_map(|_| player.save()).map(keep).count();
    timed(|| players.iter_mut().map(save_often).sum::<usize>() as u64)
}
