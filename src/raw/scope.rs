//! The checked way from a behavior's id to its event and its world. The numbered rules are in the
//! parent module.

use std::marker::PhantomData;
use std::ptr::NonNull;

use super::borrow::{self, Borrow};
use super::layers;
use super::record::{Erased, pass, record};
use crate::state::{BehaviorId, BorrowKind, LazyExtras, Site, misuse};

/// An id together with the only types it may be used at (rule 1).
pub(crate) struct Scope<E: ?Sized, W: ?Sized> {
    id: BehaviorId,
    invariant: PhantomData<fn(*mut E, *mut W)>,
}

impl<E: ?Sized, W: ?Sized> Clone for Scope<E, W> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<E: ?Sized, W: ?Sized> Copy for Scope<E, W> {}

/// Lends the event, the world and the extras to `scope` while `step` runs. Any other step must have
/// been [set aside](super::set_aside).
#[inline(always)]
pub(crate) fn enter<E: ?Sized, W: ?Sized, R>(
    scope: Scope<E, W>,
    extras: &LazyExtras,
    event: Option<&E>,
    world: &mut W,
    step: impl FnOnce() -> R,
) -> R {
    /// Ends the step, also on unwinding (rules 2 and 4).
    struct Leave(BehaviorId);

    impl Drop for Leave {
        #[inline]
        fn drop(&mut self) {
            record(|record| record.borrows.close(self.0));
            if layers::has_layers() {
                misuse::abort_on_crossed_stacks();
            }
        }
    }

    record(|record| {
        record.borrows.open(scope.id);
        record.world.set(Erased::new(Some(NonNull::from(world))));
        record.event.set(Erased::new(event.map(NonNull::from)));
        record.extras.set(extras);
    });
    let _leave = Leave(scope.id);
    step()
}

impl<E: ?Sized, W: ?Sized> Scope<E, W> {
    pub(crate) fn fresh() -> Self {
        Self { id: BehaviorId::fresh(), invariant: PhantomData }
    }

    /// One that a combinator lends to its body.
    pub(crate) fn fresh_view() -> Self {
        Self { id: BehaviorId::fresh_view(), invariant: PhantomData }
    }

    #[inline]
    pub(crate) fn id(self) -> BehaviorId {
        self.id
    }

    /// Whether it is the record's target, with no borrow out.
    #[inline]
    pub(crate) fn is_free(self) -> bool {
        record(|record| record.borrows.is_free_for(self.id))
    }

    /// Whether it may be used now.
    #[inline]
    pub(crate) fn is_reachable(self) -> bool {
        layers::is_reachable(self.id)
    }

    /// Panics unless it may be used now, and returns whether its world is still there. If not, no wait
    /// ends any more in its focus. `site` is a reference so that it is read only in a panic.
    #[inline]
    #[track_caller]
    pub(crate) fn check(self, site: &Site) -> bool {
        self.is_free() || borrow::reach(self.id, site)
    }

    /// The one way to the world. `_borrow` is this scope's.
    #[inline]
    fn world(self, _borrow: &Borrow) -> NonNull<W> {
        // SAFETY: the borrow shows that the id matches, so this is `Some` `W` (rule 1).
        unsafe { record(|record| record.world.get()).get::<W>().unwrap_unchecked() }
    }

    /// The event, if this scope has one, and the only borrow, for as long as which it is live.
    #[inline(always)]
    fn event(self, kind: BorrowKind, site: &Site) -> Option<(Borrow, NonNull<E>)> {
        if !self.check(site) {
            return None;
        }
        let borrow = Borrow::sole(self.id, kind, site);
        // SAFETY: the id matches, so this is an optional pointer to an `E` (rule 1).
        Some((borrow, unsafe { record(|record| record.event.get()).get::<E>() }?))
    }

    #[inline]
    #[track_caller]
    pub(crate) fn read<R>(self, site: Site, read: impl FnOnce(&W) -> R) -> R {
        let borrow = Borrow::new(self.id, BorrowKind::Read, site);
        // SAFETY: the world is live (rules 2, 4) and has no writer while the borrow lasts (3).
        read(unsafe { self.world(&borrow).as_ref() })
    }

    /// A wait's own read. `None` if the world is gone.
    #[inline(always)]
    pub(crate) fn watch<R>(self, site: &Site, read: impl FnOnce(&W) -> R) -> Option<R> {
        if self.check(site) { Some(self.look(site, read)) } else { None }
    }

    /// A read with no other borrow out, of a scope that is the record's target.
    #[inline(always)]
    pub(crate) fn look<R>(self, site: &Site, read: impl FnOnce(&W) -> R) -> R {
        let borrow = Borrow::sole(self.id, BorrowKind::Read, site);
        // SAFETY: the world is live (rules 2, 4) and has no writer while the borrow lasts (3).
        read(unsafe { self.world(&borrow).as_ref() })
    }

    #[inline(always)]
    #[track_caller]
    pub(crate) fn write<R>(self, site: Site, write: impl FnOnce(&mut W) -> R) -> R {
        self.write_unnoted(site, |world| {
            pass(|pass| pass.note_write(site));
            write(world)
        })
    }

    /// A write that no condition needs to hear of.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn write_unnoted<R>(self, site: Site, write: impl FnOnce(&mut W) -> R) -> R {
        let borrow = Borrow::new(self.id, BorrowKind::Write, site);
        // SAFETY: the world is live (rules 2, 4) and has no other user while the borrow lasts (3).
        write(unsafe { self.world(&borrow).as_mut() })
    }

    /// For a replay, which has a stand-in: runs `run` with the world borrowed, but not reached.
    #[cfg(feature = "save")]
    pub(crate) fn without_world<R>(self, kind: BorrowKind, run: impl FnOnce() -> R) -> R {
        let _borrow = layers::Hold::new(kind);
        run()
    }

    /// A wait's own write, which is left out if the world is gone.
    #[inline(always)]
    pub(crate) fn apply(self, site: &Site, write: impl FnOnce(&mut W)) {
        if self.check(site) {
            self.write(site, write);
        }
    }

    /// `None` if the step's event means nothing to this scope.
    #[inline(always)]
    pub(crate) fn with_event<R>(
        self,
        site: &Site,
        access: impl FnOnce(&E) -> Option<R>,
    ) -> Option<R> {
        let (_borrow, event) = self.event(BorrowKind::Other, site)?;
        // SAFETY: the event is live while the borrow lasts (rules 2 to 4), and only ever shared.
        access(unsafe { event.as_ref() })
    }

    /// Gives `react` the event and the world, under one borrow.
    #[inline(always)]
    pub(crate) fn react(self, site: &Site, react: impl FnOnce(&E, &mut W)) {
        let Some((borrow, event)) = self.event(BorrowKind::Write, site) else { return };
        pass(|pass| pass.note_write(site));
        // SAFETY: both are live (rules 2, 4), and the world has no other user while the borrow lasts (3).
        let (event, world) = unsafe { (event.as_ref(), self.world(&borrow).as_mut()) };
        react(event, world);
    }
}
