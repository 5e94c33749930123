//! The keeper without the feature `save`: its types have no size, and its hooks do nothing.

use crate::state::{ForkKind, Kind, Site};
use crate::stubs::stubs;

stubs! {
    fn is_saving() -> bool = false;
    fn outside<R>(run: impl FnOnce() -> R) -> R = run();
    fn end_call();
    fn note_write(_: Site);
    fn note_wait(_: Kind, _: &Site);
    fn note_race(_: ForkKind, _: &Site);
}

#[derive(Default)]
pub(crate) struct RoundPlace {}

impl RoundPlace {
    #[inline]
    pub(crate) fn around<R>(&mut self, _: bool, poll: impl FnOnce() -> R) -> R {
        poll()
    }

    stubs! {
        fn inherit(&mut self);
        fn forget(&mut self);
    }
}

#[derive(Default)]
pub(crate) struct Deferral {}

impl Deferral {
    stubs! {
        fn wait_if(&mut self, _: impl FnOnce() -> bool);
        fn holds_back(&mut self) -> bool = false;
        fn end(&mut self) -> Option<Self> = None;
    }
}

#[derive(Default)]
pub(crate) struct Tracked {}

impl Tracked {
    stubs! {
        fn set(&mut self, _: bool, _: Site);
        fn undo_in_copy(&mut self, _: Site, _: impl FnOnce());
    }
}
