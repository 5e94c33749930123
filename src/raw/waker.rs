//! A waker that costs nothing until it is cloned or woken (rule 5 of the parent module).

use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::ptr;
use std::sync::atomic::Ordering;
use std::task::{RawWaker, RawWakerVTable, Waker};

use super::record::record;
use crate::state::LazyExtras;

pub(crate) struct LentWaker<'a> {
    waker: ManuallyDrop<Waker>,
    extras: PhantomData<&'a LazyExtras>,
}

static VTABLE: RawWakerVTable = RawWakerVTable::new(clone, wake, wake, |_| {});

impl<'a> LentWaker<'a> {
    #[inline]
    pub(crate) fn new(extras: &'a LazyExtras) -> Self {
        const fn assert_sync<T: Sync>() {}
        const { assert_sync::<LazyExtras>() };
        // SAFETY: the table's functions only share the extras, which are `Sync` and outlive every
        // reference that `get` hands out (rule 5).
        let waker = unsafe { Waker::new(ptr::from_ref(extras).cast(), &VTABLE) };
        Self { waker: ManuallyDrop::new(waker), extras: PhantomData }
    }

    #[inline]
    pub(crate) fn get(&self) -> &Waker {
        &self.waker
    }
}

/// Whether `waker` is the one that the driver has lent to this step.
pub(crate) fn is_lent(waker: &Waker) -> bool {
    record(|record| ptr::eq(waker.data(), record.extras.get().cast()))
}

/// If `waker` is a lent one, the waker that its clones are, if any has been made.
#[cfg(feature = "save")]
pub(crate) fn real_waker_of(waker: &Waker) -> Option<&Waker> {
    if !ptr::eq(waker.vtable(), &VTABLE) {
        return None;
    }
    // SAFETY: the table is only paired with a `LentWaker`'s data, whose borrow outlives `waker` (rule 5).
    unsafe { &*waker.data().cast::<LazyExtras>() }.get().map(|extras| &extras.waker)
}

/// # Safety
///
/// `data` must be that of a live [`LentWaker`].
unsafe fn real_waker<'a>(data: *const ()) -> &'a Waker {
    record(|record| {
        if ptr::eq(data, record.extras.get().cast()) {
            record.pass.waker_was_used.set(true);
        }
    });
    // SAFETY: the caller promises that the extras are still borrowed (rule 5).
    let extras = unsafe { &*data.cast::<LazyExtras>() }.get_or_init(Box::default);
    extras.has_met_foreign.store(true, Ordering::Relaxed);
    &extras.waker
}

unsafe fn clone(data: *const ()) -> RawWaker {
    // SAFETY: the table is only ever paired with a `LentWaker`'s data (rule 5).
    let owned = ManuallyDrop::new(unsafe { real_waker(data) }.clone());
    RawWaker::new(owned.data(), owned.vtable())
}

unsafe fn wake(data: *const ()) {
    // SAFETY: the table is only ever paired with a `LentWaker`'s data (rule 5).
    unsafe { real_waker(data) }.wake_by_ref();
}
