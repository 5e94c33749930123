//! Bodies that have a `Cx` of their own, for a part of the world or for other events.

use std::any::Any;
use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll};

use crate::journal::{self, EntryId};
use crate::raw::{AboutPart, ForJournal, Scope};
use crate::state::{Kind, Mode, Site};
use crate::step::{self, Lazy};

/// Leads from a world to a part that may be gone.
pub(crate) struct Lens<E: ?Sized, W: ?Sized, P: ?Sized, L> {
    outer: Scope<E, W>,
    inner: Scope<E, P>,
    site: Site,
    entry: EntryId,
    #[cfg(feature = "save")]
    about: Option<AboutPart>,
    part: L,
}

impl<E: ?Sized, W: ?Sized, P: ?Sized, L: Fn(&mut W) -> Option<&mut P>> Lens<E, W, P, L> {
    #[inline]
    #[track_caller]
    pub(crate) fn new(outer: Scope<E, W>, part: L, _about: Option<AboutPart>) -> Self {
        Self {
            outer,
            inner: Scope::fresh_view(),
            site: Location::caller(),
            entry: EntryId::default(),
            #[cfg(feature = "save")]
            about: _about,
            part,
        }
    }

    #[inline(always)]
    fn lend<R>(&self, is_eager: bool, run: impl FnOnce() -> R) -> R {
        #[cfg(feature = "save")]
        let about = self.about.map(ForJournal::Part);
        #[cfg(not(feature = "save"))]
        let about = None;
        self.outer.focus((self.inner, &self.site), &self.part, (is_eager, about), run)
    }

    /// Ends with `None` if the part is gone, before the body's poll or after it.
    #[inline(always)]
    pub(crate) fn poll<M, F: Future>(
        &mut self,
        mut body: Pin<&mut Lazy<M, F>>,
        call: impl Fn(M, Scope<E, P>) -> F + Copy,
        context: &mut Context<'_>,
    ) -> Poll<Option<F::Output>> {
        let is_first_poll = self.entry.begin(Kind::Focus, self.site);
        let (before, inner, site) = (step::asked(), self.inner, &self.site);
        let mut is_gone = true;
        if !(journal::is_replaying() && self.entry.ends_if(is_first_poll, false)) {
            let result = self.lend(
                !journal::is_replaying(),
                #[inline(always)]
                || {
                    // A freeze must still reach the states of the outer world.
                    let (was_there, writes) = (inner.check(site), step::writes());
                    if !(was_there || step::is_freezing() && body.is_running()) {
                        return Poll::Pending;
                    }
                    let result = body.as_mut().poll(move |make| call(make, inner), context);
                    match result {
                        Poll::Ready(_) => end(body.as_mut(), site),
                        // Only a write can have removed it, and looking again may take a switch.
                        Poll::Pending if was_there && writes == step::writes() => is_gone = false,
                        Poll::Pending => is_gone = !inner.check(site),
                    }
                    result
                },
            );
            if result.is_ready() {
                return result.map(Some);
            }
            // A focus further out whose own part is gone ends first.
            let ends = is_gone && self.outer.check(site) && step::may_end();
            if !self.entry.ends_if(is_first_poll, ends) {
                return Poll::Pending;
            }
        }
        step::withdraw(before);
        self.lend(false, || step::cancelling(|| body.end()));
        step::count_poll(site);
        Poll::Ready(None)
    }

    /// Drops the body where its exit actions find their part.
    #[inline]
    pub(crate) fn exit<M, F>(&self, body: Pin<&mut Lazy<M, F>>) {
        if body.is_running() && self.outer.can_lend() {
            self.lend(false, || body.end());
        }
    }
}

pub(super) fn end<M, F>(body: Pin<&mut Lazy<M, F>>, site: &Site) {
    body.end();
    step::raise_exit_panic();
    step::count_poll(site);
}

/// Polls a body whose events are what `pick` makes of those of `outer`.
#[inline]
pub(crate) fn translated<E: ?Sized + 'static, E2: 'static, W: ?Sized, M, F: Future>(
    (outer, inner, site): (Scope<E, W>, Scope<E2, W>, &Site),
    pick: &impl Fn(&E) -> Option<E2>,
    mut body: Pin<&mut Lazy<M, F>>,
    call: impl Fn(M) -> F + Copy,
    context: &mut Context<'_>,
) -> Poll<F::Output> {
    let has_event = step::mode().intersects(Mode::EVENT | Mode::KEYED);
    let event = has_event.then(|| picked(outer, site, pick)).flatten();
    let retell = retelling(pick);
    outer.translate((inner, site), event.as_ref(), Some(ForJournal::Events(&retell)), || {
        let result = body.as_mut().poll(call, context);
        if result.is_ready() {
            end(body, site);
        }
        result
    })
}

#[inline]
pub(super) fn picked<E: ?Sized, W: ?Sized, T>(
    scope: Scope<E, W>,
    site: &Site,
    pick: &impl Fn(&E) -> Option<T>,
) -> Option<T> {
    scope.with_event(site, |event| journal::on_event_alone(site, || pick(event)))
}

/// `pick` for a journal, which keeps the behavior's own events.
#[inline]
pub(super) fn retelling<E: ?Sized + 'static, T: 'static>(
    pick: &impl Fn(&E) -> Option<T>,
) -> impl Fn(Box<dyn Any>) -> Option<Box<dyn Any>> {
    |event| Some(Box::new(Box::new(pick(event.downcast_ref::<Box<E>>()?)?)))
}
