//! The last few seconds, for rewinding.

use std::collections::VecDeque;

use behaviors::save::Error;

use super::Moment;
use crate::game::Game;
use crate::input::Input;

/// Ten seconds. Older frames are forgotten.
pub const FRAMES_KEPT: usize = 600;

/// The moment before each frame that he began alive, oldest first.
#[derive(Default)]
pub struct History(VecDeque<Moment>);

impl History {
    /// Plays a frame that can be taken back. After an error it has been played, but not kept.
    pub fn advance(&mut self, game: &mut Game, input: Input) -> Result<(), Error> {
        // However long he lies dead, a rewind finds him alive at once.
        if game.player.hero.is_dead() {
            game.advance(input);
            return Ok(());
        }
        let before = game.moment();
        game.advance(input);
        self.0.push_back(before?);
        if self.0.len() > FRAMES_KEPT {
            self.0.pop_front();
        }
        Ok(())
    }

    /// Takes back the last frame, if any is left.
    pub fn rewind(&mut self, game: &mut Game) -> Result<(), Error> {
        self.0.pop_back().map_or(Ok(()), |moment| game.return_to(moment))
    }

    pub fn frames_left(&self) -> usize {
        self.0.len()
    }
}
