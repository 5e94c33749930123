//! Decides whether this page may store its position, when other tabs and pages share the storage.

use std::cell::{Cell, RefCell};

use super::outcome::Notice;
use super::position::{Position, Status};
use super::store::Store;

pub(super) struct Keeper {
    store: Store,
    /// The text that this page last read or wrote.
    known: RefCell<Option<String>>,
    /// A navigation has begun, which may take longer than a step waits for its target.
    pub(super) is_leaving: Cell<bool>,
    /// A target was missed here because the tour goes on elsewhere. Nothing that follows from that
    /// is stored, until the user takes the tour up here again.
    pub(super) is_left_behind: Cell<bool>,
}

impl Keeper {
    pub(super) fn new(store: Store) -> Self {
        Self {
            store,
            known: RefCell::default(),
            is_leaving: Cell::new(false),
            is_left_behind: Cell::new(false),
        }
    }

    pub(super) fn load(&self) -> Result<Option<Position>, Notice> {
        self.is_leaving.set(false);
        self.is_left_behind.set(false);
        self.known.replace(self.store.read()?);
        self.store.load()
    }

    pub(super) fn save(&self, position: &Position) -> Result<(), Notice> {
        if !self.is_left_behind.get() && !self.has_ended_elsewhere() {
            let text = position.to_text();
            self.store.write(&text)?;
            self.known.replace(Some(text));
        }
        Ok(())
    }

    pub(super) fn note_time_out(&self) {
        if self.is_leaving.get() || self.was_stored_elsewhere() {
            self.is_left_behind.set(true);
        }
    }

    pub(super) fn has_ended_elsewhere(&self) -> bool {
        self.was_stored_elsewhere()
            && matches!(self.store.load(), Ok(Some(stored)) if stored.status != Status::Unfinished)
    }

    fn was_stored_elsewhere(&self) -> bool {
        matches!(self.store.read(), Ok(stored @ Some(_)) if stored != *self.known.borrow())
    }
}
