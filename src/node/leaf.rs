//! The shape of a wait.

use std::any::type_name;
use std::ops::ControlFlow::{self, Break, Continue};
use std::panic::Location;
use std::task::{Context, Poll};
use std::time::Duration;

use super::memory::Stamp;
use crate::endless::Never;
use crate::journal::{self, EntryId};
use crate::raw::Scope;
use crate::state::{
    Asks, Kind, Memory, Mode, NEVER, Nanos, Note, Outcome, Site, WaitKind, WaitLabel, nanos,
};
use crate::{keeper, step};

/// Where a wait was written, and what it remembers.
pub(crate) struct Leaf<M> {
    site: Site,
    entry: EntryId,
    memory: M,
}

impl<M: Memory> Leaf<M> {
    #[inline]
    #[track_caller]
    pub(crate) fn new(memory: M) -> Self {
        Self { site: Location::caller(), entry: EntryId::default(), memory }
    }

    #[cfg(feature = "save")]
    pub(crate) fn memory(&mut self) -> &mut M {
        &mut self.memory
    }

    /// Lets `advance` end the wait, or say what it still needs. `F` is the callback that a tree shows.
    #[inline(always)]
    pub(crate) fn poll<F, T: Output>(
        &mut self,
        kind: Kind,
        context: &Context<'_>,
        advance: impl Fn(&mut M, &Site) -> ControlFlow<T, Asks>,
    ) -> Poll<T> {
        self.poll_with_ending::<F, T>(kind, context, advance, (T::to_outcome, T::from_outcome))
    }

    /// Like [`poll`](Self::poll), for a wait that a replay could not end. `what` says why.
    pub(crate) fn poll_unreplayable<T>(
        &mut self,
        (kind, what): (Kind, &'static str),
        context: &Context<'_>,
        advance: impl Fn(&mut M, &Site) -> ControlFlow<T, Asks>,
    ) -> Poll<T> {
        journal::refuse(self.site, what);
        self.poll_with_ending::<(), T>(
            kind,
            context,
            advance,
            (|_: &T, _| Outcome::Nothing, |_| None),
        )
    }

    #[inline(always)]
    pub(super) fn poll_with_ending<F, T>(
        &mut self,
        kind: Kind,
        context: &Context<'_>,
        advance: impl Fn(&mut M, &Site) -> ControlFlow<T, Asks>,
        ending: (impl Fn(&T, Site) -> Outcome, impl Fn(Outcome) -> Option<T>),
    ) -> Poll<T> {
        let Self { site, entry, memory } = self;
        if !M::COUNTS_ITS_POLLS {
            step::count_poll(site);
        }
        if journal::follows_closely(entry, kind, memory) {
            // Through memory, because a small result that is returned gets packed into one register,
            // and the compiler then packs the usual path's result too.
            let mut result = Poll::Pending;
            let out = &mut result;
            let site = &*site;
            out_of_line(move || {
                if journal::is_replaying() {
                    step::count_poll(site);
                }
                let advance =
                    |memory: &mut M| answer::<F, T>(advance(memory, site), kind, site, context);
                *out = journal::poll_wait((entry, kind, site), memory, advance, ending);
            });
            return result;
        }
        let result = answer::<F, T>(advance(memory, site), kind, site, context);
        if result.is_ready() && journal::is_recorded() {
            journal::note_plain_end(entry, site);
        }
        if result.is_ready() {
            keeper::note_wait(kind, site);
        }
        result
    }
}

#[cold]
#[inline(never)]
fn out_of_line(run: impl FnOnce()) {
    run();
}

#[inline(always)]
fn answer<F, T>(
    flow: ControlFlow<T, Asks>,
    kind: Kind,
    site: &Site,
    context: &Context<'_>,
) -> Poll<T> {
    let asks = match flow {
        Break(value) => return Poll::Ready(value),
        Continue(asks) => asks,
    };
    step::ask(asks);
    if !step::has_plain_context(context) {
        pend_with_care(kind, site, type_name::<F>(), asks.deadline, context);
    }
    Poll::Pending
}

/// For a combinator that is itself waiting.
pub(crate) fn pend(kind: Kind, site: &Site, asks: Asks, context: &Context<'_>) {
    _ = answer::<(), ()>(Continue(asks), kind, site, context);
}

#[cold]
#[inline(never)]
fn pend_with_care(
    kind: Kind,
    site: &Site,
    callback: &'static str,
    deadline: Nanos,
    context: &Context<'_>,
) {
    step::raise_exit_panic();
    step::park(context.waker());
    let kind = match kind {
        Kind::Wait | Kind::Event | Kind::EventIf => WaitKind::Event,
        Kind::Each => WaitKind::EachEvent,
        Kind::Until => WaitKind::Condition,
        Kind::Sleep => WaitKind::Sleep,
        Kind::Frame => WaitKind::Frame,
        Kind::EachFrame => WaitKind::EachFrame,
        Kind::Tween => WaitKind::Tween,
        Kind::Next => WaitKind::Inbox,
        Kind::Answer => WaitKind::Answer,
        Kind::Holding => WaitKind::Token,
        _ => WaitKind::Never,
    };
    let left = (deadline != NEVER).then(|| deadline.saturating_sub(step::now()));
    step::tell(|| Note::Wait { wait: WaitLabel { kind, site, callback }, left });
}

/// What a wait can end with, apart from what it picks from an event.
pub(crate) trait Output: Sized {
    fn to_outcome(&self, _: Site) -> Outcome {
        Outcome::Nothing
    }

