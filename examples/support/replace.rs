//! Writing a save over an old one.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Path};
use std::process;

/// Whenever the game or the machine stops, `path` holds all of its old bytes or all of the new.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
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
