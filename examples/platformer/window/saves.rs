//! The keys that save, load and rewind. Without the feature `save`, `no_saves.rs` stands in.

use std::path::Path;

use macroquad::prelude::*;

use super::canvas::{AQUA, CORAL, HEIGHT, MIST, WIDTH, text};
use super::effects::Effects;
use super::notice::Notice;
use super::{LOAD, REWIND, SAVE};
use crate::game::Game;
use crate::input::Input;
use crate::level::LEVEL;
use crate::physics::FRAME;
use crate::saving::file;
use crate::saving::history::{FRAMES_KEPT, History};

pub const KEYS: &[(&str, &str)] = &[("F5", "save"), ("F9", "load"), ("Z", "hold to rewind")];
/// In the current folder.
const FILE: &str = "platformer.save";

#[derive(Default)]
pub struct Saves {
    history: History,
    notice: Notice,
}

impl Saves {
    pub fn new_game() -> Game {
        Game::recorded(LEVEL)
    }

    pub fn read_keys(&mut self, game: &mut Game, effects: &mut Effects) {
        if is_key_pressed(SAVE) {
            self.notice = match file::save(game, Path::new(FILE)) {
                Ok(()) => Notice::new(&format!("Saved to {FILE}"), AQUA),
                Err(why) => Notice::new(&format!("Cannot save to {FILE}: {why}"), CORAL),
            };
        }
        if is_key_pressed(LOAD) {
            self.notice = match file::load(game, Path::new(FILE)) {
                Ok(()) => {
                    *effects = Effects::default();
                    inspect_anew(game);
                    Notice::new(&format!("Loaded {FILE}"), AQUA)
                }
                Err(why) => Notice::new(&format!("Cannot load {FILE}: {why}"), CORAL),
            };
        }
    }

    /// Plays one frame, or takes one back.
    pub fn advance(&mut self, game: &mut Game, input: Input) {
        let outcome = match is_key_down(REWIND) {
            true => self.history.rewind(game).map(|()| inspect_anew(game)),
            false => self.history.advance(game, input),
        };
        if let Err(why) = outcome {
            self.notice = Notice::new(&format!("Cannot rewind: {why}"), CORAL);
        }
    }

    pub fn draw(&self) {
        if is_key_down(REWIND) {
            let frames = self.history.frames_left();
            let seconds = (FRAME * frames as u32).as_secs_f32();
            let (x, y, width) = (WIDTH - 216.0, HEIGHT - 15.0, 200.0);
            draw_rectangle(0.0, 0.0, WIDTH, HEIGHT, AQUA.with_alpha(0.1));
            draw_rectangle(x, y - 1.0, width, 8.0, MIST.with_alpha(0.25));
            draw_rectangle(x, y - 1.0, width * frames as f32 / FRAMES_KEPT as f32, 8.0, AQUA);
            text(&format!("rewinding, {seconds:4.1} s left"), x - 164.0, y + 7.0, 1.0, AQUA);
        }
        self.notice.draw();
    }
}

/// A restored behavior is a new one, and has no tree until its first host call.
fn inspect_anew(Game { player, .. }: &mut Game) {
    player.behavior.inspect(0);
    player.behavior.start(&mut player.hero);
}
