//! Keeps a position in the browser's storage, which may be full, disabled or edited.

use std::rc::Rc;

use super::options::Storage;
use super::outcome::Notice;
use super::position::Position;
use super::stand_in::{self, StandIn};
use crate::{js, pageless};

#[derive(Clone, Debug)]
pub(super) struct Store {
    pub(super) key: String,
    pub(super) storage: Storage,
}

impl Store {
    pub(super) fn load(&self) -> Result<Option<Position>, Notice> {
        self.read()?.map(|text| Position::from_text(&text)).transpose()
    }

    pub(super) fn read(&self) -> Result<Option<String>, Notice> {
        if let Some(stand_in) = self.stand_in() {
            return Ok(stand_in.storage.borrow().get(&self.key).cloned());
        }
        let Some(area) = self.area()? else { return Ok(None) };
        area.get_item(&self.key).map_err(|_| Notice::StorageFailed)
    }

    pub(super) fn write(&self, text: &str) -> Result<(), Notice> {
        if let Some(stand_in) = self.stand_in() {
            stand_in.storage.borrow_mut().insert(self.key.clone(), text.into());
            return Ok(());
        }
        let Some(area) = self.area()? else { return Ok(()) };
        area.set_item(&self.key, text).map_err(|_| {
            // The older position would resume a tour that has moved on or ended.
            self.clear();
            Notice::StorageFailed
        })
    }

    pub(super) fn clear(&self) {
        if let Some(stand_in) = self.stand_in() {
            stand_in.storage.borrow_mut().remove(&self.key);
        } else if let Ok(Some(area)) = self.area() {
            let _ = area.remove_item(&self.key);
        }
    }

    #[inline]
    fn stand_in(&self) -> Option<Rc<StandIn>> {
        stand_in::current().filter(|_| self.storage != Storage::None)
    }

    fn area(&self) -> Result<Option<web_sys::Storage>, Notice> {
        if self.storage != Storage::None {
            pageless::require_page();
        }
        let area = match self.storage {
            Storage::Local => js::window().local_storage(),
            Storage::Session => js::window().session_storage(),
            Storage::None => return Ok(None),
        };
        area.ok().flatten().map(Some).ok_or(Notice::StorageFailed)
    }
}
