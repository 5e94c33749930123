//! The thread's record of the step in progress. The numbered rules are in the parent module.

use std::cell::Cell;
use std::mem::MaybeUninit;
use std::ptr::{self, NonNull};
use std::task::Waker;

use super::annex::{Annex, LazyAnnex};
use super::ledger::Ledger;
use super::{BehaviorId, Scope, Site, misuse};

thread_local! {
    // The record itself is the thread-local, so nothing can point at a freed one.
    static RECORD: Record = const { Record::idle() };
}

struct Record {
    id: Cell<Option<BehaviorId>>,
    /// The sum of the live [`Borrow`]s' weights.
    borrows: Cell<u64>,
    world: Cell<Erased>,
    event: Cell<Erased>,
    annex: Cell<*const LazyAnnex>,
    ledger: Ledger,
}

impl Record {
    const fn idle() -> Self {
        Self {
            id: Cell::new(None),
            borrows: Cell::new(0),
            world: Cell::new(Erased(MaybeUninit::uninit())),
            event: Cell::new(Erased(MaybeUninit::uninit())),
            annex: Cell::new(ptr::null()),
            ledger: Ledger::idle(),
        }
    }

    /// Trades places with the thread's record, for a behavior that steps another.
    #[cold]
    #[inline(never)]
    fn swap_with_current(&self) {
        RECORD.with(|current| {
            self.id.swap(&current.id);
            self.borrows.swap(&current.borrows);
            self.world.swap(&current.world);
            self.event.swap(&current.event);
            self.annex.swap(&current.annex);
            self.ledger.swap(&current.ledger);
        });
    }
}

/// An optional pointer, thin or wide, without its type.
#[derive(Clone, Copy)]
struct Erased(MaybeUninit<[*const (); 2]>);

impl Erased {
    #[inline(always)]
    fn new<T: ?Sized>(pointer: Option<NonNull<T>>) -> Self {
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
    #[inline(always)]
    unsafe fn get<T: ?Sized>(self) -> Option<NonNull<T>> {
        // SAFETY: the caller promises that this is what was written.
        unsafe { self.0.as_ptr().cast::<Option<NonNull<T>>>().read() }
    }
}

/// One live reference made from the record's pointers (rule 3).
struct Borrow {
    id: BehaviorId,
    weight: u64,
}

impl Borrow {
    const EVENT_OR_ANNEX: u64 = 1;
    const WORLD_READER: u64 = 1 << 32;
    const WORLD_WRITER: u64 = 1 << 63;

    #[inline(always)]
    fn new(id: BehaviorId, weight: u64) -> Self {
        RECORD.with(|record| record.borrows.set(record.borrows.get() + weight));
        Self { id, weight }
    }
}

impl Drop for Borrow {
    #[inline(always)]
    fn drop(&mut self) {
        if current_id() != Some(self.id) {
            misuse::abort_on_crossed_stacks();
        }
        RECORD.with(|record| record.borrows.set(record.borrows.get() - self.weight));
    }
}

#[inline(always)]
fn borrows() -> u64 {
    RECORD.with(|record| record.borrows.get())
}

/// Ends a step, also on unwinding (rules 2 and 4).
struct Leave<'a> {
    id: BehaviorId,
    outer: Option<&'a Record>,
}

impl Drop for Leave<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        if current_id() != Some(self.id) || borrows() != 0 {
            misuse::abort_on_crossed_stacks();
        }
        RECORD.with(|record| record.id.set(None));
        if let Some(outer) = self.outer {
            outer.swap_with_current();
        }
    }
}

/// Lends the event, the world and the annex to `scope` while `step` runs.
#[inline(always)]
pub(super) fn enter<E: ?Sized, W: ?Sized, R>(
    scope: Scope<E, W>,
    annex: &LazyAnnex,
    event: Option<&E>,
    world: &mut W,
    step: impl FnOnce() -> R,
) -> R {
    let set_aside;
    let outer = if current_id().is_some() {
        set_aside = Record::idle();
        set_aside.swap_with_current();
        Some(&set_aside)
    } else {
        None
    };
    RECORD.with(|record| {
        record.id.set(Some(scope.id()));
        record.world.set(Erased::new(Some(NonNull::from(world))));
        record.event.set(Erased::new(event.map(NonNull::from)));
        record.annex.set(annex);
    });
    let _leave = Leave { id: scope.id(), outer };
    step()
}

