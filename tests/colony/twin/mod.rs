//! The colony with an enum in place of each colonist's mind. The boss and the quest stay behaviors.

pub mod benches;
pub mod buffs;
mod mind;
pub mod shop;

use crate::sim::cast::Role;
use crate::sim::game::Game;
use crate::sim::world::Colony;
use mind::Minds;

pub struct Twin {
    pub game: Game,
    pub minds: Minds,
}

impl Twin {
    pub fn new(colony: Colony) -> Self {
        Self {
            minds: Minds::new(&colony),
            game: Game::with_roles([Role::Boss, Role::Quest], colony),
        }
    }

    /// Plays one frame.
    pub fn advance(&mut self) {
        self.minds.advance(&mut self.game.colony);
        self.game.advance();
    }
}
