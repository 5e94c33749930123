//! The combinators that read best after their body.

use std::borrow::Cow;

use super::{InterruptedBy, Meanwhile, Named, Unless};
use crate::dropped::will_drop;

/// Combinators on every future and endless value.
///
/// Each wraps all that is written before it, so the last one has the highest priority.
///
/// # Examples
///
/// ```
/// # use behaviors::prelude::*;
/// async fn life(cx: Cx<str, i32>) {
///     cx.event("goal")
///         .named("playing")
///         .interrupted_by(|| cx.event("pause"), |()| cx.event("resume"))
///         .meanwhile(cx.each(|event, health| *health -= i32::from(event == "hit")))
///         .unless(cx.until(|health| *health == 0))
///         .await;
/// }
/// assert_eq!(Behavior::new(life).feed("hit", &mut 1), Status::Done(()));
/// ```
pub trait BehaviorExt: IntoFuture + Sized {
    /// Ends with `Some` value of the body, or with `None` if `stop` ends; on a tie, `stop` wins.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::prelude::*;
    /// let mut key = Behavior::<char, (), _>::new(|cx| cx.wait(|c| Some(*c)).unless(cx.event('q')));
    /// assert_eq!(key.feed(&'q', &mut ()), Status::Done(None));
    /// ```
    ///
    /// # Cancellation
    ///
    /// The loser is dropped before this returns. If `stop` ends at once, the body never begins.
    #[doc(alias("take_until", "cancel_if", "CancelIf"))]
    #[inline]
    #[track_caller]
    fn unless<S: IntoFuture>(self, stop: S) -> Unless<Self::IntoFuture, S::IntoFuture> {
        will_drop::<S::Output>();
        Unless::new(self.into_future(), stop.into_future())
    }

    /// Runs `side` for as long as the body does, and ends with the body's value. The body is
    /// polled first, and goes on if `side` ends.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::prelude::*;
    /// let mut line = Behavior::<char, u32>::new(|cx| {
    ///     cx.event('\n').meanwhile(cx.each(|_, length| *length += 1))
    /// });
    /// let mut length = 0;
    /// line.feed(&'a', &mut length);
    /// assert_eq!(line.feed(&'\n', &mut length), Status::Done(()));
    /// assert_eq!(length, 1);
    /// ```
    ///
    /// # Cancellation
    ///
    /// `side` is dropped before this returns, and does not see the event that ended the body.
    #[inline]
    #[track_caller]
    fn meanwhile<S: IntoFuture>(self, side: S) -> Meanwhile<Self::IntoFuture, S::IntoFuture> {
        will_drop::<S::Output>();
        Meanwhile::new(self.into_future(), side.into_future())
    }

    /// Each time a `trigger` ends, freezes the body, runs `handler` on the trigger's value, and
    /// resumes the body. On a tie, the trigger wins.
    ///
    /// A frozen body gets no events and no time, and its [`during`](crate::Cx::during) states are
    /// unset. No trigger runs while the handler does. The body sees neither the event that froze it
    /// nor the one that resumed it. If the next trigger ends at once, the body stays frozen.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors::prelude::*, std::time::Duration};
    /// let second = Duration::from_secs(1);
    /// let mut spell = Behavior::<str>::new(move |cx| {
    ///     cx.sleep(3 * second).interrupted_by(move || cx.event("stun"), move |()| cx.sleep(second))
    /// });
    /// spell.feed("stun", &mut ());
    /// assert_eq!(spell.tick(3 * second, &mut ()), Status::Running);
    /// assert_eq!(spell.tick(second, &mut ()), Status::Done(()));
    /// ```
    ///
    /// # Cancellation
    ///
    /// The body is dropped first, then the trigger or the handler.
    #[doc(alias("push_down", "preempt"))]
    #[inline]
    #[track_caller]
    fn interrupted_by<MT, T, MH, H>(
        self,
        trigger: MT,
        handler: MH,
    ) -> InterruptedBy<Self::IntoFuture, Self::Output, MT, T::IntoFuture, MH, H::IntoFuture>
    where
        MT: Fn() -> T,
        T: IntoFuture,
        MH: Fn(T::Output) -> H,
        H: IntoFuture,
    {
        will_drop::<H::Output>();
        InterruptedBy::new(self.into_future(), trigger, handler)
    }

    /// Gives the body a name, which trees, traces and faults show. It changes nothing else.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::prelude::*;
    /// let mut door = Behavior::<str>::new(|cx| cx.event("open").named("shut"));
    /// door.inspect(0);
    /// door.start(&mut ());
    /// assert_eq!(door.tree().unwrap().states(), ["shut"]);
    /// ```
    #[inline]
    #[track_caller]
    fn named(self, name: impl Into<Cow<'static, str>>) -> Named<Self::IntoFuture> {
        Named::new(self.into_future(), name.into())
    }
}

impl<F: IntoFuture> BehaviorExt for F {}
