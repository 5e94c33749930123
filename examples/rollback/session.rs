//! Answers ggrs's three requests: save, load and advance. A `P2PSession` makes the same three.

use std::error::Error;

use behaviors::save;
use ggrs::{GgrsError, GgrsRequest, PredictRepeatLast, SessionBuilder, SyncTestSession};

use crate::duel::Duel;
use crate::input::Input;
use crate::player::Player;
use crate::saved_hero::SavedHero;

/// The most that ggrs allows with its usual prediction window of eight frames.
pub const ROLLBACK_FRAMES: usize = 7;

struct Types;

impl ggrs::Config for Types {
    type Input = Input;
    type InputPredictor = PredictRepeatLast;
    type State = SavedDuel;
    type Address = ();
}

/// Snapshots are kept as they are. Rollback needs no bytes.
struct SavedDuel {
    players: [SavedHero; 2],
    hits_taken: [u32; 2],
}

#[derive(Clone, Copy)]
pub enum Restore {
    WorldAndBehavior,
    /// A mistake, which shows that the check can fail.
    WorldOnly,
}

pub struct Session {
    pub duel: Duel,
    pub rollbacks: usize,
    ggrs: SyncTestSession<Types>,
    restore: Restore,
}

impl Session {
    pub fn new(restore: Restore) -> Result<Self, GgrsError> {
        let builder = SessionBuilder::new().with_num_players(2)?;
        let ggrs = builder.with_check_distance(ROLLBACK_FRAMES).start_synctest_session()?;
        Ok(Self { duel: Duel::new(Player::recorded), rollbacks: 0, ggrs, restore })
    }

    /// Fails with `GgrsError::MismatchedChecksum` if a frame came out differently when played again.
    pub fn advance(&mut self, inputs: [Input; 2]) -> Result<(), Box<dyn Error>> {
        for (handle, input) in inputs.into_iter().enumerate() {
            self.ggrs.add_local_input(handle, input)?;
        }
        for request in self.ggrs.advance_frame()? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(self.save()?), Some(self.duel.checksum()));
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    self.load(&cell.data().expect("ggrs loads only what it has saved"))?;
                    self.rollbacks += 1;
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    self.duel.advance([inputs[0].0, inputs[1].0]);
                }
            }
        }
        Ok(())
    }

    fn save(&mut self) -> Result<SavedDuel, save::Error> {
        let Duel { players: [left, right], hits_taken } = &mut self.duel;
        Ok(SavedDuel { players: [left.save()?, right.save()?], hits_taken: *hits_taken })
    }

    fn load(&mut self, saved: &SavedDuel) -> Result<(), save::Error> {
        for (player, saved) in self.duel.players.iter_mut().zip(&saved.players) {
            match self.restore {
                Restore::WorldAndBehavior => *player = Player::restore(saved)?,
                Restore::WorldOnly => player.hero = saved.hero.clone(),
            }
        }
        self.duel.hits_taken = saved.hits_taken;
        Ok(())
    }
}
