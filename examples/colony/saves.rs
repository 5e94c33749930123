//! Where a game comes from and where it goes, with the feature `save` and without it.

use std::path::Path;

use crate::sim::game::Game;
use crate::sim::world::Colony;

#[cfg(feature = "save")]
mod built_in {
    use super::{Colony, Game, Path};

    pub fn new_game(colony: Colony) -> Game {
        Game::lasting(colony)
    }

    pub fn save(game: &mut Game, path: &Path) -> Result<(), String> {
        game.save(path).map_err(|cause| format!("cannot save {}: {cause}", path.display()))
    }

    pub fn load(path: &Path) -> Result<Game, String> {
        Game::load(path).map_err(|cause| format!("cannot load {}: {cause}", path.display()))
    }
}

#[cfg(not(feature = "save"))]
mod built_in {
    use super::{Colony, Game, Path};

    const LACKING: &str = "saving and loading need `--features save`";

    pub fn new_game(colony: Colony) -> Game {
        Game::new(colony)
    }

    pub fn save(_: &mut Game, _: &Path) -> Result<(), String> {
        Err(LACKING.into())
    }

    pub fn load(_: &Path) -> Result<Game, String> {
        Err(LACKING.into())
    }
}

pub use built_in::{load, new_game, save};
