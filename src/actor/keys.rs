//! Conditions and events that a stage delivers by key.

use std::hash::Hash;
use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll};

use pin_project_lite::pin_project;

use crate::cx::Cx;
use crate::node::poll_then_drop;
use crate::opaque::opaque_debug;
use crate::state::{BehaviorId, Key, Mode, Site, lock};
use crate::step;

impl<E: ?Sized, W: ?Sized> Cx<E, W> {
    /// Runs `body`, and has its conditions looked at only when `key` is touched, on the
    /// [stage](crate::Stage::touch) or through its [handle](crate::StageHandle::touch). In between they cost
    /// nothing, and no write is noticed, not even the body's own.
    /// [`missed_touches`](crate::Stage::missed_touches) finds the touch that you forgot.
    ///
    /// A condition is also looked at when it begins and when it is resumed. Inside another `look_on` or a
    /// [`look_every`](Self::look_every), it is looked at when either says so. Off a stage nothing could
    /// touch it, so there this is just its body.
    ///
    /// Keys are the same if their types and their 62-bit hashes are. All integers count as one type, and so
    /// do `&str` and `String`.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::prelude::*;
    /// let mut stage = Stage::<(), Vec<bool>>::new();
    /// for room in 0..1_000 {
    ///     stage.spawn(move |cx| cx.look_on(room, cx.until(move |is_burning| is_burning[room])));
    /// }
    /// let mut is_burning = vec![false; 1_000];
    /// stage.start(&mut is_burning);
    /// is_burning[7] = true;
    /// stage.touch(7);
    /// stage.start(&mut is_burning);
    /// assert_eq!(stage.len(), 999);
    /// ```
    #[doc(alias("observe", "subscribe"))]
    #[inline]
    #[track_caller]
    pub fn look_on<F: IntoFuture>(
        self,
        key: impl Hash + 'static,
        body: F,
    ) -> LookOn<F::IntoFuture> {
        LookOn { keyed: Keyed::new(Key::for_looks(key), body.into_future()) }
    }

    /// Runs `body`, which beside all usual events also hears those for `key`, from a stage's
    /// [`feed_on`](crate::Stage::feed_on) or a handle's [`post_on`](crate::StageHandle::post_on).
    ///
    /// Keys compare as in [`look_on`](Self::look_on). Nest it to listen on several.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::prelude::*;
    /// let mut stage = Stage::<str>::new();
    /// stage.spawn(|cx| cx.listen_on("cellar", cx.event("bang")));
    /// stage.feed_on("attic", "bang", &mut ());
    /// assert_eq!(stage.len(), 1);
    /// stage.feed_on("cellar", "bang", &mut ());
    /// assert!(stage.is_empty());
    /// ```
    #[doc(alias("topic", "channel"))]
    #[inline]
    #[track_caller]
    pub fn listen_on<F: IntoFuture>(
        self,
        key: impl Hash + 'static,
        body: F,
    ) -> ListenOn<F::IntoFuture> {
        ListenOn { keyed: Keyed::new(Key::for_events(key), body.into_future()) }
    }
}

pin_project! {
    /// The future of [`Cx::look_on`].
    #[must_use = "this does nothing unless it is awaited"]
    pub struct LookOn<F> {
        #[pin]
        keyed: Keyed<F>,
    }
}

opaque_debug!(LookOn<F>);

impl<F: Future> Future for LookOn<F> {
    type Output = F::Output;

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<F::Output> {
        let keyed = self.project().keyed;
        let flags = match signal(Mode::SIGNAL) {
            _ if !step::mode().contains(Mode::STAGED) => Mode::empty(),
            Some(key) if key == keyed.seat.key => Mode::QUIET | Mode::LOOKING,
            Some(Key::AUDIT) => Mode::QUIET | Mode::AUDITED,
            _ => Mode::QUIET,
        };
        step::with_flags(flags, flags, || keyed.poll(context))
    }
}

pin_project! {
    /// The future of [`Cx::listen_on`].
    #[must_use = "this does nothing unless it is awaited"]
    pub struct ListenOn<F> {
        #[pin]
        keyed: Keyed<F>,
    }
}

opaque_debug!(ListenOn<F>);

impl<F: Future> Future for ListenOn<F> {
    type Output = F::Output;

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<F::Output> {
        let keyed = self.project().keyed;
        step::showing_keyed(signal(Mode::KEYED) == Some(keyed.seat.key), || keyed.poll(context))
    }
}

/// The key that this pass is for, if it has such an `input`.
#[inline]
fn signal(input: Mode) -> Option<Key> {
    step::mode().contains(input).then(|| step::with_board(|board, _| board.signal()))?
}

pin_project! {
    /// A body whose behavior is listed under a key while it runs.
    struct Keyed<F> {
        #[pin]
        body: Option<F>,
        seat: Seat,
        site: Site,
    }
}

impl<F: Future> Keyed<F> {
    #[track_caller]
    fn new(key: Key, body: F) -> Self {
        Self { body: Some(body), seat: Seat { key, taken_by: None }, site: Location::caller() }
    }

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<F::Output> {
        let this = self.project();
        step::note_key(this.seat.key);
        let result = poll_then_drop(this.body, this.site, |body| body.poll(context));
        match result {
            Poll::Pending if this.seat.taken_by.is_none() => this.seat.take(),
            Poll::Pending => {}
            Poll::Ready(_) => this.seat.leave(),
        }
        result
    }
}

struct Seat {
    key: Key,
    taken_by: Option<BehaviorId>,
}

impl Seat {
    fn take(&mut self) {
        self.taken_by = step::with_board(|board, id| {
            lock(&board.listeners).add(self.key, id);
            id
        });
    }

    /// Outside its behavior's steps it is dropped only along with the stage.
    fn leave(&mut self) {
        if let Some(own) = self.taken_by.take() {
            step::with_board(|board, id| {
                (id == own).then(|| lock(&board.listeners).remove(self.key, id))
            });
        }
    }
}

impl Drop for Seat {
    #[inline]
    fn drop(&mut self) {
        self.leave();
    }
}
