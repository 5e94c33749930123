//! The twin is exact with a fixed step and conditions that are looked at on every frame.

use crate::sim::colonist::{Buff, Doing};
use crate::sim::game::Game;
use crate::sim::world::{Attention, Colony};
use crate::twin::Twin;

fn assert_equal(ours: &Colony, twin: &Twin) {
    let (theirs, frame) = (&twin.game.colony, ours.frame);
    for (id, pair) in ours.colonists.iter().zip(&theirs.colonists).enumerate() {
        assert_eq!(pair.0, pair.1, "colonist {id} in frame {frame}");
    }
    for (tokens, benches) in ours.benches.iter().zip(&twin.minds.benches) {
        assert_eq!((tokens.free(), tokens.waiting()), (benches.free, benches.queue.len()));
    }
    let rest = |it: &Colony| (it.frame, it.boss.clone(), it.tally.clone(), it.task, it.treasury);
    assert_eq!(rest(ours), rest(theirs));
}

#[test]
fn the_mind_and_the_enum_agree_after_every_frame() {
    for (size, seed) in [(40, 1), (64, 2)] {
        let colony = Colony::new(size, Attention::EveryFrame, seed);
        let (mut game, mut twin) = (Game::new(colony.clone()), Twin::new(colony));
        let (mut changes, mut has_stacked, mut has_hurried) = (Vec::new(), false, false);
        for _ in 0..4_000 {
            let before: Vec<_> = game.colony.colonists.iter().map(|it| it.doing).collect();
            game.advance();
            twin.advance();
            assert_equal(&game.colony, &twin);
            for (colonist, before) in game.colony.colonists.iter().zip(before) {
                changes.extend((before != colonist.doing).then_some((before, colonist.doing)));
                has_stacked |= colonist.buffs[Buff::Vigor as usize] > 1;
                has_hurried |= colonist.buffs[Buff::Haste as usize] > 0;
            }
        }
        assert!(has_stacked && has_hurried && game.colony.treasury > 0);
        for doing in Doing::ALL.into_iter().filter(|&it| it != Doing::Fleeing) {
            assert!(changes.contains(&(doing, Doing::Fleeing)), "nobody fled from {doing:?}");
        }
    }
}

fn lines_of_code(source: &str) -> usize {
    source.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//")).count()
}

/// The shopkeeper and the rules that both play by count for neither.
#[test]
fn the_mind_is_under_half_the_lines_of_the_enum() {
    let mind = lines_of_code(include_str!("../../examples/colony/sim/mind.rs"));
    let twin = [
        include_str!("twin/mind.rs"),
        include_str!("twin/benches.rs"),
        include_str!("twin/buffs.rs"),
    ];
    let twin: usize = twin.into_iter().map(lines_of_code).sum();
    assert!(2 * mind < twin, "{mind} lines against {twin}");
}
