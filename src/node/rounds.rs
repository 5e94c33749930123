//! Loops, whose finished rounds a journal can forget.

use std::ops::ControlFlow;
use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use pin_project_lite::pin_project;

use crate::journal::LoopLog;
use crate::keeper::RoundPlace;
use crate::state::{Carry, Site, Unstored};
use crate::step;

pin_project! {
    /// The current round of a loop.
    pub(crate) struct Round<F> {
        #[pin]
        current: Option<F>,
        log: LoopLog,
        place: RoundPlace,
    }

    impl<F> PinnedDrop for Round<F> {
        fn drop(this: Pin<&mut Self>) {
            if this.log.is_journalled() {
                // The round's exit actions are forgotten along with it.
                this.end();
            }
        }
    }
}

impl<F> Round<F> {
    #[inline]
    pub(crate) fn new() -> Self {
        Self { current: None, log: LoopLog::default(), place: RoundPlace::default() }
    }

    #[inline]
    pub(crate) fn current(&self) -> Option<&F> {
        self.current.as_ref()
    }

    /// Call this at the top of every poll.
    #[inline]
    pub(crate) fn begin_poll(self: Pin<&mut Self>, site: &Site) {
        self.project().log.begin(site);
    }

    /// Begins a round that carries nothing. Returns `false` if it has to wait for a later poll.
    #[inline]
    pub(crate) fn begin(mut self: Pin<&mut Self>, site: &Site, make: impl FnOnce() -> F) -> bool {
        let begins = self.log.inside(|| self.log.begin_round::<(), Unstored>(&mut ()));
        if begins {
            step::spend(site);
            self.as_mut().project().place.forget();
            self.go_on_with(make);
        }
        begins
    }

    /// Begins a further part of the same round.
    #[inline]
    pub(crate) fn go_on_with(self: Pin<&mut Self>, make: impl FnOnce() -> F) {
        let mut this = self.project();
        this.log.inside(|| this.place.around(true, || this.current.set(Some(make()))));
    }

    /// Drops the current part.
    #[inline]
    pub(crate) fn end(self: Pin<&mut Self>) {
        let mut this = self.project();
        this.log.inside(|| this.place.around(true, || this.current.set(None)));
    }

    /// Polls the current part, if there is one.
    #[inline(always)]
    pub(crate) fn poll<T>(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        poll: impl FnOnce(Pin<&mut F>, &mut Context<'_>) -> Poll<T>,
    ) -> Poll<T> {
        let this = self.project();
        let Some(current) = this.current.as_pin_mut() else { return Poll::Pending };
        this.log.poll_inside(
            context,
            #[inline(always)]
            |context| {
                this.place.around(
                    true,
                    #[inline(always)]
                    || poll(current, context),
                )
            },
        )
    }
}

pin_project! {
    /// Rounds that run one after another.
    pub(crate) struct Rounds<F> {
        #[pin]
        round: Round<F>,
        site: Site,
    }
}

impl<F: Future> Rounds<F> {
    #[inline]
    #[track_caller]
    pub(crate) fn new() -> Self {
        Self { round: Round::new(), site: Location::caller() }
    }

    /// Goes on with the current round, or else begins one with the state that `next` holds. Progress
    /// forgets the finished rounds of a loop that `is_endless`. Any other is run again from its first.
    #[inline(always)]
    pub(crate) fn poll<C: Carry<S>, S, T>(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        (next, is_endless): (&mut Option<S>, bool),
        make: impl Fn(S) -> F,
        decide: impl Fn(F::Output) -> ControlFlow<T, S>,
    ) -> Poll<T> {
        let this = self.project();
        let round = this.round.project();
        let (mut current, log, place) = (round.current, round.log, round.place);
        let value = ready!(log.poll(
            C::IS_STORED.then_some(this.site),
            context,
            #[inline(always)]
            |log, inside| loop {
                if let Some(round) = current.as_mut().as_pin_mut() {
                    let output = ready!(place.around(
                        is_endless,
                        #[inline(always)]
                        || round.poll(inside.context)
                    ));
                    inside.end_round();
                    current.set(None);
                    place.forget();
                    match decide(output) {
                        ControlFlow::Continue(carried) => *next = Some(carried),
                        ControlFlow::Break(value) => return Poll::Ready(value),
                    }
                }
                let mut state = next.take().expect("a loop was polled after it had ended");
                // In a replay a round may have to wait, and keeps its state.
                if !log.begin_round::<S, C>(&mut state) {
                    *next = Some(state);
                    return Poll::Pending;
                }
                step::spend(this.site);
                if is_endless {
                    place.inherit();
                }
                place.around(is_endless, || current.set(Some(make(state))));
            }
        ));
        log.hand_over();
        Poll::Ready(value)
    }
}
