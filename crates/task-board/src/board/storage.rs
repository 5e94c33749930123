//! Keeps the tasks in `localStorage`, and never overwrites what it cannot read.

use std::fmt;

use web_sys::Storage;

use super::tasks::{Tasks, Unreadable};

const KEY: &str = "task-board";
const KEY_OF_DAMAGED: &str = "task-board:damaged";

pub enum Trouble {
    Unavailable,
    SetAside { cause: String },
    OtherVersion(u32),
}

/// Gives `None` to a newcomer.
pub fn load() -> Result<Option<Tasks>, Trouble> {
    let storage = storage()?;
    let Some(json) = storage.get_item(KEY).map_err(|_| Trouble::Unavailable)? else {
        return Ok(None);
    };
    match Tasks::from_json(&json) {
        Ok(tasks) => Ok(Some(tasks)),
        Err(Unreadable::Version(version)) => Err(Trouble::OtherVersion(version)),
        Err(Unreadable::Damaged(cause)) => {
            let moved =
                storage.set_item(KEY_OF_DAMAGED, &json).and_then(|()| storage.remove_item(KEY));
            Err(moved.map_or(Trouble::Unavailable, |()| Trouble::SetAside { cause }))
        }
    }
}

pub fn save(tasks: &Tasks) -> Result<(), Trouble> {
    load()?;
    storage()?.set_item(KEY, &tasks.to_json()).map_err(|_| Trouble::Unavailable)
}

fn storage() -> Result<Storage, Trouble> {
    web_sys::window().and_then(|window| window.local_storage().ok()?).ok_or(Trouble::Unavailable)
}

impl fmt::Display for Trouble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const UNSAVED: &str = "so your changes will not be saved";
        match self {
            Self::Unavailable => write!(f, "This browser's storage is full or off, {UNSAVED}."),
            Self::SetAside { cause } => write!(
                f,
                "The saved board is damaged ({cause}). It has been kept in this browser's storage \
                 as “{KEY_OF_DAMAGED}”."
            ),
            Self::OtherVersion(version) => {
                write!(f, "The saved board is of the unknown version {version}, {UNSAVED}.")
            }
        }
    }
}
