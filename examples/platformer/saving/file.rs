//! Quick-save and quick-load.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::format::{self, Refusal};
use super::replace::replace;
use crate::game::Game;

/// Over a thousand times the size of a save. No more than this is read.
const MAX_BYTES: u64 = 1 << 20;

/// A dead hero is refused, lest a slip of the finger replace a good save.
pub fn save(game: &mut Game, path: &Path) -> Result<(), Refusal> {
    if game.player.hero.is_dead() {
        return Err(Refusal::HeroIsDead);
    }
    replace(path, &format::encode(game.moment()?)?).map_err(Refusal::Io)
}

/// After an error the game is as it was.
pub fn load(game: &mut Game, path: &Path) -> Result<(), Refusal> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes)) {
        Ok(_) => Ok(game.return_to(format::decode(&bytes, game.scene.level)?)?),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Err(Refusal::Missing),
        Err(error) => Err(Refusal::Io(error)),
    }
}
