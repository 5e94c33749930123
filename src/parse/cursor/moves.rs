//! The futures that primitives are made of.

use std::pin::Pin;
use std::task::{Context, Poll};

use pin_project_lite::pin_project;

use super::Cursor;
use crate::parse::input::Source;
use crate::parse::state::State;

/// A move that has been made by a shortcut, with its value.
pub(crate) enum Shortcut<T> {
    /// It is counted, in case the grammar is in an endless loop.
    Stayed(T),
    /// It has read the token before this offset, and so needs no counting.
    Read(T, u64),
}

/// A move must be counted alike with and without its shortcut, because the cut decides between them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Counted {
    Always,
    IfItStays,
}

impl<I: Source + ?Sized, Item> Cursor<I, Item> {
    /// One move of the grammar. `attempt` is called again after each chunk until it is ready. It may
    /// use all input from the cursor on, and advances the copy of the cursor that it is given.
    #[inline]
    pub(crate) fn attempt<T>(
        self,
        mut attempt: impl FnMut(&State<I, Item>, &mut u64) -> Poll<T>,
    ) -> impl Future<Output = T> {
        around(
            (),
            #[inline(always)]
            move |_, _| {
                self.poll_move(
                    Counted::Always,
                    #[inline(always)]
                    |state, at| attempt(state, at),
                )
            },
        )
    }

    /// A move with a `shortcut` for the usual case, of which only that is inlined into the rule.
    #[inline]
    pub(crate) fn attempt_quickly<P, T>(
        self,
        mut progress: P,
        shortcut: impl Fn(&mut P, &State<I, Item>, u64) -> Option<Shortcut<T>>,
        attempt: impl Fn(&mut P, &State<I, Item>, &mut u64) -> Poll<T>,
    ) -> impl Future<Output = T> {
        around(
            (),
            #[inline(always)]
            move |_, _| match self.cut_short(
                #[inline(always)]
                |state, at| shortcut(&mut progress, state, at),
            ) {
                Some(value) => Poll::Ready(value),
                None => self.poll_move_apart(Counted::IfItStays, |state, at| {
                    attempt(&mut progress, state, at)
                }),
            },
        )
    }

    /// Makes a move by `shortcut`, which is shown the state and the cursor, unless that declines.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn cut_short<T>(
        self,
        shortcut: impl FnOnce(&State<I, Item>, u64) -> Option<Shortcut<T>>,
    ) -> Option<T> {
        self.look(
            #[inline(always)]
            |state| match shortcut(state, state.at.get())? {
                Shortcut::Stayed(value) => state.count_quickly().then_some(value),
                Shortcut::Read(value, at) => {
                    state.at.set(at);
                    Some(value)
                }
            },
        )
    }

    #[inline(never)]
    pub(crate) fn poll_move_apart<T>(
        self,
        counted: Counted,
        attempt: impl FnOnce(&State<I, Item>, &mut u64) -> Poll<T>,
    ) -> Poll<T> {
        self.poll_move(counted, attempt)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn poll_move<T>(
        self,
        counted: Counted,
        attempt: impl FnOnce(&State<I, Item>, &mut u64) -> Poll<T>,
    ) -> Poll<T> {
        let polled = self.look(
            #[inline(always)]
            |state| {
                let mut at = state.at.get();
                let polled = attempt(state, &mut at);
                let is_free = state.at.replace(at) != at && counted == Counted::IfItStays;
                if polled.is_ready() && (is_free || state.count_move()) {
                    polled
                } else {
                    Poll::Pending
                }
            },
        );
        if polled.is_pending() {
            self.suspend();
        }
        polled
    }

    #[cold]
    #[inline(never)]
    fn suspend(self) {
        self.with(State::suspend);
    }
}

/// Polls `body` through `poll`. Unlike an `async` block, this stores `body` only once, and unlike
/// `poll_fn` it is inlined into the rule that awaits it.
#[inline]
pub(crate) fn around<F, T, P>(body: F, poll: P) -> Around<F, P>
where
    P: FnMut(Pin<&mut F>, &mut Context<'_>) -> Poll<T>,
{
    Around { body, poll }
}

pin_project! {
    pub(crate) struct Around<F, P> {
        #[pin]
        body: F,
        poll: P,
    }
}

impl<F, T, P: FnMut(Pin<&mut F>, &mut Context<'_>) -> Poll<T>> Future for Around<F, P> {
    type Output = T;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<T> {
        let this = self.project();
        (this.poll)(this.body, context)
    }
}
