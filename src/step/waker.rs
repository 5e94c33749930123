//! A waker that costs nothing until it is cloned or woken (rule 5 of the parent module).

use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::ptr;
use std::task::{RawWaker, RawWakerVTable, Waker};

use super::annex::LazyAnnex;

pub(super) struct LentWaker<'a> {
    waker: ManuallyDrop<Waker>,
    annex: PhantomData<&'a LazyAnnex>,
}

static VTABLE: RawWakerVTable = RawWakerVTable::new(clone, wake, wake, |_| {});

impl<'a> LentWaker<'a> {
    #[inline(always)]
    pub(super) fn new(annex: &'a LazyAnnex) -> Self {
        const fn assert_sync<T: Sync>() {}
        const { assert_sync::<LazyAnnex>() };
        // SAFETY: the table's functions only share the annex, which is `Sync` and outlives every
        // reference that `get` hands out (rule 5).
        let waker = unsafe { Waker::new(ptr::from_ref(annex).cast(), &VTABLE) };
        Self { waker: ManuallyDrop::new(waker), annex: PhantomData }
    }

    #[inline(always)]
    pub(super) fn get(&self) -> &Waker {
        &self.waker
    }
}

/// # Safety
///
/// `data` must be that of a live [`LentWaker`].
unsafe fn real_waker<'a>(data: *const ()) -> &'a Waker {
    super::journal::note_foreign();
    // SAFETY: the caller promises that the annex is still borrowed (rule 5).
    unsafe { &*data.cast::<LazyAnnex>() }.get_or_init(Box::default).waker()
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
