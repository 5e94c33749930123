//! A child whose clock can be stopped: what `interrupted_by` and `pause_while` share.

use std::pin::Pin;
use std::task::{Context, Poll};

use pin_project_lite::pin_project;

use crate::step::journal::{self, Kind, Ticket};
use crate::step::probe::{self, Note, OpenNode};
use crate::step::{self, Asked, Nanos, Site, View};

pin_project! {
    pub(super) struct Freezable<F> {
        #[pin]
        body: F,
        clock: Clock,
        ticket: Ticket,
    }
}

#[derive(Clone, Copy)]
enum Clock {
    NotBegun { is_first_poll: bool },
    Running { behind: Nanos },
    Frozen { at: Nanos },
}

impl Clock {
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

    fn from_words([is_frozen, time]: [u64; 2]) -> Self {
        if is_frozen == 0 { Self::Running { behind: time } } else { Self::Frozen { at: time } }
    }
}

impl<F: Future> Freezable<F> {
    #[inline]
    pub(super) fn new(body: F) -> Self {
        Self { body, clock: Clock::NotBegun { is_first_poll: false }, ticket: Ticket::NEW }
    }

    #[inline]
    pub(super) fn body(self: Pin<&mut Self>) -> Pin<&mut F> {
        self.project().body
    }

    /// Call this at the top of every poll of the combinator around it.
    #[inline(always)]
    pub(super) fn begin_poll(self: Pin<&mut Self>, kind: Kind, site: Site) {
        let this = self.project();
        if let Clock::NotBegun { is_first_poll } = this.clock {
            *is_first_poll = this.ticket.begin(kind, site);
        }
    }

    /// Polls the body as it stood when it was saved. A frozen one takes its entries all the same,
    /// and leaves its states unset.
    #[cold]
    fn replay(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<F::Output> {
        let this = self.project();
        if let Clock::NotBegun { is_first_poll } = *this.clock {
            if !this.ticket.open(is_first_poll) {
                return Poll::Pending;
            }
            *this.clock = Clock::from_words(this.ticket.load());
        }
        let is_frozen = matches!(this.clock, Clock::Frozen { .. });
        let view = if is_frozen { View::current().freezing() } else { View::current() };
        view.show(|| this.body.poll(context)).0
    }

    /// Polls the body, resuming it if it was frozen.
    #[inline]
    pub(super) fn run(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<F::Output> {
        if journal::is_replaying() {
            return self.replay(context);
        }
        let this = self.project();
        let now = step::now();
        let was_frozen = matches!(this.clock, Clock::Frozen { .. });
        let (view, behind) = match *this.clock {
            Clock::Running { behind } => (View::current(), behind),
            // Something further out is freezing, so this is no time to begin or resume.
            _ if step::is_freezing() => {
                probe::tell(|| Note::StillFrozen { key: this.clock.key() });
                return Poll::Pending;
            }
            // The behavior has cancelled itself, perhaps along with what its states would set.
            Clock::Frozen { .. } if !step::may_end() => return Poll::Pending,
            Clock::NotBegun { is_first_poll } => {
                this.ticket.open(is_first_poll);
                (View::current(), 0)
            }
            Clock::Frozen { at } => {
                step::rouse();
                // This step's input came while the body was frozen.
                (View::current().without_input(), now.saturating_sub(at))
            }
        };
        *this.clock = Clock::Running { behind };
        if was_frozen {
            this.ticket.store(|| this.clock.to_words());
        }
        let (result, deadline) = view
            .at(now.saturating_sub(behind))
            .show(|| step::poll_completely(this.body, context, was_frozen));
        step::note_deadline(deadline.saturating_add(behind));
        result
    }

    /// Keeps the body frozen. If it was running, one last poll lets its states unset themselves,
    /// and a foreign future that is ready may end it.
    pub(super) fn hold(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<F::Output> {
        if journal::is_replaying() {
            return self.replay(context);
        }
        let this = self.project();
        let key = this.clock.key();
        let Clock::Running { behind } = *this.clock else {
            probe::tell(|| Note::StillFrozen { key });
            return Poll::Pending;
        };
        let at = step::now().saturating_sub(behind);
        *this.clock = Clock::Frozen { at };
        this.ticket.store(|| this.clock.to_words());
        step::rouse();
        let (node, asked) = (OpenNode::new(|| Note::OpenFrozen { key }), Asked::so_far());
        let (result, _) = View::current()
            .freezing()
            .at(at)
            .show(|| step::poll_completely(this.body, context, true));
        asked.restore();
        node.keep_frozen(key);
        result
    }
}
