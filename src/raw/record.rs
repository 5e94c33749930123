//! The thread's record of the step in progress. The numbered rules are in the parent module.

use std::cell::Cell;
use std::mem::MaybeUninit;
use std::panic::Location;
use std::ptr::{self, NonNull};

use crate::state::{BehaviorId, BorrowKind, Borrows, LazyExtras, Pass, Site, misuse};

thread_local! {
    // The record itself is the thread-local, so nothing can point at a freed one.
    static RECORD: Record = const { Record::idle() };
}

pub(super) struct Record {
    pub(super) borrows: Borrows,
    pub(super) world: Cell<Erased>,
    pub(super) event: Cell<Erased>,
    pub(super) extras: Cell<*const LazyExtras>,
    pub(super) pass: Pass,
}

impl Record {
    const fn idle() -> Self {
        Self {
            borrows: Borrows::idle(),
            world: Cell::new(Erased(MaybeUninit::uninit())),
            event: Cell::new(Erased(MaybeUninit::uninit())),
            extras: Cell::new(ptr::null()),
            pass: Pass::idle(),
        }
    }

    fn swap_with_current(&self) {
        record(|current| {
            self.borrows.swap(&current.borrows);
            self.world.swap(&current.world);
            self.event.swap(&current.event);
            self.extras.swap(&current.extras);
            self.pass.swap(&current.pass);
        });
    }
}

/// An optional pointer, thin or wide, without its type.
#[derive(Clone, Copy)]
pub(super) struct Erased(MaybeUninit<[*const (); 2]>);

impl Erased {
    #[inline]
    pub(super) fn new<T: ?Sized>(pointer: Option<NonNull<T>>) -> Self {
        const { assert!(size_of::<Option<NonNull<T>>>() <= size_of::<Self>()) };
        const { assert!(align_of::<Option<NonNull<T>>>() <= align_of::<Self>()) };
        let mut erased = Self(MaybeUninit::uninit());
        // SAFETY: the assertions above show that the value fits.
        unsafe { erased.0.as_mut_ptr().cast::<Option<NonNull<T>>>().write(pointer) };
        erased
    }

    /// # Safety
    ///
    /// `self` must come from `new` at the same `T`.
    #[inline]
    pub(super) unsafe fn get<T: ?Sized>(self) -> Option<NonNull<T>> {
        // SAFETY: the caller promises that this is what was written.
        unsafe { self.0.as_ptr().cast::<Option<NonNull<T>>>().read() }
    }
}

#[inline(always)]
pub(super) fn record<R>(access: impl FnOnce(&Record) -> R) -> R {
    // `with` is not always inlined.
    RECORD.try_with(access).expect("the record has no destructor")
}

#[inline(always)]
pub(crate) fn pass<R>(access: impl FnOnce(&Pass) -> R) -> R {
    record(|record| access(&record.pass))
}

/// The behavior that is taking a step on this thread.
#[inline]
pub(crate) fn current_id() -> Option<BehaviorId> {
    record(|record| record.borrows.holder())
}

#[inline]
pub(crate) fn is_busy() -> bool {
    record(|record| record.borrows.is_open())
}

/// Sets the step in progress aside while `steps` runs, for a behavior that hosts another.
#[cold]
#[inline(never)]
pub(crate) fn set_aside<R>(steps: impl FnOnce() -> R) -> R {
    struct PutBack(Record);

    impl Drop for PutBack {
        fn drop(&mut self) {
            if is_busy() {
                misuse::abort_on_crossed_stacks();
            }
            self.0.swap_with_current();
        }
    }

    let outer = PutBack(Record::idle());
    outer.0.swap_with_current();
    steps()
}

/// Reaches the extras of the stepping behavior. `None` outside a step.
pub(crate) fn with_lazy_extras<R>(access: impl FnOnce(&LazyExtras) -> R) -> Option<R> {
    let _borrow = Borrow::new(current_id()?, BorrowKind::Other, Location::caller());
    let extras = record(|record| record.extras.get());
    // SAFETY: a step is in progress, so the pointer is live (rule 2); the borrow is counted (3, 4).
    Some(access(unsafe { &*extras }))
}

/// Proof that `id` is stepping. The step cannot end while this lives.
pub(super) struct Borrow {
    id: BehaviorId,
    kind: BorrowKind,
}

impl Borrow {
    #[inline]
    #[track_caller]
    pub(super) fn new(id: BehaviorId, kind: BorrowKind, site: Site) -> Self {
        if record(|record| record.borrows.is_free_for(id)) {
            record(|record| record.borrows.add_sole(id, kind));
        } else {
            borrow_again(id, kind, site);
        }
        Self { id, kind }
    }

    /// For a wait, which has no business inside another borrow. With no second way in, the compiler
    /// can drop the check on the way out. `site` is a reference so that it is read only in a panic.
    ///
    /// `fetch` runs once the id is known to match. Were it to run afterwards, and could it abort, the
    /// compiler would have to write the borrow down.
    #[inline(always)]
    pub(super) fn sole<T>(
        id: BehaviorId,
        kind: BorrowKind,
        site: &Site,
        fetch: fn() -> T,
    ) -> (Self, T) {
        if !record(|record| record.borrows.is_free_for(id)) {
            refuse_wait(id, site);
        }
        let fetched = fetch();
        record(|record| record.borrows.add_sole(id, kind));
        (Self { id, kind }, fetched)
    }
}

impl Drop for Borrow {
    #[inline]
    fn drop(&mut self) {
        if record(|record| record.borrows.is_sole(self.id, self.kind)) {
            record(|record| record.borrows.remove_sole(self.id));
        } else {
            return_counted(self.id, self.kind);
        }
    }
}

#[cold]
#[inline(never)]
#[track_caller]
fn borrow_again(id: BehaviorId, kind: BorrowKind, site: Site) {
    if current_id() != Some(id) {
        misuse::outside_its_behavior(site);
    }
    if !record(|record| record.borrows.add_another(id, kind)) {
        misuse::world_is_borrowed(site);
    }
}

#[cold]
#[inline(never)]
fn return_counted(id: BehaviorId, kind: BorrowKind) {
    record(|record| record.borrows.remove_counted(id, kind));
}

#[cold]
#[inline(never)]
fn refuse_wait(id: BehaviorId, site: &Site) -> ! {
    if current_id() == Some(id) {
        misuse::polled_inside_a_callback(site)
    }
    misuse::outside_its_behavior(site)
}
