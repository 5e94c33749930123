//! The thread's record of the step in progress. The numbered rules are in the parent module.

use std::cell::Cell;
use std::mem::MaybeUninit;
use std::ptr::{self, NonNull};

use crate::state::{BehaviorId, Borrows, LazyExtras, Pass, misuse};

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
    /// The top of the stack of layers, or null.
    pub(super) layers: Cell<*const ()>,
    /// The behavior's own scope, while there are layers.
    pub(super) root: Cell<Target>,
}

/// A scope and its pointers.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub(super) id: BehaviorId,
    pub(super) world: Erased,
    pub(super) event: Erased,
}

impl Record {
    const fn idle() -> Self {
        Self {
            borrows: Borrows::idle(),
            world: Cell::new(Erased::UNSET),
            event: Cell::new(Erased::UNSET),
            extras: Cell::new(ptr::null()),
            pass: Pass::idle(),
            layers: Cell::new(ptr::null()),
            root: Cell::new(Target {
                id: BehaviorId::NOBODY,
                world: Erased::UNSET,
                event: Erased::UNSET,
            }),
        }
    }

    #[inline]
    pub(super) fn target(&self) -> Option<Target> {
        Some(Target {
            id: self.borrows.holder()?,
            world: self.world.get(),
            event: self.event.get(),
        })
    }

    #[inline]
    pub(super) fn aim_at(&self, Target { id, world, event }: Target) {
        self.borrows.hand_to(id);
        self.world.set(world);
        self.event.set(event);
    }

    /// For when no borrow is out.
    #[inline]
    pub(super) fn aim_freely_at(&self, Target { id, world, event }: Target) {
        self.borrows.remove_sole(id);
        self.world.set(world);
        self.event.set(event);
    }

    fn swap_with_current(&self) {
        record(|current| {
            self.borrows.swap(&current.borrows);
            self.world.swap(&current.world);
            self.event.swap(&current.event);
            self.extras.swap(&current.extras);
            self.pass.swap(&current.pass);
            self.layers.swap(&current.layers);
            self.root.swap(&current.root);
        });
    }
}

/// An optional pointer, thin or wide, without its type.
#[derive(Clone, Copy)]
pub(super) struct Erased(MaybeUninit<[*const (); 2]>);

impl Erased {
    pub(super) const UNSET: Self = Self(MaybeUninit::uninit());

    #[inline]
    pub(super) fn new<T: ?Sized>(pointer: Option<NonNull<T>>) -> Self {
        const { assert!(size_of::<Option<NonNull<T>>>() <= size_of::<Self>()) };
        const { assert!(align_of::<Option<NonNull<T>>>() <= align_of::<Self>()) };
        let mut erased = Self::UNSET;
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

#[inline]
pub(super) fn record<R>(access: impl FnOnce(&Record) -> R) -> R {
    // `with` is not always inlined.
    RECORD.try_with(access).expect("the record has no destructor")
}

#[inline]
pub(crate) fn pass<R>(access: impl FnOnce(&Pass) -> R) -> R {
    record(|record| access(&record.pass))
}

/// Whether a behavior is stepping, and is in no callback that was given the event or the world.
#[inline]
pub(crate) fn is_free() -> bool {
    record(|record| record.borrows.is_free())
}

#[cfg(feature = "save")]
pub(crate) fn is_world_borrowed() -> bool {
    record(|record| record.borrows.is_world_borrowed())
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
