//! A child whose clock can be stopped.

use std::pin::Pin;
use std::task::{Context, Poll};

use pin_project_lite::pin_project;

use super::clock::OwnClock;
use crate::journal::{self, EntryId};
use crate::keeper::Deferral;
use crate::state::{Asks, Kind, Mode, Nanos, Note, Site};
use crate::step::{self, OpenNode};

pin_project! {
    pub(crate) struct Pausable<F> {
        #[pin]
        body: F,
        phase: Phase,
        clock: OwnClock,
        entry: EntryId,
        deferral: Deferral,
    }
}

#[derive(Clone, Copy)]
enum Phase {
    NotBegun { is_first_poll: bool },
    Running { behind: Nanos },
    Frozen { at: Nanos },
}

impl Phase {
    /// How inspection knows this part from one step to the next. It is pinned along with the body.
    fn key(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }

    /// Part of the stored format of snapshots.
    fn to_words(self) -> [u64; 2] {
        match self {
            Self::NotBegun { .. } => [0, 0],
            Self::Running { behind } => [0, behind],
            Self::Frozen { at } => [1, at],
        }
    }

    #[inline]
    fn store(self, entry: &EntryId, clock: &OwnClock) {
        entry.store_timed(|| (self.to_words(), clock.to_word()));
    }

    fn from_words([is_frozen, time]: [u64; 2]) -> Self {
        if is_frozen == 0 { Self::Running { behind: time } } else { Self::Frozen { at: time } }
    }
}

impl<F: Future> Pausable<F> {
    #[inline]
    pub(crate) fn new(body: F) -> Self {
        let phase = Phase::NotBegun { is_first_poll: false };
        Self {
            body,
            phase,
            clock: OwnClock::NEW,
            entry: EntryId::default(),
            deferral: Deferral::default(),
        }
    }

    #[inline]
    pub(crate) fn body(self: Pin<&mut Self>) -> Pin<&mut F> {
        self.project().body
    }

    /// Call this at the top of every poll of the combinator around it.
    #[inline]
    pub(crate) fn begin_poll(self: Pin<&mut Self>, kind: Kind, site: Site) {
        let this = self.project();
        this.deferral.wait_if(|| matches!(this.phase, Phase::NotBegun { .. }));
        if journal::is_recorded()
            && let Phase::NotBegun { is_first_poll } = this.phase
        {
            *is_first_poll = this.entry.begin(kind, site);
        }
    }

    /// Freezes the body while `is_paused` says so, and polls it otherwise. That is told whether the
    /// body is standing still now.
    #[inline]
    pub(crate) fn poll_unless(
        self: Pin<&mut Self>,
        is_paused: impl FnOnce(bool) -> bool,
        site: Site,
        context: &mut Context<'_>,
    ) -> Poll<F::Output> {
        if !journal::is_replaying() && is_paused(!matches!(self.phase, Phase::Running { .. })) {
            self.hold(site, context)
        } else {
            self.run(site, context)
        }
    }

    /// Whether there is nothing to freeze or to show yet.
    #[inline]
    pub(crate) fn is_unstarted(&self) -> bool {
        matches!(self.phase, Phase::NotBegun { .. }) && !journal::is_replaying()
    }

    /// Polls the body, resuming it if it was frozen.
    #[inline]
    pub(crate) fn run(
        self: Pin<&mut Self>,
        site: Site,
        context: &mut Context<'_>,
    ) -> Poll<F::Output> {
        let (Phase::Running { behind }, false) = (self.phase, journal::is_replaying()) else {
            return self.begin_or_resume(site, context);
        };
        let this = self.project();
        let shown = this.clock.has_ever_differed().then(|| {
            let has_moved = this.clock.has_moved();
            let shown = this.clock.show(step::now().saturating_sub(behind), site, context.waker());
            if has_moved {
                this.phase.store(this.entry, this.clock);
            }
            shown
        });
        let result = poll_body(this.body, this.entry, context);
        if let Some(shown) = shown {
            step::ask(Asks::deadline(shown.end().saturating_add(behind)));
        }
        result
    }

