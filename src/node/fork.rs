//! Children that are polled side by side.

use std::future::poll_fn;
use std::panic::Location;
use std::pin::{Pin, pin};
use std::task::{Context, Poll};

use pin_project_lite::pin_project;

use super::child::running;
use crate::state::{Asks, ForkKind, Mode, Note, Site};
use crate::{journal, keeper, step};

pin_project! {
    /// Children that are all dropped before their combinator returns.
    pub(crate) struct Forked<C> {
        #[pin]
        live: Option<C>,
        site: Site,
    }
}

impl<C> Forked<C> {
    #[inline]
    #[track_caller]
    pub(crate) fn new(children: C) -> Self {
        Self { live: Some(children), site: Location::caller() }
    }

    #[inline]
    pub(crate) fn site(&self) -> Site {
        self.site
    }

    /// If `poll` ends the combinator, what its other children asked for is withdrawn, so that a
    /// loser costs no further step.
    #[inline(always)]
    pub(crate) fn poll<T>(
        self: Pin<&mut Self>,
        kind: ForkKind,
        poll: impl FnOnce(Pin<&mut C>, Fork) -> Poll<T>,
    ) -> Poll<T> {
        let this = self.project();
        let site = &*this.site;
        let mut live = this.live;
        let (children, before) = (running(live.as_mut()), step::asked());
        if is_watched() {
            begin_fork(kind, site);
        }
        let Poll::Ready(value) = poll(children, Fork(())) else {
            if is_watched() {
                keep_fork();
            }
            return Poll::Pending;
        };
        end(live, kind, site, before);
        Poll::Ready(value)
    }
}

#[inline(never)]
fn end<C>(mut live: Pin<&mut Option<C>>, kind: ForkKind, site: &Site, before: Asks) {
    step::withdraw(before);
    step::tell(|| Note::DiscardFork);
    if journal::is_recorded() {
        journal::end_fork(kind, site);
    }
    keeper::note_race(kind, site);
    step::cancelling(|| live.set(None));
    step::count_poll(site);
}

/// A combinator's poll in progress. It is `pub` only because sealed traits mention it.
#[derive(Clone, Copy, Debug)]
pub struct Fork(());

impl Fork {
    /// Like [`poll`](Self::poll), for a child that is not polled directly.
    #[inline]
    pub(crate) fn branch<T>(
        self,
        index: usize,
        context: &mut Context<'_>,
        poll: impl FnMut(&mut Context<'_>) -> Poll<T>,
    ) -> Poll<T> {
        self.poll(index, pin!(poll_fn(poll)), context)
    }

    /// Polls a child. `index` is its place in the tree, which need not be its turn.
    #[inline(always)]
    pub(crate) fn poll<F: Future>(
        self,
        index: usize,
        mut child: Pin<&mut F>,
        context: &mut Context<'_>,
    ) -> Poll<F::Output> {
        if is_watched() {
            begin_branch(index);
        }
        loop {
            let result = child.as_mut().poll(context);
            if result.is_ready() || !journal::retries() {
                return result;
            }
            // Or the address of each of its fields is worked out and stored ahead of the loop.
            child = std::hint::black_box(child);
        }
    }

    /// Polls a child whose end is not the combinator's, and returns whether it has ended.
    #[inline(always)]
    pub(crate) fn poll_beside<F: Future>(
        self,
        index: usize,
        child: Pin<&mut F>,
        context: &mut Context<'_>,
    ) -> bool {
        let has_ended = self.poll(index, child, context).is_ready();
        if has_ended {
            step::tell(|| Note::DiscardBranch);
        }
        has_ended
    }

    /// Polls a child whose value nobody needs, unless it has ended, and drops it in place if it does.
    #[inline(always)]
    pub(crate) fn poll_optional<F: Future>(
        self,
        index: usize,
        mut child: Pin<&mut Option<F>>,
        context: &mut Context<'_>,
    ) {
        if let Some(live) = child.as_mut().as_pin_mut()
            && self.poll_beside(index, live, context)
        {
            child.set(None);
        }
    }

    /// Takes back all the children shown so far, for a combinator that starts over.
    #[inline]
    pub(crate) fn clear_branches(self) {
        step::tell(|| Note::ClearFork);
    }
}

#[inline]
fn is_watched() -> bool {
    step::mode().intersects(Mode::INSPECTED | Mode::SURVEYED)
}

#[cold]
#[inline(never)]
fn begin_fork(kind: ForkKind, site: &Site) {
    step::tell(|| Note::OpenFork { kind, site });
    journal::begin_fork();
}

#[cold]
#[inline(never)]
fn begin_branch(index: usize) {
    step::tell(|| Note::BeginBranch { index });
    journal::begin_branch();
}

#[cold]
#[inline(never)]
fn keep_fork() {
    step::tell(|| Note::KeepFork);
    journal::keep_fork();
}