/// The behavior that is taking a step on this thread.
#[inline(always)]
pub(crate) fn current_id() -> Option<BehaviorId> {
    RECORD.with(|record| record.id.get())
}

/// Keep `access` small and free of user code: it is meant to inline to a few moves.
#[inline(always)]
pub(super) fn ledger<R>(access: impl FnOnce(&Ledger) -> R) -> R {
    RECORD.with(|record| access(&record.ledger))
}

/// Whether `waker` is the one that the driver lent to this step.
#[inline(always)]
pub(super) fn is_lent(waker: &Waker) -> bool {
    RECORD.with(|record| ptr::eq(waker.data(), record.annex.get().cast()))
}

/// Reaches the annex of the stepping behavior, making it if need be. `None` outside a step.
pub(super) fn with_annex<R>(access: impl FnOnce(&Annex) -> R) -> Option<R> {
    let _borrow = Borrow::new(current_id()?, Borrow::EVENT_OR_ANNEX);
    // SAFETY: a step is in progress, so the pointer is live (rule 2); the borrow is counted (3, 4).
    let annex = unsafe { &*RECORD.with(|record| record.annex.get()) };
    Some(access(annex.get_or_init(Box::default)))
}

impl<E: ?Sized, W: ?Sized> Scope<E, W> {
    /// The one way to the world. `conflict` is the least sum of borrows that forbids this one.
    #[inline(always)]
    #[track_caller]
    fn borrow_world(self, site: Site, weight: u64, conflict: u64) -> (NonNull<W>, Borrow) {
        self.check(site);
        if borrows() >= conflict {
            misuse::world_is_borrowed(site);
        }
        let erased = RECORD.with(|record| record.world.get());
        // SAFETY: the id matches, so `enter` wrote `Some` pointer to a `W` (rule 1).
        let world = unsafe { erased.get::<W>().unwrap_unchecked() };
        (world, Borrow::new(self.id(), weight))
    }

    #[inline(always)]
    #[track_caller]
    pub(crate) fn read<R>(self, site: Site, read: impl FnOnce(&W) -> R) -> R {
        let (world, _borrow) = self.borrow_world(site, Borrow::WORLD_READER, Borrow::WORLD_WRITER);
        // SAFETY: the world is live (rules 2, 4) and has no writer while `_borrow` counts (3).
        read(unsafe { world.as_ref() })
    }

    #[inline(always)]
    #[track_caller]
    pub(crate) fn write<R>(self, site: Site, write: impl FnOnce(&mut W) -> R) -> R {
        let (mut world, _borrow) =
            self.borrow_world(site, Borrow::WORLD_WRITER, Borrow::WORLD_READER);
        ledger(|ledger| ledger.note_write(site));
        // SAFETY: the world is live (rules 2, 4) and has no other user while `_borrow` counts (3).
        write(unsafe { world.as_mut() })
    }

    /// Shows this step's event to `pick`, unless there is none or a combinator hides it.
    #[inline(always)]
    pub(crate) fn pick<R>(self, site: Site, pick: impl FnOnce(&E) -> Option<R>) -> Option<R> {
        self.check(site);
        if !ledger(Ledger::shows_event) {
            return None;
        }
        // SAFETY: the id matches, so `enter` wrote an optional pointer to an `E` (rule 1).
        let event = unsafe { RECORD.with(|record| record.event.get()).get::<E>() }?;
        let _borrow = Borrow::new(self.id(), Borrow::EVENT_OR_ANNEX);
        // SAFETY: the event is live while `_borrow` counts (rules 2 to 4), and only ever shared.
        pick(unsafe { event.as_ref() })
    }
}
