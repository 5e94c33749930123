//! Stands in for `saves.rs` without the feature `save`, and says how to get it.

use macroquad::prelude::*;

use super::canvas::AMBER;
use super::effects::Effects;
use super::notice::Notice;
use super::{LOAD, REWIND, SAVE};
use crate::game::Game;
use crate::input::Input;
use crate::level::LEVEL;

pub const KEYS: &[(&str, &str)] = &[("F5 F9 Z", "save, load and rewind need --features save")];
const HINT: &str = "To save, load and rewind, start with: cargo run --release --example platformer --features save";

#[derive(Default)]
pub struct Saves {
    notice: Notice,
}

impl Saves {
    pub fn new_game() -> Game {
        Game::new(LEVEL)
    }

    pub fn read_keys(&mut self, _: &mut Game, _: &mut Effects) {
        if [SAVE, LOAD, REWIND].into_iter().any(is_key_pressed) {
            self.notice = Notice::new(HINT, AMBER);
        }
    }

    pub fn advance(&mut self, game: &mut Game, input: Input) {
        game.advance(input);
    }

    pub fn draw(&self) {
        self.notice.draw();
    }
}
