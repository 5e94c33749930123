//! A body that needs a token.

use std::panic::Location;
use std::pin::Pin;
use std::sync::atomic::Ordering;
use std::task::{Context, Poll};

use pin_project_lite::pin_project;

use super::tokens::{Ticket, Tokens};
use crate::cx::Cx;
use crate::node::{Obstacle, Pausable, Tracked, is_saving, pend, poll_then_drop, stay_reachable};
use crate::opaque::opaque_debug;
use crate::raw::Scope;
use crate::state::{Asks, Kind, Mode, Site, misuse};
use crate::step;

impl<E: ?Sized, W: ?Sized> Cx<E, W> {
    /// Waits for one of `tokens`, first come first served, and holds it for as long as `body` runs.
    ///
    /// On a stage, a token passes to the next in the queue at the instant it is given up, so how time
    /// is cut into ticks changes nothing. Between behaviors that are hosted one by one, it passes at the
    /// waiter's next host call.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors::{actor::Tokens, prelude::*}, std::time::Duration};
    /// struct Workshop { benches: Tokens, chairs: u32 }
    ///
    /// async fn make_a_chair(cx: Cx<(), Workshop>) {
    ///     cx.holding(|shop| &mut shop.benches, cx.sleep(Duration::from_secs(1))).await;
    ///     cx.with(|shop| shop.chairs += 1);
    /// }
    ///
    /// let mut stage = Stage::new();
    /// (0..10).for_each(|_| _ = stage.spawn(make_a_chair));
    /// let mut shop = Workshop { benches: Tokens::new(2), chairs: 0 };
    /// stage.tick(Duration::from_secs(3), &mut shop);
    /// assert_eq!(shop.chairs, 6);
    /// ```
    ///
    /// # Cancellation
    ///
    /// Any exit and a freeze give up the token, or the place in the queue. A body that is resumed stays
    /// frozen until it has been through the queue again.
    ///
    /// # Panics
    ///
    /// If tokens are passed around a million times in one instant.
    #[doc(alias("acquire", "semaphore"))]
    #[inline]
    #[track_caller]
    pub fn holding<L, F>(self, tokens: L, body: F) -> Holding<E, W, L, F::IntoFuture>
    where
        L: Fn(&mut W) -> &mut Tokens,
        F: IntoFuture,
    {
        let place = Place {
            scope: self.scope,
            site: Location::caller(),
            ticket: None,
            has_token: false,
            obstacle: Obstacle::default(),
            tracked: Tracked::default(),
            tokens,
        };
        Holding { body: Some(Pausable::new(body.into_future())), place }
    }
}

pin_project! {
    /// The future of [`Cx::holding`].
    #[must_use = "this does nothing unless it is awaited"]
    pub struct Holding<E: ?Sized, W: ?Sized, L, F>
    where
        L: Fn(&mut W) -> &mut Tokens,
    {
        // Fields drop in order, which exits the body before the token is passed on.
        #[pin]
        body: Option<Pausable<F>>,
        place: Place<E, W, L>,
    }
}

opaque_debug!(Holding<E: ?Sized, W: ?Sized, L, F> where L: Fn(&mut W) -> &mut Tokens);

impl<E: ?Sized, W: ?Sized, L: Fn(&mut W) -> &mut Tokens, F: Future> Future for Holding<E, W, L, F> {
    type Output = F::Output;

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<F::Output> {
        let this = self.project();
        let (site, place) = (this.place.site, this.place);
        let result = poll_then_drop(this.body, &site, |mut body| {
            body.as_mut().begin_poll(Kind::Holding, site);
            if body.is_unstarted() && !place.has_token() {
                return Poll::Pending;
            }
            let must_stop = |is_still| {
                if is_saving() { is_still } else { step::is_freezing() || !place.has_token() }
            };
            body.poll_unless(must_stop, site, context)
        });
        if result.is_pending() && is_saving() {
            place.leave_in_copy();
        } else if result.is_ready() || step::is_freezing() {
            place.leave();
        }
        place.obstacle.set(place.ticket.is_some(), site, "a token is held or waited for");
        if result.is_pending() && !place.has_token {
            place.ticket.into_iter().for_each(|ticket| step::note_key(ticket.key()));
            let is_staged = step::mode().contains(Mode::STAGED);
            pend(
                Kind::Holding,
                &site,
                if is_staged { Asks::SIGNALS } else { Asks::LOOKS },
                context,
            );
        } else if result.is_pending() {
            stay_reachable(context);
        }
        result
    }
}

struct Place<E: ?Sized, W: ?Sized, L: Fn(&mut W) -> &mut Tokens> {
    scope: Scope<E, W>,
    site: Site,
    ticket: Option<Ticket>,
    has_token: bool,
    obstacle: Obstacle,
    tracked: Tracked,
    tokens: L,
}

impl<E: ?Sized, W: ?Sized, L: Fn(&mut W) -> &mut Tokens> Place<E, W, L> {
    /// Joins the queue if need be.
    #[inline]
    fn has_token(&mut self) -> bool {
        self.has_token || self.take()
    }

    fn take(&mut self) -> bool {
        if !self.scope.check(&self.site) || !step::may_end() {
            return false;
        }
        let was_queued = self.ticket.is_some();
        let take = |world: &mut W| (self.tokens)(world).take(&mut self.ticket, step::stage_bell);
        // Asking whether its turn has come changes nothing that a condition could see.
        self.has_token = match was_queued {
            true => self.scope.write_unnoted(self.site, take),
            false => self.scope.write(self.site, take),
        };
        if !was_queued {
            self.tracked.set(true, self.site);
        }
        let has_run_away = || step::with_board(|it, _| it.has_run_away.load(Ordering::Relaxed));
        if self.has_token && was_queued && has_run_away() == Some(true) {
            misuse::runaway(self.site);
        }
        self.has_token
    }

    fn leave(&mut self) {
        self.has_token = false;
        if let Some(ticket) = self.ticket.take() {
            self.tracked.set(false, self.site);
            self.scope.hook(self.site, |world| (self.tokens)(world).leave(ticket));
        }
    }

    fn leave_in_copy(&mut self) {
        if let Some(ticket) = self.ticket {
            self.scope.undo_in_copy((&mut self.tracked, self.site), |world| {
                (self.tokens)(world).leave(ticket)
            });
        }
    }
}

impl<E: ?Sized, W: ?Sized, L: Fn(&mut W) -> &mut Tokens> Drop for Place<E, W, L> {
    #[inline]
    fn drop(&mut self) {
        if self.ticket.is_some() {
            step::exit(self.scope, || self.leave());
        }
    }
}
