//! Conditions that are looked at on a beat.

use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use pin_project_lite::pin_project;

use crate::cx::Cx;
use crate::node::{Remembered, poll_then_drop, stay_reachable};
use crate::opaque::opaque_debug;
use crate::raw::Scope;
use crate::state::{Alerts, Asks, Kind, Mode, Nanos, Site, nanos};
use crate::step;

impl<E: ?Sized, W: ?Sized> Cx<E, W> {
    /// Runs `body`, and has its conditions looked at only once in each `period`, counted from now. In
    /// between they cost nothing, and no write is noticed, not even the body's own.
    ///
    /// A condition is also looked at when it begins and when it is resumed. Inside another `look_every` or a
    /// [`look_on`](Self::look_on), it is looked at when either says so. A period of zero gives the usual looks.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors::prelude::*, std::time::Duration};
    /// let ms = Duration::from_millis;
    /// let mut guard = Behavior::<(), bool>::new(move |cx| cx.look_every(ms(500), cx.until(|seen| *seen)));
    /// guard.start(&mut false);
    /// assert!(!guard.needs().conditions());
    /// assert_eq!(guard.tick(ms(499), &mut true), Status::Running);
    /// assert_eq!(guard.tick(ms(1), &mut true), Status::Done(()));
    /// ```
    #[doc(alias("throttle", "service", "interval"))]
    #[inline]
    #[track_caller]
    pub fn look_every<F: IntoFuture>(
        self,
        period: Duration,
        body: F,
    ) -> LookEvery<E, W, F::IntoFuture> {
        let beat = Beat {
            period: nanos(period),
            next: 0,
            last_pass: 0,
            remembered: Remembered::default(),
        };
        LookEvery {
            body: Some(body.into_future()),
            scope: self.scope,
            site: Location::caller(),
            beat,
        }
    }
}

pin_project! {
    /// The future of [`Cx::look_every`].
    #[must_use = "this does nothing unless it is awaited"]
    pub struct LookEvery<E: ?Sized, W: ?Sized, F> {
        #[pin]
        body: Option<F>,
        scope: Scope<E, W>,
        site: Site,
        beat: Beat,
    }
}

opaque_debug!(LookEvery<E: ?Sized, W: ?Sized, F>);

struct Beat {
    period: Nanos,
    /// Zero before the first poll.
    next: Nanos,
    /// The one in which it last fell.
    last_pass: u64,
    remembered: Remembered,
}

impl Beat {
    /// Without conditions any earlier beat will do, and snapshots then do not depend on idle polls.
    #[inline]
    fn keep(&self) {
        self.remembered.keep(|| [self.next]);
    }

    /// Whether it falls in this poll.
    #[inline]
    fn falls(&mut self, site: Site) -> bool {
        if let Some([next]) = self.remembered.recall(Kind::LookEvery, site) {
            self.next = next;
            return false;
        }
        let now = step::now();
        if now < self.next {
            // A foreign combinator may take several polls to reach all its waits.
            return step::has_alert(Alerts::FOREIGN) && self.last_pass == step::pass_number();
        }
        let is_first_poll = self.next == 0;
        let late =
            if is_first_poll || now == self.next { 0 } else { (now - self.next) % self.period };
        (self.next, self.last_pass) =
            ((now - late).saturating_add(self.period), step::pass_number());
        if is_first_poll {
            self.keep();
        }
        true
    }
}

impl<E: ?Sized, W: ?Sized, F: Future> Future for LookEvery<E, W, F> {
    type Output = F::Output;

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<F::Output> {
        let this = self.project();
        this.scope.check(this.site);
        let is_quiet = this.beat.period > 0;
        let mut flags = Mode::QUIET;
        flags.set(Mode::LOOKING, is_quiet && this.beat.falls(this.site));
        let poll = || poll_then_drop(this.body, this.site, |body| body.poll(context));
        let set = if is_quiet { flags } else { Mode::empty() };
        let (result, has_conditions) = step::noting_signals(|| step::with_flags(flags, set, poll));
        if result.is_pending() && has_conditions && is_quiet {
            step::ask(Asks::deadline(this.beat.next));
            this.beat.keep();
            stay_reachable(context);
        }
        result
    }
}
