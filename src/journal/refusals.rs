//! The hooks for what a replay could not bring back.

use std::sync::atomic::{AtomicU64, Ordering};

use super::current::{callback, is_recorded, is_replaying, with_log};
use super::log::Unsavable;
use crate::state::{Mode, Site};
use crate::step;

/// Makes the current round unsavable.
#[inline]
pub(crate) fn refuse(site: Site, what: &'static str) {
    if is_recorded() {
        with_log(|log| log.give_up(log.current, Unsavable::Unreplayable { site, what }));
    }
}

/// Runs a callback that a replay will run at another moment, so that it must not use its `Cx`.
#[inline]
pub(crate) fn on_event_alone<R>(site: Site, run: impl FnOnce() -> R) -> R {
    if !is_recorded() {
        return run();
    }
    let before = with_log(|log| log.next);
    let result = callback(true, run);
    if with_log(|log| log.next) != before {
        refuse(site, "a picker of `translate` or `inbox` has used a `Cx`");
    }
    result
}

/// Runs parts of which the journal is to hear nothing.
#[inline]
pub(crate) fn unrecorded<R>(run: impl FnOnce() -> R) -> R {
    let flags = Mode::RECORDED | Mode::REPLAYING | Mode::REPEATED | Mode::SURVEYED;
    step::with_flags(flags, Mode::empty(), run)
}

/// Keeps the behavior from being saved while it is up.
#[derive(Default)]
pub(crate) struct Obstacle(Option<u64>);

impl Obstacle {
    #[inline]
    pub(crate) fn set(&mut self, is_up: bool, site: Site, what: &'static str) {
        static KEYS: AtomicU64 = AtomicU64::new(0);
        if !is_up {
            self.clear();
        } else if is_recorded() && !is_replaying() && self.0.is_none() {
            let key = *self.0.insert(KEYS.fetch_add(1, Ordering::Relaxed));
            with_log(|log| log.obstacles.insert(key, Unsavable::Unreplayable { site, what }));
        }
    }

    #[inline]
    fn clear(&mut self) {
        if let Some(key) = self.0.take() {
            with_log(|log| log.obstacles.remove(&key));
        }
    }
}

impl Drop for Obstacle {
    #[inline]
    fn drop(&mut self) {
        self.clear();
    }
}
