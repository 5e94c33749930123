//! A child on a clock that its combinator moves.

use std::pin::Pin;
use std::task::{Context, Poll};

use super::clock::OwnClock;
use crate::journal::{self, EntryId};
use crate::raw::pass;
use crate::state::{Alerts, Asks, Kind, Mode, NEVER, Nanos, Note, Site};
use crate::step::{self, OpenNode};

/// What a combinator knows of its clock.
pub(crate) trait ClockState {
    /// Part of the stored format of snapshots.
    type Words: AsRef<[u64]> + AsMut<[u64]> + Default;

    fn to_words(&self) -> Self::Words;

    fn from_words(words: Self::Words) -> Self;

    /// Whether its time differs from that around it.
    fn has_drifted(&self) -> bool;
}

pub(crate) struct Clocked<S> {
    state: S,
    clock: OwnClock,
    settled: Option<Settled>,
    entry: EntryId,
}

/// What the body asked for when it last caught up. Without this, each clock that catches up would poll
/// all those inside it once more after a write.
#[derive(Clone, Copy)]
struct Settled {
    moment: Moment,
    asks: Asks,
}

/// The body's time, the pass, and the count of writes.
type Moment = (Nanos, u64, u64);

fn moment(time: Nanos) -> Moment {
    pass(|pass| (time, pass.number.get(), pass.writes.get()))
}

impl<S: ClockState> Clocked<S> {
    #[inline]
    pub(crate) fn new(state: S) -> Self {
        Self { state, clock: OwnClock::NEW, settled: None, entry: EntryId::default() }
    }

    /// Call this at the top of every poll.
    #[inline]
    pub(crate) fn begin_poll(&mut self, kind: Kind, site: Site) {
        self.entry.begin(kind, site);
    }

    /// Lets `drive` move the clock and poll the body. A replay reads no clock, and so skips that.
    #[inline]
    pub(crate) fn poll<F: Future>(
        &mut self,
        mut body: Pin<&mut F>,
        site: Site,
        context: &mut Context<'_>,
        drive: impl FnOnce(&mut S, ClockedBody<'_, '_, F>) -> Poll<F::Output>,
    ) -> Poll<F::Output> {
        if journal::is_replaying() {
            let (words, clock) = self.entry.load_timed();
            self.state = S::from_words(words);
            let _shown = self.clock.show_restored(clock, self.state.has_drifted());
            return journal::replay_passes(|| body.as_mut().poll(context));
        }
        let body = ClockedBody {
            body,
            context,
            clock: &mut self.clock,
            settled: &mut self.settled,
            site,
            is_new_view: false,
        };
        let result = journal::in_passes(|| drive(&mut self.state, body));
        // A wait that the body has borrowed may outlive it.
        if result.is_pending() || self.clock.has_ever_differed() {
            self.entry.store_timed(|| (self.state.to_words(), self.clock.to_word()));
        }
        result
    }
}

/// The ways to poll the body. Each gives the deadline that it is left with, on its own clock.
pub(crate) struct ClockedBody<'a, 'w, F> {
    body: Pin<&'a mut F>,
    context: &'a mut Context<'w>,
    clock: &'a mut OwnClock,
    settled: &'a mut Option<Settled>,
    site: Site,
    /// Whether it has been polled at another time.
    is_new_view: bool,
}

impl<F: Future> ClockedBody<'_, '_, F> {
    /// Runs `poll` under a node of the tree that shows `scale`.
    #[inline]
    pub(crate) fn scaled<T>(self, scale: f64, poll: impl FnOnce(Self) -> Poll<T>) -> Poll<T> {
        let node = OpenNode::new(|| Note::OpenScaled { scale });
        let result = poll(self);
        node.keep_if(result.is_pending());
        result
    }

    #[inline]
    pub(crate) fn poll_at(mut self, time: Nanos) -> (Poll<F::Output>, Nanos) {
        if let Some(Settled { moment: then, asks }) = *self.settled {
            let is_plain = step::has_plain_context(self.context)
                && !step::has_alert(Alerts::FOREIGN)
                && !step::mode().contains(Mode::NOTING_KEYS);
            if then == moment(time) && is_plain && step::may_end() {
                step::ask(Asks { deadline: NEVER, ..asks });
                return (Poll::Pending, asks.deadline);
            }
            *self.settled = None;
        }
        let shown = self.clock.show(time, self.site, self.context.waker());
        let result = match self.is_new_view {
            true => step::poll_wholly(self.context, true, |it| self.body.as_mut().poll(it)),
            false => self.body.poll(self.context),
        };
        (result, shown.end())
    }

    /// Polls at `time`, and then at each deadline before `limit`, moving `time` along. As in a tick,
    /// conditions settle before the clock moves on.
    ///
    /// A deadline at `limit` itself gets an ordinary poll.
    #[inline(never)]
    pub(crate) fn catch_up(mut self, time: &mut Nanos, limit: Nanos) -> (Poll<F::Output>, Nanos) {
        loop {
            let draft = OpenNode::new(|| Note::OpenDraft);
            let (is_new, waker) = (self.is_new_view, self.context.waker());
            let poll = || step::poll_wholly(self.context, is_new, |it| self.body.as_mut().poll(it));
            let ((result, deadline), asks) = step::settled(|| {
                let shown = self.clock.show(*time, self.site, waker);
                (step::hiding_input(is_new, poll), shown.end())
            });
            let is_caught_up = asks.is_some() && (deadline > limit || deadline == NEVER);
            let is_last = result.is_ready() || is_caught_up || !step::may_end();
            draft.keep_if(is_last);
            if is_last {
                step::ask(asks.unwrap_or(Asks::LOOKS));
                let settled =
                    |asks| Settled { moment: moment(limit), asks: Asks { deadline, ..asks } };
                *self.settled = asks.map(settled);
                return (result, deadline);
            }
            journal::next_pass();
            self.is_new_view = true;
            if asks.is_some() && deadline == limit {
                return self.poll_at(limit);
            }
            step::spend(&self.site);
            if asks.is_some() {
                *time = deadline;
            }
        }
    }
}
