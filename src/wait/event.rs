//! Waits for events.

use std::borrow::Borrow;
use std::pin::Pin;
use std::task::{Context, Poll};

use crate::cx::Cx;
use crate::endless::{Endless, Never};
use crate::node::Listener;
use crate::opaque::opaque_debug;
use crate::state::Kind;

impl<E: ?Sized, W: ?Sized> Cx<E, W> {
    /// Ends with the value that `pick` finds in a later event.
    ///
    /// It never sees the event during which it began. [`get`](Self::get) works inside `pick`.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::prelude::*;
    /// let mut digit = Behavior::<char, (), _>::new(|cx| cx.wait(|c| c.to_digit(10)));
    /// assert_eq!(digit.feed(&'x', &mut ()), Status::Running);
    /// assert_eq!(digit.feed(&'4', &mut ()), Status::Done(4));
    /// ```
    #[inline]
    #[track_caller]
    pub fn wait<T, F: Fn(&E) -> Option<T>>(self, pick: F) -> Wait<E, W, F> {
        Wait { listener: Listener::new(self.scope), pick }
    }

    /// Ends at the next event that equals `event`.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::prelude::*;
    /// let mut quit = Behavior::<str>::new(|cx| cx.event("quit"));
    /// assert_eq!(quit.feed("help", &mut ()), Status::Running);
    /// assert_eq!(quit.feed("quit", &mut ()), Status::Done(()));
    /// ```
    #[inline]
    #[track_caller]
    pub fn event<B: Borrow<E>>(self, event: B) -> Event<E, W, B>
    where
        E: PartialEq,
    {
        Event { listener: Listener::new(self.scope), event }
    }

    /// Ends at the next event that equals `event` and comes while `allowed` holds.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::prelude::*;
    /// let mut shot = Behavior::<str, u32>::new(|cx| cx.event_if("fire", |ammo| *ammo > 0));
    /// assert_eq!(shot.feed("fire", &mut 0), Status::Running);
    /// assert_eq!(shot.feed("fire", &mut 6), Status::Done(()));
    /// ```
    #[inline]
    #[track_caller]
    pub fn event_if<B: Borrow<E>, F: Fn(&W) -> bool>(
        self,
        event: B,
        allowed: F,
    ) -> EventIf<E, W, B, F>
    where
        E: PartialEq,
    {
        EventIf { listener: Listener::new(self.scope), event, allowed }
    }

    /// Calls `react` for every later event, and never ends.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::prelude::*;
    /// let mut line = Behavior::<char, String>::new(|cx| {
    ///     first((cx.event('\n'), cx.each(|c, text| text.push(*c))))
    /// });
    /// let mut text = String::new();
    /// for c in "hi\nthere".chars() {
    ///     line.feed(&c, &mut text);
    /// }
    /// assert_eq!(text, "hi");
    /// ```
    #[inline]
    #[track_caller]
    pub fn each<F: Fn(&E, &mut W)>(self, react: F) -> Endless<Each<E, W, F>> {
        Endless(Each { listener: Listener::new(self.scope), react })
    }
}

/// The future of [`Cx::wait`].
#[must_use = "this does nothing unless it is awaited"]
pub struct Wait<E: ?Sized, W: ?Sized, F> {
    listener: Listener<E, W>,
    pick: F,
}

opaque_debug!(Wait<E: ?Sized, W: ?Sized, F>);

impl<E: ?Sized, W: ?Sized, F> Unpin for Wait<E, W, F> {}

impl<E: ?Sized + 'static, W: ?Sized + 'static, T, F: Fn(&E) -> Option<T>> Future for Wait<E, W, F> {
    type Output = T;

    #[inline(always)]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<T> {
        let Self { listener, pick } = self.get_mut();
        listener.poll::<F, _>(Kind::Wait, context, &*pick, None::<fn(&W) -> bool>)
    }
}

/// The future of [`Cx::event`].
#[must_use = "this does nothing unless it is awaited"]
pub struct Event<E: ?Sized, W: ?Sized, B> {
    listener: Listener<E, W>,
    event: B,
}

opaque_debug!(Event<E: ?Sized, W: ?Sized, B>);

impl<E: ?Sized, W: ?Sized, B> Unpin for Event<E, W, B> {}

impl<E: ?Sized + PartialEq + 'static, W: ?Sized + 'static, B: Borrow<E>> Future for Event<E, W, B> {
    type Output = ();

    #[inline(always)]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        let Self { listener, event } = self.get_mut();
        let pick = |fed: &E| (fed == (*event).borrow()).then_some(());
        listener.poll::<(), _>(Kind::Event, context, pick, None::<fn(&W) -> bool>)
    }
}

/// The future of [`Cx::event_if`].
#[must_use = "this does nothing unless it is awaited"]
pub struct EventIf<E: ?Sized, W: ?Sized, B, F> {
    listener: Listener<E, W>,
    event: B,
    allowed: F,
}

opaque_debug!(EventIf<E: ?Sized, W: ?Sized, B, F>);

impl<E: ?Sized, W: ?Sized, B, F> Unpin for EventIf<E, W, B, F> {}

impl<E: ?Sized + PartialEq + 'static, W: ?Sized + 'static, B: Borrow<E>, F: Fn(&W) -> bool> Future
    for EventIf<E, W, B, F>
{
    type Output = ();

    #[inline(always)]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        let Self { listener, event, allowed } = self.get_mut();
        let pick = |fed: &E| (fed == (*event).borrow()).then_some(());
        listener.poll::<F, _>(Kind::EventIf, context, pick, Some(&*allowed))
    }
}

/// The future inside [`Cx::each`].
#[must_use = "this does nothing unless it is awaited"]
pub struct Each<E: ?Sized, W: ?Sized, F> {
    listener: Listener<E, W>,
    react: F,
}

opaque_debug!(Each<E: ?Sized, W: ?Sized, F>);

impl<E: ?Sized, W: ?Sized, F> Unpin for Each<E, W, F> {}

impl<E: ?Sized + 'static, W: ?Sized + 'static, F: Fn(&E, &mut W)> Future for Each<E, W, F> {
    type Output = Never;

    #[inline(always)]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Never> {
        let Self { listener, react } = self.get_mut();
        listener.poll_each(context, react)
    }
}
