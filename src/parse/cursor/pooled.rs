//! Boxes for rules, whose memory the parser uses again.

use std::mem::ManuallyDrop;
use std::panic::Location;
use std::pin::Pin;

use super::Cursor;
use super::rare::Rare;
use crate::parse::input::Source;
use crate::raw::vacate;

const POLLED_AGAIN: &str = "a rule was polled after it had ended";

/// One that is dropped without `give_back` frees its memory.
#[expect(missing_debug_implementations, reason = "no user can name it")]
pub struct Pooled<R>(Rare<Pin<Box<R>>>);

impl<R> Pooled<R> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn new<I: Source + ?Sized, Item>(cursor: Cursor<I, Item>, rule: R) -> Self {
        // With nothing to drop on a panic, the compiler builds the rule in its box, and copies none.
        let rule = ManuallyDrop::new(rule);
        if cfg!(debug_assertions) {
            cursor.check();
        }
        // A closure that is shown the input may build a rule, so this shares the state.
        let memory = cursor
            .scope
            .read(Location::caller(), |state| state.box_pool::<R>().borrow_mut().take());
        let rule = Box::write(memory, ManuallyDrop::into_inner(rule));
        Self(Rare::new(Some(Box::into_pin(rule))))
    }

    #[inline]
    pub(crate) fn get(&self) -> &R {
        self.0.0.as_ref().expect(POLLED_AGAIN)
    }

    #[inline]
    pub(crate) fn pinned(&mut self) -> Pin<&mut R> {
        self.0.0.as_mut().expect(POLLED_AGAIN).as_mut()
    }

    /// Drops the rule, and leaves its memory to the next of its size.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn give_back<I: Source + ?Sized, Item>(&mut self, cursor: Cursor<I, Item>) {
        let memory = vacate(self.0.0.take().expect(POLLED_AGAIN));
        cursor.with(|state| state.box_pool_mut::<R>().put(memory));
    }
}
