//! Visiting a child's deadlines within one step: what `time_scale` and `fast_forward_on` share.

use std::pin::Pin;
use std::task::{Context, Poll};

use crate::step::probe::{Note, OpenNode};
use crate::step::{self, Asked, Nanos, Site, View};

/// A poll of a child that a later poll in the same step may replace.
pub(super) struct Draft(OpenNode, Asked);

impl Draft {
    pub(super) fn begin() -> Self {
        Self(OpenNode::new(|| Note::OpenDraft), Asked::so_far())
    }

    pub(super) fn discard(self) {
        self.0.discard();
        self.1.restore();
        step::rouse();
        step::journal::next_pass();
    }
}

/// Polls `body` at `clock`, then at each of its deadlines that comes before `limit`. As in a tick,
/// its conditions settle before the clock moves on.
pub(super) fn catch_up<F: Future>(
    mut body: Pin<&mut F>,
    context: &mut Context<'_>,
    clock: &mut Nanos,
    limit: Nanos,
    site: Site,
) -> Poll<F::Output> {
    let mut shown = View::current();
    loop {
        let draft = Draft::begin();
        let view = shown.at(*clock);
        let ((result, deadline), unsettled) = step::watching_conditions(|| {
            view.show(|| step::poll_completely(body.as_mut(), context, true))
        });
        if result.is_ready() || !unsettled && deadline >= limit || !step::may_end() {
            draft.0.keep();
            return result;
        }
        draft.discard();
        shown = shown.without_input();
        step::spend(&site);
        if !unsettled {
            *clock = deadline;
        }
    }
}
