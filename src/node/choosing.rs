//! One body at a time, chosen by a look at the world.

use std::num::NonZeroU64;
use std::pin::Pin;
use std::task::{Context, Poll};

use pin_project_lite::pin_project;

use super::child::stay_reachable;
use super::fork::{Fork, Forked};
use super::look::Look;
use super::remembered::Remembered;
use super::rounds::Round;
use crate::endless::Never;
use crate::keeper::Deferral;
use crate::raw::Scope;
use crate::state::{Alerts, Asks, ForkKind, Key, Kind, Mode, Nanos, Site, Wants};
use crate::{journal, step};

pub(crate) trait Chooser<E: ?Sized, W: ?Sized> {
    const FORK: ForkKind;
    type Body: Future;

    /// Whether another body should be running than the one that began at `since`.
    fn is_outdated(&mut self, world: &W, since: Nanos) -> bool;

    /// Comes before `start`, except in a replay, which has the words.
    fn choose(&mut self, _world: &W) {}

    fn start(&mut self, scope: Scope<E, W>, site: Site) -> Self::Body;

    /// The body has ended by itself.
    fn note_end(&mut self, _is_at_once: bool) {}

    /// Part of the stored format of snapshots.
    fn to_words(&self) -> [u64; 2] {
        [0; 2]
    }

    fn take_words(&mut self, _: [u64; 2]) {}
}

pin_project! {
    pub(crate) struct Choosing<E: ?Sized, W: ?Sized, C, F> {
        #[pin]
        round: Forked<Round<F>>,
        turn: Turn<E, W, C>,
    }
}

struct Turn<E: ?Sized, W: ?Sized, C> {
    scope: Scope<E, W>,
    chooser: C,
    remembered: Remembered,
    /// When the body began.
    since: Nanos,
    /// While it has waited for nothing but what the stage does at once: the pass in which it began.
    fresh_in: Option<NonZeroU64>,
    /// The count of takings before its latest poll, while it is fresh.
    takings: u32,
    deferral: Deferral,
    /// What it asked for in its last poll.
    asks: Asks,
}

impl<E: ?Sized, W: ?Sized, C: Chooser<E, W, Body = F>, F: Future> Choosing<E, W, C, F> {
    #[inline]
    #[track_caller]
    pub(crate) fn new(scope: Scope<E, W>, chooser: C) -> Self {
        let (remembered, deferral, fresh_in) = Default::default();
        let turn = Turn {
            scope,
            chooser,
            remembered,
            since: 0,
            fresh_in,
            takings: 0,
            deferral,
            asks: Asks::LOOKS,
        };
        Self { round: Forked::new(Round::new()), turn }
    }

    #[inline]
    pub(crate) fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Never> {
        let this = self.project();
        let (site, turn) = (&this.round.site(), this.turn);
        if let Some([first, second, since]) = turn.remembered.recall(Kind::Choice, site) {
            turn.chooser.take_words([first, second]);
            turn.since = since;
        }
        let result = this.round.poll(C::FORK, |mut round, fork| {
            round.as_mut().begin_poll(site);
            turn.go_on(round, fork, site, context);
            Poll::Pending
        });
        turn.remembered.keep(|| {
            let [first, second] = turn.chooser.to_words();
            [first, second, turn.since]
        });
        // After the body, whose own writes have been looked at already.
        step::ask(turn.asks.and(Look::asks()));
        stay_reachable(context);
        result
    }
}

impl<E: ?Sized, W: ?Sized, C: Chooser<E, W>> Turn<E, W, C> {
    #[inline]
    fn go_on(
        &mut self,
        mut round: Pin<&mut Round<C::Body>>,
        fork: Fork,
        site: &Site,
        context: &mut Context<'_>,
    ) {
        if self.deferral.holds_back() {
            self.asks = Asks::LOOKS.and(Asks::SIGNALS);
            return;
        }
        let (_loading, mut has_polled) = (self.deferral.end(), false);
        if self.fresh_in.is_some() {
            self.check_freshness();
        }
        loop {
            let is_new = round.current().is_none() || self.is_outdated(site);
            if is_new {
                if !self.begin(round.as_mut(), fork, site) {
                    return;
                }
            } else if has_polled || self.is_at_rest() {
                return;
            }
            let writes = step::writes();
            let (result, asks) = step::apart(|| {
                round.as_mut().poll(context, |body, context| fork.poll(0, body, context))
            });
            (self.asks, has_polled) = (asks, true);
            if result.is_ready() {
                self.note_end(round.as_mut(), is_new);
                continue;
            }
            if self.fresh_in.is_some() && self.takings != step::takings() {
                self.fresh_in = None;
            }
            if writes == step::writes() || step::mode().contains(Mode::QUIET) {
                return;
            }
        }
    }

    #[inline]
    fn is_outdated(&mut self, site: &Site) -> bool {
        let (Self { scope, chooser, since, .. }, mut look) = (self, Look::BEGUN);
        !journal::is_replaying()
            && look.see(site, false, || {
                scope.watch_from_within(site, |it| chooser.is_outdated(it, *since))
            })
            && step::may_end()
    }

    /// Whether this pass could not move the body. Most are only for the chooser's look.
    #[inline]
    fn is_at_rest(&self) -> bool {
        let moving = Mode::INPUT | Mode::FREEZING | Mode::LOOKING | Mode::HAS_MAIL;
        !step::mode().intersects(moving | Mode::RECORDED | Mode::HAS_EXTRAS | Mode::NOTING_KEYS)
            && !self.asks.wants.contains(Wants::CONDITIONS)
            && step::now() < self.asks.deadline
            && !step::has_alert(Alerts::FOREIGN)
    }

    /// Exits the old body, and starts the next unless that has to wait.
    #[inline(never)]
    fn begin(&mut self, mut round: Pin<&mut Round<C::Body>>, fork: Fork, site: &Site) -> bool {
        if round.current().is_some() {
            step::cancelling(|| round.as_mut().end());
        }
        fork.clear_branches();
        // Waits that the old body had borrowed must ask again.
        step::withdraw(step::asked());
        self.asks = Asks::NOTHING;
        if !journal::is_replaying() {
            if !self.scope.check(site) || !step::may_end() {
                return false;
            }
            self.scope.watch(site, |world| self.chooser.choose(world));
            (self.since, self.takings) = (step::now(), step::takings());
            self.fresh_in = NonZeroU64::new(step::pass_number());
        }
        round.begin(site, || self.chooser.start(self.scope, site))
    }

    /// An input or a later look makes it stale. A further pass of the same step, or a ring, does not.
    #[inline(never)]
    fn check_freshness(&mut self) {
        let is_same_instant = step::now() == self.since
            && (self.fresh_in == NonZeroU64::new(step::pass_number())
                || step::mode().contains(Mode::SETTLING)
                || is_ring());
        (self.fresh_in, self.takings) =
            (self.fresh_in.filter(|_| is_same_instant), step::takings());
    }

    #[inline(never)]
    fn note_end(&mut self, round: Pin<&mut Round<C::Body>>, is_new: bool) {
        round.end();
        step::raise_exit_panic();
        let is_fresh = self.fresh_in.take().is_some() && self.takings == step::takings();
        self.chooser.note_end(is_fresh && (is_new || is_ring()));
    }
}

fn is_ring() -> bool {
    step::mode().contains(Mode::SIGNAL)
        && step::with_board(|board, _| board.signal()).is_some_and(Key::is_for_bell)
}
