//! A body whose clock runs faster or slower.

use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll};

use pin_project_lite::pin_project;

use crate::cx::Cx;
use crate::node::{ClockState, Clocked, ClockedBody, Look, poll_then_drop};
use crate::opaque::opaque_debug;
use crate::raw::Scope;
use crate::state::{Asks, Kind, NEVER, Nanos, Site, advance};
use crate::step;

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
        let clock = Clocked::new(ScaledClock::NEW);
        TimeScale { body, scope: self.scope, site, clock, look: Look::NEW, scale }
    }
}

pin_project! {
    /// The future of [`Cx::time_scale`].
    #[must_use = "this does nothing unless it is awaited"]
    pub struct TimeScale<E: ?Sized, W: ?Sized, S, F> {
        #[pin]
        body: Option<F>,
        scope: Scope<E, W>,
        site: Site,
        clock: Clocked<ScaledClock>,
        look: Look,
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
    /// The scale as it was given, and as a multiple of `1 / ONE`.
    scale: f64,
    rate: u64,
    /// The body's next deadline, on the inner clock.
    deadline: Nanos,
    /// The count of sweeps after its last poll, if waits were under a foreign combinator.
    sweeps: Option<u64>,
}

impl ClockState for ScaledClock {
    type Words = [u64; 5];

    fn to_words(&self) -> [u64; 5] {
        [self.outer, self.inner, self.fraction, self.rate, self.deadline]
    }

    fn from_words([outer, inner, fraction, rate, deadline]: [u64; 5]) -> Self {
        let scale = rate as f64 / ONE as f64;
        Self { outer, inner, fraction, scale, rate, deadline, sweeps: None }
    }

    fn has_drifted(&self) -> bool {
        self.inner != self.outer
    }
}

impl ScaledClock {
    /// It keeps pace from time 0, so that it shows the outer time at its first poll.
    const NEW: Self = Self {
        outer: 0,
        inner: 0,
        fraction: 0,
        scale: 1.0,
        rate: ONE,
        deadline: NEVER,
        sweeps: None,
    };

    #[inline]
    fn poll<F: Future>(&mut self, body: ClockedBody<'_, '_, F>) -> Poll<F::Output> {
        // When a foreign combinator is polled again, it skips the waits that have already asked.
        let stands =
            self.sweeps.is_some() && self.sweeps == step::sweeps() && self.deadline > self.inner;
        let mut time = self.inner.min(self.deadline);
        // Above a scale of 1, one outer nanosecond can step over deadlines. They are visited first.
        let (result, deadline) = match time < self.inner && step::may_end() {
            true => body.catch_up(&mut time, self.inner),
            false => body.poll_at(time),
        };
        self.deadline = if stands { deadline.min(self.deadline) } else { deadline };
        self.sweeps = step::sweeps();
        step::ask(Asks::deadline(self.outer_deadline()));
        result
    }

    #[inline]
    fn advance_to(&mut self, now: Nanos) {
        let elapsed = now.saturating_sub(std::mem::replace(&mut self.outer, now));
        let scaled = u128::from(elapsed) * u128::from(self.rate) + u128::from(self.fraction);
        self.fraction = scaled as u64 % ONE;
        self.inner = advance(self.inner, narrow(scaled >> FRACTION_BITS));
    }

    /// The earliest outer time at which the inner clock has reached the deadline.
    #[inline]
    fn outer_deadline(&self) -> Nanos {
        if self.deadline == NEVER || self.rate == 0 {
            return NEVER;
        }
        let whole = u128::from(self.deadline.saturating_sub(self.inner)) << FRACTION_BITS;
        let left = whole.saturating_sub(self.fraction.into());
        self.outer.saturating_add(narrow(left.div_ceil(self.rate.into())))
    }
}

#[inline]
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
        let site = &*this.site;
        this.clock.begin_poll(Kind::TimeScale, site);
        this.look.around(context, |look, context| {
            let drive = |clock: &mut ScaledClock, body: ClockedBody<'_, '_, F>| {
                clock.advance_to(step::now());
                clock.scale = look.see(site, clock.scale, || this.scope.watch(site, &*this.scale));
                clock.rate = rate(clock.scale, site);
                body.scaled(clock.scale, |body| clock.poll(body))
            };
            poll_then_drop(this.body, site, |body| this.clock.poll(body, site, context, drive))
        })
    }
}
