//! Quick-save, quick-load and rewind, with the feature `save`.
//!
//! The hero comes back exactly, from a snapshot. The scene is plain data, and its guards and turrets
//! start afresh from it.

pub mod file;
pub mod format;
pub mod hero;
pub mod history;
#[path = "../../support/replace.rs"]
mod replace;

use behaviors::save::Error;

use crate::game::Game;
use crate::level::Level;
use crate::player::Player;
use crate::scene::Scene;
use hero::SavedHero;

/// The game between two frames.
#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    pub player: SavedHero,
    pub scene: Scene,
    pub trail_left: u8,
}

impl Game {
    /// Like `new`, for a game that can be saved.
    pub fn recorded(level: Level) -> Self {
        Self::with_player(Player::recorded(&level), level)
    }

    pub fn moment(&mut self) -> Result<Moment, Error> {
        let player = self.player.save()?;
        Ok(Moment { player, scene: self.scene.clone(), trail_left: self.trail_left })
    }

    /// After an error the game is as it was.
    pub fn return_to(&mut self, moment: Moment) -> Result<(), Error> {
        self.player = Player::restore(&moment.player)?;
        self.trail_left = moment.trail_left;
        self.set_scene(moment.scene);
        Ok(())
    }
}
