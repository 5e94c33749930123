//! How behaviors, and other threads, ask things of a stage.

use std::borrow::Borrow;
use std::hash::Hash;
use std::panic::Location;
use std::sync::{Arc, Weak};

use super::drop_output::task;
use super::kind::{Local, Sendable, StageKind};
use super::queue::{Audience, Queue};
use crate::actor::Reply;
use crate::cx::Cx;
use crate::docs::example;
use crate::opaque::opaque_debug;
use crate::raw::{self, Scope};
use crate::state::{BehaviorId, Key, Mode, Site};
use crate::{journal, keeper, step};

/// Lets behaviors spawn, cancel and post on a [`Stage`](crate::Stage).
///
/// Requests are queued. They are carried out in order, each completely before the next, once the
/// step that made them is over and before the host call returns. A post first lets the event, frame
/// or deadline in progress reach everyone, so that no event overtakes another. Requests from outside
/// a host call, or from another thread, wake the host and are carried out at the start of its next
/// call. Requests to a stage that is gone do nothing.
///
/// # Examples
///
/// ```
/// # use behaviors::prelude::*;
/// let mut stage = Stage::<str, u32>::new();
/// let handle = stage.handle();
/// stage.spawn(move |cx| async move {
///     cx.event("intruder").await;
///     handle.spawn(|cx| cx.each(|_, alarms_heard| *alarms_heard += 1));
///     handle.post("alarm");
/// });
/// let mut alarms_heard = 0;
/// stage.feed("intruder", &mut alarms_heard);
/// assert_eq!(alarms_heard, 1);
/// ```
///
/// # Panics
///
/// When spawns and posts have caused one another a million times in one instant, the next one panics
/// in the behavior that makes it. That becomes a [`Fault`](crate::Fault), and ends the chain. A
/// posted broadcast counts once more for every 64 steps that it causes. Requests that are made side
/// by side are no chain: each may lead to eight before any is counted.
pub struct StageHandle<E: ?Sized + 'static, W: ?Sized + 'static = ()> {
    pub(super) queue: Weak<Queue<Local<E, W>>>,
}

/// The [`StageHandle`] of a [`SendStage`](crate::SendStage). It is `Send` and `Sync`, and takes
/// only behaviors and events that are `Send`.
///
/// # Examples
///
/// ```
/// # use behaviors::prelude::*;
/// let mut stage = SendStage::<str>::new();
/// stage.spawn(|cx| cx.event("loaded"));
/// let handle = stage.handle();
/// std::thread::spawn(move || handle.post("loaded")).join().unwrap();
/// stage.start(&mut ());
/// assert!(stage.is_empty());
/// ```
pub struct SendStageHandle<E: ?Sized + 'static, W: ?Sized + 'static = ()> {
    pub(super) queue: Weak<Queue<Sendable<E, W>>>,
}

/// A restore repeats no effect, so a behavior that is being replayed reaches only the stages that it
/// has made itself. Nor does a save have any.
pub(super) fn reach<K: StageKind>(queue: &Weak<Queue<K>>, site: Site) -> Option<Arc<Queue<K>>> {
    keeper::note_write(site);
    queue
        .upgrade()
        .filter(|_| !(keeper::is_saving() && raw::is_busy()))
        .filter(|queue| !journal::is_replaying() || queue.maker == raw::current_id())
}

