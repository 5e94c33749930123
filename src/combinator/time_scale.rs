//! A body whose clock runs faster or slower.

use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll};

use pin_project_lite::pin_project;

use super::catch_up::{Draft, catch_up};
use super::children::poll_then_drop;
use crate::cx::Cx;
use crate::opaque::opaque_debug;
use crate::step::journal::{self, Kind, Ticket};
use crate::step::probe::{Note, OpenNode};
use crate::step::{self, Asked, NEVER, Nanos, Scope, Site, Stamp, View, Wants};

impl<E: ?Sized, W: ?Sized> Cx<E, W> {
    /// Runs `body` on a clock that goes `scale` times as fast as the one around it.
    ///
    /// `scale` is looked at when [`until`](Self::until) would look. At 0 the clock stands, but
    /// unlike in a pause, events and frames still arrive and states stay set.
    ///
    /// The scale is rounded up to a multiple of 2⁻⁴⁰ and capped at 2²⁴. Remainders are carried, so
    /// how time is cut into ticks changes nothing.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors::prelude::*, std::time::Duration};
    /// let ms = Duration::from_millis;
    /// let mut swing = Behavior::<(), f64>::new(move |cx| cx.time_scale(|speed| *speed, cx.sleep(ms(100))));
    /// swing.tick(ms(50), &mut 1.0);
    /// assert_eq!(swing.tick(ms(99), &mut 0.5), Status::Running);
    /// assert_eq!(swing.tick(ms(1), &mut 0.5), Status::Done(()));
    /// ```
    ///
    /// # Panics
    ///
    /// If `scale` returns a negative number or NaN.
    #[doc(alias("slow_motion", "time_dilation"))]
    #[inline]
    #[track_caller]
    pub fn time_scale<S, F>(self, scale: S, body: F) -> TimeScale<E, W, S, F::IntoFuture>
    where
        S: Fn(&W) -> f64,
        F: IntoFuture,
    {
        let (body, site) = (Some(body.into_future()), Location::caller());
        TimeScale { body, scope: self.scope, site, clock: None, ticket: Ticket::NEW, scale }
    }
}

pin_project! {
    /// The future of [`Cx::time_scale`].
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors::{future::*, prelude::*}, std::time::Duration};
    /// fn slowed<F: Future>(cx: Cx<()>, body: F) -> TimeScale<(), (), impl Fn(&()) -> f64, F> {
    ///     cx.time_scale(|()| 0.5, body)
    /// }
    /// ```
    #[must_use = "this does nothing unless it is awaited"]
    pub struct TimeScale<E: ?Sized, W: ?Sized, S, F> {
        #[pin]
        body: Option<F>,
        scope: Scope<E, W>,
        site: Site,
        clock: Option<ScaledClock>,
        ticket: Ticket,
        scale: S,
    }
}

opaque_debug!(TimeScale<E: ?Sized, W: ?Sized, S, F>);

const FRACTION_BITS: u32 = 40;
const ONE: u64 = 1 << FRACTION_BITS;

struct ScaledClock {
    outer: Nanos,
    inner: Nanos,
    /// The part of a nanosecond that `inner` does not show, in units of `1 / ONE`.
    fraction: u64,
    rate: u64,
    /// The body's next deadline, on the inner clock.
    deadline: Nanos,
    stamp: Stamp,
}

impl ScaledClock {
    fn starting_at(now: Nanos) -> Self {
        Self { outer: now, inner: now, fraction: 0, rate: 0, deadline: NEVER, stamp: Stamp::BEGUN }
    }

    /// Part of the stored format of snapshots.
    fn to_words(&self) -> [u64; 5] {
        [self.outer, self.inner, self.fraction, self.rate, self.deadline]
    }

    fn from_words([outer, inner, fraction, rate, deadline]: [u64; 5]) -> Self {
        Self { outer, inner, fraction, rate, deadline, stamp: Stamp::BEGUN }
    }

    fn advance_to(&mut self, now: Nanos) {
        let elapsed = now.saturating_sub(std::mem::replace(&mut self.outer, now));
        let scaled = u128::from(elapsed) * u128::from(self.rate) + u128::from(self.fraction);
        self.fraction = scaled as u64 % ONE;
        self.inner = step::advance(self.inner, narrow(scaled >> FRACTION_BITS));
    }

    /// The earliest outer time at which the inner clock has reached the deadline.
    fn outer_deadline(&self) -> Nanos {
        if self.deadline == NEVER || self.rate == 0 {
            return NEVER;
        }
        let whole = u128::from(self.deadline.saturating_sub(self.inner)) << FRACTION_BITS;
        let left = whole.saturating_sub(self.fraction.into());
        self.outer.saturating_add(narrow(left.div_ceil(self.rate.into())))
    }
}

fn narrow(nanos: u128) -> Nanos {
    Nanos::try_from(nanos).unwrap_or(NEVER)
}

/// Rounds up, so that a sleep of 1 s at a scale of 1/3 is over after 3 s and not a nanosecond later.
fn rate(scale: f64, site: Site) -> u64 {
    assert!(
        scale >= 0.0,
        "the `time_scale` at {site} was given {scale}: a scale must be 0 or more"
    );
    (scale * ONE as f64).ceil() as u64
}

impl<E: ?Sized, W: ?Sized, S: Fn(&W) -> f64, F: Future> Future for TimeScale<E, W, S, F> {
    type Output = F::Output;

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<F::Output> {
        let this = self.project();
        this.ticket.begin(Kind::TimeScale, this.site);
        if journal::is_replaying() {
            *this.clock = Some(ScaledClock::from_words(this.ticket.load()));
            return poll_then_drop(this.body, |mut body| {
                journal::replay_passes(|| body.as_mut().poll(context))
            });
        }
        let scale = this.scope.read(this.site, &*this.scale);
        let clock = this.clock.get_or_insert_with(|| ScaledClock::starting_at(step::now()));
        clock.advance_to(step::now());
        clock.rate = rate(scale, this.site);

        let asked = Asked::so_far();
        // Before the body is polled, so that its writes bring another look.
        step::note(context, Wants::CONDITIONS);
        let node = OpenNode::new(|| Note::OpenScaled { scale });
        let result = poll_then_drop(this.body, |body| {
            journal::in_passes(|| poll_body(body, context, clock, this.site))
        });
        if result.is_ready() {
            asked.restore();
            node.discard();
        } else {
            step::note_deadline(clock.outer_deadline());
            this.ticket.store(|| clock.to_words());
            node.keep();
        }
        result
    }
}

fn poll_body<F: Future>(
    mut body: Pin<&mut F>,
    context: &mut Context<'_>,
    clock: &mut ScaledClock,
    site: Site,
) -> Poll<F::Output> {
    let mut now = clock.inner.min(clock.deadline);
    // Above a scale of 1, one outer nanosecond can step over deadlines. They are visited first.
    if now < clock.inner && step::may_end() {
        let draft = Draft::begin();
        let result = catch_up(body.as_mut(), context, &mut now, clock.inner, site);
        draft.discard();
        if result.is_ready() {
            return result;
        }
        now = clock.inner;
    }
    let (result, deadline) = View::current().at(now).show(|| body.poll(context));
    // When a foreign combinator is polled again, it skips the waits that have already asked.
    let stands = !clock.stamp.renew() && step::has_foreign_waits() && clock.deadline > now;
    clock.deadline = if stands { deadline.min(clock.deadline) } else { deadline };
    result
}
