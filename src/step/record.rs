//! The thread's record of the step in progress. The numbered rules are in the parent module.

use std::cell::Cell;
use std::mem::MaybeUninit;
use std::ptr::{self, NonNull};
use std::task::Waker;

use super::annex::{Annex, LazyAnnex};
use super::ledger::Ledger;
use super::loans::{Loan, LoanKind, Loans};
use super::{BehaviorId, Scope, Site, misuse};

thread_local! {
    // The record itself is the thread-local, so nothing can point at a freed one.
    static RECORD: Record = const { Record::idle() };
}

struct Record {
    loans: Loans,
    world: Cell<Erased>,
    event: Cell<Erased>,
    /// With [`OFF_FAST_PATH`] perhaps added.
    annex: Cell<*const LazyAnnex>,
    ledger: Ledger,
}

/// Added to the annex pointer so that no waker is taken for the lent one.
const OFF_FAST_PATH: usize = 1;

impl Record {
    const fn idle() -> Self {
        Self {
            loans: Loans::idle(),
            world: Cell::new(Erased(MaybeUninit::uninit())),
            event: Cell::new(Erased(MaybeUninit::uninit())),
            annex: Cell::new(ptr::null()),
            ledger: Ledger::idle(),
        }
    }

    fn swap_with_current(&self) {
        RECORD.with(|current| {
            self.loans.swap(&current.loans);
            exchange(&self.world, &current.world);
            exchange(&self.event, &current.event);
            exchange(&self.annex, &current.annex);
            self.ledger.swap(&current.ledger);
        });
    }
}