macro_rules! requests {
    ($Handle:ident of $Stage:ident $(+ $Send:ident)?) => {
        impl<E: ?Sized, W: ?Sized> $Handle<E, W> {
            /// Adds a behavior, which starts when this request's turn comes. It does not see the
            /// event during which it was spawned, and it outlives its spawner.
            ///
            #[doc = example!($Stage as Stage)]
            /// let mut stage = Stage::<(), u32>::new();
            /// let handle = stage.handle();
            /// stage.spawn(move |_| async move {
            ///     handle.spawn(|cx| async move { cx.with(|sparks| *sparks += 1) });
            /// });
            /// let mut sparks = 0;
            /// stage.start(&mut sparks);
            /// assert_eq!(sparks, 1);
            /// ```
            #[track_caller]
            pub fn spawn<F>(&self, make: impl FnOnce(Cx<E, W>) -> F $(+ $Send)? + 'static) -> BehaviorId
            where
                F: IntoFuture<IntoFuture: $($Send +)? 'static> + 'static,
            {
                match reach(&self.queue, Location::caller()) {
                    Some(queue) => queue.spawn(Box::pin(task(make)), drop),
                    None => Scope::<E, W>::fresh().id(),
                }
            }

            /// Cancels a behavior and runs its exit actions. One that cancels itself runs on to its
            /// next wait, and from then on no wait in any of its branches ends.
            ///
            #[doc = example!($Stage as Stage)]
            /// let mut stage = Stage::<()>::new();
            /// let handle = stage.handle();
            /// stage.spawn(move |cx| async move {
            ///     handle.cancel(cx.id());
            ///     never().await
            /// });
            /// stage.start(&mut ());
            /// assert!(stage.is_empty());
            /// ```
            #[track_caller]
            pub fn cancel(&self, id: BehaviorId) {
                if let Some(queue) = reach(&self.queue, Location::caller()) {
                    queue.cancel(id);
                }
            }

            /// Feeds `event` to every behavior of the stage, the one that posts it included.
            ///
            #[doc = example!($Stage as Stage)]
            /// let mut stage = Stage::<str>::new();
            /// let handle = stage.handle();
            /// stage.spawn(|cx| cx.event("alarm"));
            /// stage.spawn(move |_| async move { handle.post("alarm") });
            /// stage.start(&mut ());
            /// assert!(stage.is_empty());
            /// ```
            #[doc(alias("broadcast", "emit"))]
            #[track_caller]
            pub fn post(&self, event: impl Borrow<E> $(+ $Send)? + 'static) {
                if let Some(queue) = reach(&self.queue, Location::caller()) {
                    queue.post(Audience::Everyone, event, |events| events, Location::caller());
                }
            }

            /// Feeds `event` to one behavior.
            ///
            #[doc = example!($Stage as Stage)]
            /// let mut stage = Stage::<str>::new();
            /// let [told, other] = [(); 2].map(|()| stage.spawn(|cx| cx.event("go")));
            /// stage.handle().send(told, "go");
            /// stage.start(&mut ());
            /// assert!(!stage.contains(told) && stage.contains(other));
            /// ```
            #[track_caller]
            pub fn send(&self, id: BehaviorId, event: impl Borrow<E> $(+ $Send)? + 'static) {
                if let Some(queue) = reach(&self.queue, Location::caller()) {
                    queue.post(Audience::One(id), event, |events| events, Location::caller());
                }
            }

            /// Sends one behavior the event that `question` makes of a [`Reply`], and waits for the answer.
            /// Like any future, it does nothing until it is awaited. It ends with `None` as soon as nobody can answer any more: nobody took
            /// the reply from the event, or the one who did has ended, was cancelled or has panicked.
            ///
            #[doc = example!($Stage as Stage)]
            /// use behaviors::actor::Reply;
            ///
            /// struct Price(Reply<u32>);
            ///
            /// let mut stage = Stage::<Price, Option<u32>>::new();
            /// let shop = stage.spawn(|cx| cx.each(|Price(reply), _| reply.send(12)));
            /// let handle = stage.handle();
            /// stage.spawn(move |cx| async move {
            ///     let price = handle.ask(shop, Price).await;
            ///     cx.with(|known| *known = price);
            /// });
            /// let mut known = None;
            /// stage.start(&mut known);
            /// assert_eq!(known, Some(12));
            /// ```
            #[doc(alias("call", "request"))]
            #[track_caller]
            pub fn ask<T: 'static, B, Q>(&self, id: BehaviorId, question: Q) -> impl Future<Output = Option<T>> + use<E, W, T, B, Q>
            where
                B: Borrow<E> $(+ $Send)? + 'static,
                Q: FnOnce(Reply<T>) -> B,
            {
                let (stage, site, (reply, answer)) = (self.queue.clone(), Location::caller(), Reply::pair());
                async move {
                    let event = question(reply);
                    // A load should ask again until there is an answer, so only then is it a repeat.
                    match step::with_flags(Mode::TRACED, Mode::empty(), || reach(&stage, site)) {
                        Some(queue) => queue.post(Audience::One(id), event, |events| events, site),
                        None => drop(event),
                    }
                    let answer = answer.await;
                    keeper::note_write(site);
                    answer
                }
            }

            /// Feeds `event` to the bodies of each [`listen_on`](Cx::listen_on) with this key.
            ///
            #[doc = example!($Stage as Stage)]
            /// let mut stage = Stage::<str>::new();
            /// let [near, far] = [1, 2].map(|room| stage.spawn(move |cx| cx.listen_on(room, cx.event("bang"))));
            /// stage.handle().post_on(1, "bang");
            /// stage.start(&mut ());
            /// assert!(!stage.contains(near) && stage.contains(far));
            /// ```
            #[track_caller]
            pub fn post_on(&self, key: impl Hash + 'static, event: impl Borrow<E> $(+ $Send)? + 'static) {
                if let Some(queue) = reach(&self.queue, Location::caller()) {
                    queue.post(Audience::Listeners(Key::for_events(key)), event, |events| events, Location::caller());
                }
            }

            /// Has the conditions in each [`look_on`](Cx::look_on) with this key looked at. It takes its
            /// turn as a post does.
            ///
            #[doc = example!($Stage as Stage)]
            /// let mut stage = Stage::<(), bool>::new();
            /// let handle = stage.handle();
            /// stage.spawn(|cx| cx.look_on("gate", cx.until(|is_open| *is_open)));
            /// stage.spawn(move |cx| async move {
            ///     cx.with(|is_open| *is_open = true);
            ///     handle.touch("gate");
            /// });
            /// stage.start(&mut false);
            /// assert!(stage.is_empty());
            /// ```
            #[doc(alias = "notify")]
            #[track_caller]
            pub fn touch(&self, key: impl Hash + 'static) {
                // A touch that a load makes again does no harm.
                if let Some(queue) = step::with_flags(Mode::TRACED, Mode::empty(), || reach(&self.queue, Location::caller())) {
                    queue.touch(Key::for_looks(key));
                }
            }
        }

        impl<E: ?Sized, W: ?Sized> Clone for $Handle<E, W> {
            fn clone(&self) -> Self {
                Self { queue: self.queue.clone() }
            }
        }

        opaque_debug!($Handle<E: ?Sized, W: ?Sized>);
    };
}

requests!(StageHandle of Stage);
requests!(SendStageHandle of SendStage + Send);