    fn from_outcome(outcome: Outcome) -> Option<Self>;
}

impl Output for () {
    fn from_outcome(outcome: Outcome) -> Option<()> {
        (outcome == Outcome::Nothing).then_some(())
    }
}

impl Output for Never {
    fn from_outcome(_: Outcome) -> Option<Never> {
        None
    }
}

impl Output for Duration {
    fn to_outcome(&self, _: Site) -> Outcome {
        Outcome::Elapsed(nanos(*self))
    }

    fn from_outcome(outcome: Outcome) -> Option<Self> {
        let Outcome::Elapsed(elapsed) = outcome else { return None };
        Some(Self::from_nanos(elapsed))
    }
}

/// The leaf of a wait for events.
pub(crate) struct Listener<E: ?Sized, W: ?Sized> {
    scope: Scope<E, W>,
    leaf: Leaf<Stamp>,
}

impl<E: ?Sized + 'static, W: ?Sized + 'static> Listener<E, W> {
    #[inline]
    #[track_caller]
    pub(crate) fn new(scope: Scope<E, W>) -> Self {
        Self { scope, leaf: Leaf::new(Stamp::NOT_BEGUN) }
    }

    /// Ends with what `pick` finds in a new event, if the world `allows` it.
    #[inline(always)]
    pub(crate) fn poll<F, T>(
        &mut self,
        kind: Kind,
        context: &Context<'_>,
        pick: impl Fn(&E) -> Option<T> + Copy,
        allows: Option<impl Fn(&W) -> bool + Copy>,
    ) -> Poll<T> {
        let scope = &self.scope;
        self.leaf.poll_with_ending::<F, T>(
            kind,
            context,
            #[inline(always)]
            move |stamp, site| {
                if !stamp.brings(Mode::EVENT, site) {
                    scope.check(site);
                } else if let Some(value) = scope.with_event(site, pick)
                    && allows.is_none_or(|allows| scope.watch(site, allows) == Some(true))
                {
                    return Break(value);
                }
                Continue(Asks::EVENTS)
            },
            (
                move |_: &T, site| journal::keep_event(site),
                move |outcome| pick(&*journal::kept_event::<E>(scope.id(), outcome)?),
            ),
        )
    }

    /// Gives each new event to `react`.
    #[inline(always)]
    pub(crate) fn poll_each<F: Fn(&E, &mut W)>(
        &mut self,
        context: &Context<'_>,
        react: &F,
    ) -> Poll<Never> {
        let scope = &self.scope;
        self.leaf.poll::<F, _>(
            Kind::Each,
            context,
            #[inline(always)]
            move |stamp, site| {
                match stamp.brings(Mode::EVENT, site) {
                    true => scope.react(site, react),
                    false => _ = scope.check(site),
                }
                Continue(Asks::EVENTS)
            },
        )
    }
}
