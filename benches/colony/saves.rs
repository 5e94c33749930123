//! The cost of keeping progress, and of saving and loading it.

use std::cell::RefCell;

use serde::Serialize;

use crate::frames::play;
use crate::measure::{self, Run, timed};
use crate::sim::game::Game;
use crate::sim::saving::Saved;
use crate::sim::world::{Attention, Colony};
use crate::twin::Twin;

const WARM_UP: u32 = 400;

pub fn compare_keeping() {
    let colony = Colony::new(2_000, Attention::EveryFrame, 1);
    let frames =
        |new: fn(Colony) -> Game| play(new(colony.clone()), Game::advance, |game| &game.colony);
    measure::compare(
        "keeping",
        (crate::frames::FRAMES, "frame"),
        &[("lasting", 0, &|| frames(Game::lasting)), ("plain", 0, &|| frames(Game::new))],
    );
}

fn played(size: usize) -> RefCell<Game> {
    let mut game = Game::lasting(Colony::new(size, Attention::Quiet, 1));
    (0..WARM_UP).for_each(|_| game.advance());
    RefCell::new(game)
}

fn postcard(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).unwrap()
}

fn json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).unwrap()
}

/// The output is the size in bytes, so it may differ without limit.
fn written(write: impl FnOnce() -> Vec<u8>) -> Run {
    timed(|| write().len() as u64)
}

pub fn compare_saves() {
    let (game, mut twin) = (played(100_000), Twin::new(Colony::new(100_000, Attention::Quiet, 1)));
    (0..WARM_UP).for_each(|_| twin.advance());
    let (ours, theirs) = (|| game.borrow_mut().saved().unwrap(), (&twin.game.colony, &twin.minds));
    measure::compare(
        "postcard",
        (100_000, "colonist"),
        &[
            ("behaviors", 0, &|| written(|| postcard(&ours()))),
            ("enum", 100, &|| written(|| postcard(&theirs))),
        ],
    );
    measure::compare(
        "json",
        (100_000, "colonist"),
        &[
            ("behaviors", 0, &|| written(|| json(&ours()))),
            ("enum", 100, &|| written(|| json(&theirs))),
        ],
    );
}

/// Each contender goes through 100,000 colonists: a large colony once, or a small one ten times.
pub fn compare_growth() {
    let games = [(played(100_000), 1), (played(10_000), 10)];
    let save = |(game, times): &(RefCell<Game>, usize)| {
        let once = |_| {
            let saved = game.borrow_mut().saved().unwrap();
            std::hint::black_box(postcard(&saved));
            saved.colony.colonists.len() as u64
        };
        timed(|| (0..*times).map(once).sum())
    };
    let load = |(game, times): &(RefCell<Game>, usize)| {
        let (file, mut loaded) = (postcard(&game.borrow_mut().saved().unwrap()), Vec::new());
        timed(|| {
            let once =
                |_| Game::from_saved(postcard::from_bytes::<Saved>(&file).unwrap()).unwrap().0;
            loaded.extend((0..*times).map(once));
            loaded.iter().map(|game| game.colony.colonists.len() as u64).sum()
        })
    };
    let [large, small] = &games;
    measure::compare(
        "saving",
        (100_000, "colonist"),
        &[("100000", 0, &|| save(large)), ("10000", 0, &|| save(small))],
    );
    measure::compare(
        "loading",
        (100_000, "colonist"),
        &[("100000", 0, &|| load(large)), ("10000", 0, &|| load(small))],
    );
}
