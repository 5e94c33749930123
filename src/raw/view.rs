//! The typed ways to lend a layer, and to use one. The numbered rules are in the parent module.

use std::marker::PhantomData;
use std::ptr::NonNull;

use super::borrow::Borrow;
use super::layers::{self, Content, ForJournal, Layer};
use super::record::{Erased, Target, record};
use super::scope::Scope;
use crate::state::{BehaviorId, BorrowKind, Site, misuse};

impl<E: ?Sized, W: ?Sized> Scope<E, W> {
    /// Whether a layer can be made from it now. A destructor must ask.
    #[inline]
    pub(crate) fn can_lend(self) -> bool {
        self.is_reachable() && super::is_free()
    }

    /// Like [`watch`](Self::watch), and quick also for the behavior's own scope inside a focus.
    #[inline(always)]
    pub(crate) fn watch_from_within<R>(self, site: &Site, read: impl FnOnce(&W) -> R) -> Option<R> {
        let is_there = self.is_free() || layers::switch_if_root(self.id()) || self.check(site);
        is_there.then(|| self.look(site, read))
    }

    /// Lends `inner` the part that `lens` picks while `run` runs. If `is_eager`, the part is about to be used.
    #[inline(always)]
    pub(crate) fn focus<P: ?Sized, R>(
        self,
        (inner, site): (Scope<E, P>, &Site),
        lens: &impl Fn(&mut W) -> Option<&mut P>,
        (is_eager, for_journal): (bool, Option<ForJournal<'_>>),
        run: impl FnOnce() -> R,
    ) -> R {
        let erased = |whole: Erased| {
            // SAFETY: a lens is given only its base's world or a copy, borrowed for it (rules 1, 9).
            let whole = unsafe { whole.get::<W>().unwrap_unchecked().as_mut() };
            lens(whole).map(|part| Erased::new(Some(NonNull::from(part))))
        };
        let layer = Layer::new((inner.id(), self.id()), Content::Lens(&erased), for_journal);
        layer.lend(
            site,
            #[inline(always)]
            || {
                // The same as the switch that the first use would make, with the lens inlined.
                if is_eager && self.is_free() {
                    let borrow = Borrow::sole(self.id(), BorrowKind::Write, site);
                    let part = erased(record(|record| record.world.get()));
                    drop(borrow);
                    // The lens may have switched to a scope with another event.
                    if let Some(part) = part.filter(|_| self.is_free()) {
                        record(|record| record.world.set(part));
                        record(|record| record.borrows.remove_sole(inner.id()));
                    }
                }
                run()
            },
        )
    }

    /// Lends `inner` the same world and another event while `run` runs.
    #[inline]
    pub(crate) fn translate<E2, R>(
        self,
        (inner, site): (Scope<E2, W>, &Site),
        event: Option<&E2>,
        for_journal: Option<ForJournal<'_>>,
        run: impl FnOnce() -> R,
    ) -> R {
        let event = Erased::new(event.map(NonNull::from));
        let content = Content::Event(event);
        Layer::new((inner.id(), self.id()), content, for_journal).lend(site, || {
            // The same as the switch that the first use would make.
            if self.is_free() {
                record(|it| {
                    it.aim_freely_at(Target { id: inner.id(), world: it.world.get(), event })
                });
            }
            run()
        })
    }

    /// Lends `value` to the holders of `loan` while `run` runs.
    #[inline(always)]
    pub(crate) fn lend<T, R>(
        self,
        (loan, site): (Loan<T>, &Site),
        value: &T,
        for_journal: Option<ForJournal<'_>>,
        run: impl FnOnce() -> R,
    ) -> R {
        let content = Content::Value(NonNull::from(value).cast());
        Layer::new((loan.id, self.id()), content, for_journal).lend(site, run)
    }
}

/// Names a `T` that is lent now and then, as a scope names a world (rule 1).
pub(crate) struct Loan<T> {
    id: BehaviorId,
    invariant: PhantomData<fn(*mut T)>,
}

impl<T> Clone for Loan<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Loan<T> {}

impl<T> Loan<T> {
    pub(crate) fn fresh() -> Self {
        Self { id: BehaviorId::fresh_view(), invariant: PhantomData }
    }

    pub(crate) fn id(self) -> BehaviorId {
        self.id
    }

    /// Panics unless the value is lent now.
    pub(crate) fn with<R>(self, site: &Site, access: impl FnOnce(&T) -> R) -> R {
        let result = layers::with_path(self.id, |path| {
            let Content::Value(value) = path.next()?.content else { return None };
            // SAFETY: only `lend` makes a layer with this id, from a `&T` that outlives it (rules 1, 8).
            Some(access(unsafe { value.cast::<T>().as_ref() }))
        });
        result.flatten().unwrap_or_else(|| misuse::outside_its_body(site))
    }
}
