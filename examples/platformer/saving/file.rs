//! Quick-save and quick-load.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{self, Path};
use std::process;

use super::format::{self, Refusal};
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

/// Whenever the game or the machine stops, `path` holds all of its old bytes or all of the new.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // In the same folder, because a rename cannot cross file systems.
    let temporary = path.with_added_extension(format!("{}.tmp", process::id()));
    write_to_disk(&temporary, bytes)
        .and_then(|()| fs::rename(&temporary, path))
        .inspect_err(|_| _ = fs::remove_file(&temporary))?;
    // This makes the rename last. Not every system can sync a folder, and the save is whole anyway.
    if let Some(folder) = path::absolute(path)?.parent() {
        _ = File::open(folder).and_then(|folder| folder.sync_all());
    }
    Ok(())
}

fn write_to_disk(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::create(path)?;
    file.write_all(bytes)?;
    file.sync_all()
}