/// `Cell::swap` without its test for overlap, whose panic every page would download.
#[inline(always)]
pub(super) fn exchange<T: Copy>(a: &Cell<T>, b: &Cell<T>) {
    a.set(b.replace(a.get()));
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

/// Lends the event, the world and the annex to `scope` while `step` runs. Any other step must have
/// been [set aside](set_aside).
#[inline(always)]
pub(crate) fn enter<E: ?Sized, W: ?Sized, R>(
    scope: Scope<E, W>,
    annex: &LazyAnnex,
    event: Option<&E>,
    world: &mut W,
    step: impl FnOnce() -> R,
) -> R {
    /// Ends the step, also on unwinding (rules 2 and 4).
    struct Leave(BehaviorId);

    impl Drop for Leave {
        #[inline(always)]
        fn drop(&mut self) {
            loans(|loans| loans.close(self.0));
        }
    }

    RECORD.with(|record| {
        record.loans.open(scope.id());
        record.world.set(Erased::new(Some(NonNull::from(world))));
        record.event.set(Erased::new(event.map(NonNull::from)));
        record.annex.set(annex);
    });
    let _leave = Leave(scope.id());
    step()
}

#[inline(always)]
pub(super) fn loans<R>(access: impl FnOnce(&Loans) -> R) -> R {
    RECORD.with(|record| access(&record.loans))
}

#[inline(always)]
pub(super) fn ledger<R>(access: impl FnOnce(&Ledger) -> R) -> R {
    RECORD.with(|record| access(&record.ledger))
}

/// The behavior that is taking a step on this thread.
#[inline(always)]
pub(crate) fn current_id() -> Option<BehaviorId> {
    loans(Loans::holder)
}

#[inline(always)]
pub(crate) fn is_busy() -> bool {
    loans(Loans::is_open)
}

/// Whether `waker` is the one that the driver lent to this step, which no wait needs to keep.
#[inline(always)]
pub(super) fn is_lent(waker: &Waker) -> bool {
    RECORD.with(|record| ptr::eq(waker.data(), record.annex.get().cast()))
}

/// Makes [`is_lent`] false for the rest of the step, which sends every pending wait the slow way.
pub(super) fn leave_fast_path() {
    RECORD.with(|record| record.annex.update(|annex| annex.map_addr(|it| it | OFF_FAST_PATH)));
}

/// Reaches the annex of the stepping behavior. `None` outside a step.
pub(super) fn with_lazy_annex<R>(access: impl FnOnce(&LazyAnnex) -> R) -> Option<R> {
    let _loan = Loan::of_stepping_behavior()?;
    let annex = RECORD.with(|record| record.annex.get()).map_addr(|it| it & !OFF_FAST_PATH);
    // SAFETY: a step is in progress, so the pointer is live (rule 2); the loan is counted (3, 4).
    Some(access(unsafe { &*annex }))
}

/// Like [`with_lazy_annex`], making the annex if need be.
pub(super) fn with_annex<R>(access: impl FnOnce(&Annex) -> R) -> Option<R> {
    with_lazy_annex(|annex| access(annex.get_or_init(Box::default)))
}

impl<E: ?Sized, W: ?Sized> Scope<E, W> {
    /// The one way to the world. `_loan` is this scope's.
    #[inline(always)]
    fn world(self, _loan: &Loan) -> NonNull<W> {
        // SAFETY: the loan shows that the id matches, so `enter` wrote `Some` `W` (rule 1).
        unsafe { RECORD.with(|record| record.world.get()).get::<W>().unwrap_unchecked() }
    }

    /// The event of a step that has one. `_loan` is this scope's.
    #[inline(always)]
    fn event(self, _loan: &Loan) -> &E {
        // SAFETY: the id matches, so `enter` wrote an optional pointer to an `E` (rule 1).
        let event = unsafe { RECORD.with(|record| record.event.get()).get::<E>() };
        // Only a view that a coroutine carried over from another step can show what is not there.
        let event = event.unwrap_or_else(|| misuse::abort_on_crossed_stacks());
        // SAFETY: the event is live for as long as the loan (rules 2 to 4), and only ever shared.
        unsafe { event.as_ref() }
    }

    #[inline(always)]
    #[track_caller]
    pub(crate) fn read<R>(self, site: Site, read: impl FnOnce(&W) -> R) -> R {
        let loan = Loan::new(self.id(), LoanKind::Read, site);
        // SAFETY: the world is live (rules 2, 4) and has no writer while the loan lasts (3).
        read(unsafe { self.world(&loan).as_ref() })
    }

    /// A wait's own read.
    #[inline(always)]
    pub(crate) fn look<R>(self, site: &Site, read: impl FnOnce(&W) -> R) -> R {
        let loan = Loan::sole(self.id(), LoanKind::Read, site);
        // SAFETY: the world is live (rules 2, 4) and has no writer while the loan lasts (3).
        read(unsafe { self.world(&loan).as_ref() })
    }

    #[inline(always)]
    #[track_caller]
    pub(crate) fn write<R>(self, site: Site, write: impl FnOnce(&mut W) -> R) -> R {
        self.write_unnoted(site, |world| {
            ledger(|ledger| ledger.note_write(site));
            write(world)
        })
    }

    /// A write that no condition needs to hear of.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn write_unnoted<R>(self, site: Site, write: impl FnOnce(&mut W) -> R) -> R {
        let loan = Loan::new(self.id(), LoanKind::Write, site);
        // SAFETY: the world is live (rules 2, 4) and has no other user while the loan lasts (3).
        write(unsafe { self.world(&loan).as_mut() })
    }

    /// Shows this step's event to `pick`, if it is news and there is one to show.
    #[inline(always)]
    pub(crate) fn pick<R>(
        self,
        site: &Site,
        is_news: bool,
        pick: impl FnOnce(&E) -> Option<R>,
    ) -> Option<R> {
        if !is_news || !ledger(Ledger::shows_event) {
            self.check_wait(site);
            return None;
        }
        let loan = Loan::sole(self.id(), LoanKind::Other, site);
        pick(self.event(&loan))
    }

    /// Like [`Self::pick`] with [`Self::write`] inside, under one loan.
    #[inline(always)]
    pub(crate) fn react(self, site: &Site, is_news: bool, react: impl FnOnce(&E, &mut W)) {
        if !is_news || !ledger(Ledger::shows_event) {
            return self.check_wait(site);
        }
        let loan = Loan::sole(self.id(), LoanKind::Write, site);
        ledger(|ledger| ledger.note_write(site));
        // SAFETY: the world is live (rules 2, 4) and has no other user while the loan lasts (3).
        react(self.event(&loan), unsafe { self.world(&loan).as_mut() });
    }
}