    #[cold]
    #[inline(never)]
    fn begin_or_resume(
        self: Pin<&mut Self>,
        site: Site,
        context: &mut Context<'_>,
    ) -> Poll<F::Output> {
        if journal::is_replaying() {
            return self.replay(context);
        }
        let mut this = self.project();
        // Something further out is freezing, so this is no time to begin or resume.
        if step::is_freezing() {
            step::tell(|| Note::StillFrozen { key: this.phase.key() });
            return Poll::Pending;
        }
        let Phase::Frozen { at } = *this.phase else {
            this.entry.open(matches!(this.phase, Phase::NotBegun { is_first_poll: true }));
            *this.phase = Phase::Running { behind: 0 };
            let _loading = this.deferral.end();
            return poll_body(this.body, this.entry, context);
        };
        // The behavior has cancelled itself, perhaps along with what its states would set.
        if !step::may_end() {
            return Poll::Pending;
        }
        if at <= step::now() {
            this.clock.adopt_outer();
        }
        let behind = step::now().saturating_sub(at);
        *this.phase = Phase::Running { behind };
        let shown = this.clock.show(at, site, context.waker());
        this.phase.store(this.entry, this.clock);
        let poll =
            || step::poll_wholly(context, true, |it| poll_body(this.body.as_mut(), this.entry, it));
        // This step's input came while the body was frozen.
        let result =
            step::with_flags(Mode::LOOKING, Mode::LOOKING, || step::hiding_input(true, poll));
        step::ask(Asks::deadline(shown.end().saturating_add(behind)));
        result
    }

    /// Keeps the body frozen. If it was running, one last poll lets its states unset themselves,
    /// and a foreign future that is ready may end it.
    pub(crate) fn hold(
        self: Pin<&mut Self>,
        site: Site,
        context: &mut Context<'_>,
    ) -> Poll<F::Output> {
        if journal::is_replaying() {
            return self.replay(context);
        }
        let mut this = self.project();
        let key = this.phase.key();
        let Phase::Running { behind } = *this.phase else {
            step::tell(|| Note::StillFrozen { key });
            return Poll::Pending;
        };
        let at = step::now().saturating_sub(behind);
        *this.phase = Phase::Frozen { at };
        let (node, waker) = (OpenNode::new(|| Note::OpenFrozen { key }), context.waker());
        let poll =
            || step::poll_wholly(context, true, |it| poll_body(this.body.as_mut(), this.entry, it));
        let (result, _) = step::apart(|| {
            let _shown = this.clock.show_stopped(at, site, waker);
            this.phase.store(this.entry, this.clock);
            step::freezing(poll)
        });
        node.close(|depth| Note::KeepFrozen { depth, key });
        result
    }

    /// Polls the body as it stood when it was saved. A frozen one takes its entries all the same,
    /// and leaves its states unset.
    fn replay(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<F::Output> {
        let this = self.project();
        if let Phase::NotBegun { is_first_poll } = *this.phase
            && !this.entry.open(is_first_poll)
        {
            return Poll::Pending;
        }
        let (words, clock) = this.entry.load_timed();
        *this.phase = Phase::from_words(words);
        let _shown = this.clock.show_restored(clock, words != [0, 0]);
        let poll = || poll_body(this.body, this.entry, context);
        if matches!(this.phase, Phase::Frozen { .. }) { step::freezing(poll) } else { poll() }
    }
}

/// The one caller of the body, which so is compiled once and has its own parts inlined.
#[inline(never)]
fn poll_body<F: Future>(
    body: Pin<&mut F>,
    entry: &EntryId,
    context: &mut Context<'_>,
) -> Poll<F::Output> {
    entry.around_states(|| body.poll(context))
}
