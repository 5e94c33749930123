//! Quick-save, quick-load and rewind.

mod files;
mod golden;
mod hero;
mod poses;
mod rewind;
mod scene;

use crate::game::Game;
use crate::input::{Input, Key, Keys};
use crate::saving::Moment;

/// Presses these keys, and holds them.
fn hold(game: &mut Game, frames: usize, keys: &[Key]) {
    let mut input = Input::default();
    for _ in 0..frames {
        input = input.then(Keys::of(keys));
        game.advance(input);
    }
}

fn moment(game: &mut Game) -> Moment {
    game.moment().expect("the game is recorded")
}

/// A new game that has loaded what `game` saved.
fn reloaded(game: &mut Game) -> Game {
    use crate::saving::format::{decode, encode};

    let (level, bytes) = (game.scene.level, encode(moment(game)).unwrap());
    let mut copy = Game::recorded(level);
    copy.return_to(decode(&bytes, level).unwrap()).unwrap();
    copy
}
