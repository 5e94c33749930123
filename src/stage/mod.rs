//! Many behaviors with one world and one clock.

mod bitset;
mod cancel_alone;
mod chain;
mod drop_output;
mod engine;
mod fault;
mod handle;
mod kind;
mod queue;
#[cfg(feature = "save")]
mod resuming;
mod roster;
#[cfg(feature = "save")]
mod saving;
mod timers;
mod wakes;

use std::fmt;
use std::hash::Hash;
use std::panic::Location;
use std::sync::Arc;
use std::task::Waker;
use std::time::Duration;

use crate::cx::Cx;
use crate::docs::example;
use crate::inspect::{Trace, Tree};
use crate::state::{BehaviorId, Key, Needs};
pub use cancel_alone::cancel_alone;
use engine::Engine;
pub use fault::Fault;
pub use handle::{SendStageHandle, StageHandle};
use kind::{Local, Sendable};

/// Many behaviors that share events `E`, one world `W` and one clock.
///
/// Deadlines run in time order over all of them, and everything simultaneous runs in spawn order.
/// A sleeping behavior costs nothing on a tick. Behaviors spawn, cancel and post through a
/// [`StageHandle`]. One sees another's write to the world at its next look.
///
/// # Examples
///
/// ```
/// use behaviors::prelude::*;
/// use std::time::Duration;
///
/// let mut stage = Stage::<(), Vec<u64>>::new();
/// for fuse in [3, 1, 2] {
///     stage.spawn(move |cx| async move {
///         cx.sleep(Duration::from_secs(fuse)).await;
///         cx.with(|bangs| bangs.push(fuse));
///     });
/// }
/// let mut bangs = Vec::new();
/// stage.tick(Duration::from_secs(10), &mut bangs);
/// assert_eq!(bangs, [1, 2, 3]);
/// ```
///
/// # Panics
///
/// A panic inside a behavior does not reach the host, where panics unwind. It ends that behavior
/// and is kept for [`take_faults`](Self::take_faults).
///
/// # Cancellation
///
/// Dropping the stage runs destructors but no exit actions, which need the world. Call
/// [`clear`](Self::clear) first.
#[doc(alias("scheduler", "executor"))]
pub struct Stage<E: ?Sized + 'static, W: ?Sized + 'static = ()> {
    engine: Engine<Local<E, W>>,
}

/// A [`Stage`] that is `Send` and `Sync`. It asks only that its behaviors' futures be `Send`.
///
/// # Examples
///
/// ```
/// # use behaviors::prelude::*;
/// let mut stage = SendStage::<char>::new();
/// stage.spawn(|cx| cx.event('q'));
/// std::thread::scope(|threads| drop(threads.spawn(|| stage.feed(&'q', &mut ()))));
/// assert!(stage.is_empty());
/// ```
pub struct SendStage<E: ?Sized + 'static, W: ?Sized + 'static = ()> {
    engine: Engine<Sendable<E, W>>,
}

macro_rules! host_calls {
    ($Stage:ident with $Handle:ident $(+ $Send:ident)?) => {
        impl<E: ?Sized, W: ?Sized> $Stage<E, W> {
            /// Makes an empty stage, with its clock at zero.
            ///
            #[doc = example!($Stage as Stage)]
            /// assert!(Stage::<char>::new().is_empty());
            /// ```
            pub fn new() -> Self {
                Self { engine: Engine::new() }
            }

            /// Adds a behavior, which starts at the next host call, before that call's input. Its
            /// output is dropped.
            ///
            #[doc = example!($Stage as Stage)]
            /// let mut stage = Stage::<char>::new();
            /// let id = stage.spawn(|cx| cx.event('q'));
            /// assert!(stage.contains(id));
            /// ```
            pub fn spawn<F>(&mut self, make: impl FnOnce(Cx<E, W>) -> F $(+ $Send)? + 'static) -> BehaviorId
            where
                F: IntoFuture<IntoFuture: $($Send +)? 'static> + 'static,
            {
                self.engine.spawn(Box::pin(drop_output::task(make)))
            }

            /// Delivers no input: carries out queued requests, starts new behaviors, and lets the
            /// others look at their conditions and wakes. `feed` and `tick` do this first.
            ///
            #[doc = example!($Stage as Stage)]
            /// let mut stage = Stage::<(), bool>::new();
            /// stage.spawn(|cx| cx.until(|ready| *ready));
            /// stage.start(&mut true);
            /// assert!(stage.is_empty());
            /// ```
            pub fn start(&mut self, world: &mut W) {
                self.engine.host_call().engine.start(world);
            }

            /// Shows `event` to every behavior, in spawn order. It touches only those that wait for
            /// an event or a condition.
            ///
            #[doc = example!($Stage as Stage)]
            /// let mut stage = Stage::<char>::new();
            /// stage.spawn(|cx| cx.event('q'));
            /// stage.spawn(|cx| cx.event('q'));
            /// stage.feed(&'q', &mut ());
            /// assert!(stage.is_empty());
            /// ```
            #[doc(alias = "broadcast")]
            pub fn feed(&mut self, event: &E, world: &mut W) {
                self.engine.host_call().engine.feed(event, world);
            }

            /// Shows `event` to one behavior. No other is touched, unless it is new or woken.
            ///
            #[doc = example!($Stage as Stage)]
            /// let mut stage = Stage::<char>::new();
            /// let [told, other] = [(); 2].map(|()| stage.spawn(|cx| cx.event('q')));
            /// stage.send(told, &'q', &mut ());
            /// assert!(!stage.contains(told) && stage.contains(other));
            /// ```
            pub fn send(&mut self, id: BehaviorId, event: &E, world: &mut W) {
                self.engine.host_call().engine.send(id, event, world);
            }

            /// Shows `event` to the bodies of each [`listen_on`](Cx::listen_on) with this key, in spawn
            /// order. No other behavior is touched, unless it is new or woken.
            ///
            #[doc = example!($Stage as Stage)]
            /// let mut stage = Stage::<str>::new();
            /// let [near, far] = [1, 2].map(|room| stage.spawn(move |cx| cx.listen_on(room, cx.event("bang"))));
            /// stage.feed_on(1, "bang", &mut ());
            /// assert!(!stage.contains(near) && stage.contains(far));
            /// ```
            pub fn feed_on(&mut self, key: impl Hash + 'static, event: &E, world: &mut W) {
                self.engine.host_call().engine.feed_on(Key::for_events(key), event, world);
            }

            /// Has the conditions in each [`look_on`](Cx::look_on) with this key looked at, at the start
            /// of the next host call.
            ///
            #[doc = example!($Stage as Stage)]
            /// let mut stage = Stage::<(), bool>::new();
            /// stage.spawn(|cx| cx.look_on("gate", cx.until(|is_open| *is_open)));
            /// stage.start(&mut false);
            /// stage.start(&mut true);
            /// assert_eq!(stage.len(), 1);
            /// stage.touch("gate");
            /// stage.start(&mut true);
            /// assert!(stage.is_empty());
            /// ```
            #[doc(alias = "notify")]
            pub fn touch(&self, key: impl Hash + 'static) {
                self.engine.queue.touch(Key::for_looks(key));
            }

            /// Finds forgotten touches. It does what [`start`](Self::start) does, and then lists each
            /// condition inside a [`look_on`](Cx::look_on) that would move its behavior if it were
            /// looked at. None of them is moved. This visits them all, so call it in tests or debug builds.
            ///
            #[doc = example!($Stage as Stage)]
            /// let mut stage = Stage::<(), bool>::new();
            /// let guard = stage.spawn(|cx| cx.look_on("gate", cx.until(|is_open| *is_open)));
            /// assert!(stage.missed_touches(&mut false).is_empty());
            /// let (id, condition) = stage.missed_touches(&mut true)[0];
            /// assert_eq!((id, condition.line()), (guard, line!() - 3));
            /// ```
            pub fn missed_touches(&mut self, world: &mut W) -> Vec<(BehaviorId, &'static Location<'static>)> {
                self.engine.host_call().engine.audit(world)
            }

            /// Lets time pass: visits each deadline within `elapsed` in time order, then delivers
            /// one frame.
            ///
            #[doc = example!($Stage as Stage)]
            /// let mut stage = Stage::<()>::new();
            /// stage.spawn(|cx| cx.sleep(Duration::from_millis(10)));
            /// stage.tick(Duration::from_millis(16), &mut ());
            /// assert!(stage.is_empty());
            /// ```
            #[inline]
            pub fn tick(&mut self, elapsed: Duration, world: &mut W) {
                self.engine.host_call().engine.tick(elapsed, world);
            }

            /// Lets time pass that went by before the host woke up, as
            /// [`Behavior::catch_up`](crate::Behavior::catch_up) does. Requests from outside count as
            /// made at the end of that time, or just before its first deadline if it has one. Wakes are
            /// answered at its end too, or else ahead of such a request's post.
            ///
            #[doc = example!($Stage as Stage)]
            /// let mut stage = Stage::<()>::new();
            /// stage.spawn(|cx| cx.sleep(Duration::from_secs(3)));
            /// stage.catch_up(Duration::from_secs(60), &mut ());
            /// assert_eq!(stage.needs().time_left(), Some(Duration::from_secs(3)));
            /// ```
            pub fn catch_up(&mut self, elapsed: Duration, world: &mut W) {
                self.engine.host_call().engine.catch_up(elapsed, world);
            }

            /// Ends one behavior where it stands, and runs its exit actions. A stale id does nothing.
            ///
            #[doc = example!($Stage as Stage)]
            /// let mut stage = Stage::<(), bool>::new();
            /// let lamp = stage.spawn(|cx| cx.during(|lit| *lit = true, |lit| *lit = false, never()));
            /// let mut lit = false;
            /// stage.start(&mut lit);
            /// stage.cancel(lamp, &mut lit);
            /// assert!(!lit);
            /// ```
            pub fn cancel(&mut self, id: BehaviorId, world: &mut W) {
                self.engine.host_call().engine.cancel(id, world);
            }

            /// Cancels every behavior, in spawn order, and leaves the stage empty: requests that
            /// were queued, or that exit actions make, are dropped. The clock and faults are kept.
            ///
            #[doc = example!($Stage as Stage)]
            /// let mut stage = Stage::<()>::new();
            /// stage.spawn(|_| never());
            /// stage.clear(&mut ());
            /// assert!(stage.is_empty());
            /// ```
            pub fn clear(&mut self, world: &mut W) {
                self.engine.host_call().engine.clear(world);
            }

            /// How many behaviors were spawned and have not finished.
            ///
            #[doc = example!($Stage as Stage)]
            /// let mut stage = Stage::<()>::new();
            /// stage.spawn(|_| never());
            /// assert_eq!(stage.len(), 1);
            /// ```
            pub fn len(&self) -> usize {
                self.engine.len()
            }

            /// Whether every behavior has finished.
            ///
            #[doc = example!($Stage as Stage)]
            /// let mut stage = Stage::<()>::new();
            /// stage.spawn(|_| async {});
            /// stage.start(&mut ());
            /// assert!(stage.is_empty());
            /// ```
            pub fn is_empty(&self) -> bool {
                self.len() == 0
            }

            /// Whether `id` was spawned here and has not finished.
            ///
            #[doc = example!($Stage as Stage)]
            /// let id = Stage::<()>::new().spawn(|_| never());
            /// assert!(!Stage::<()>::new().contains(id));
            /// ```
            pub fn contains(&self, id: BehaviorId) -> bool {
                self.engine.contains(id)
            }

            /// What could move any of its behaviors, for a host that sleeps in between.
            ///
            #[doc = example!($Stage as Stage)]
            /// let mut stage = Stage::<()>::new();
            /// stage.spawn(|cx| cx.sleep(Duration::from_secs(9)));
            /// stage.spawn(|cx| cx.sleep(Duration::from_secs(4)));
            /// stage.start(&mut ());
            /// assert_eq!(stage.needs().time_left(), Some(Duration::from_secs(4)));
            /// ```
            pub fn needs(&self) -> Needs {
                self.engine.needs()
            }

            /// From now on, wakes `waker` whenever a foreign future wakes a behavior or a handle
            /// makes a request. The host should answer with any host call.
            ///
            #[doc = example!($Stage as Stage)]
            /// # let event_loop_waker = std::task::Waker::noop().clone();
            /// let mut stage = Stage::<()>::new();
            /// stage.set_waker(event_loop_waker);
            /// ```
            pub fn set_waker(&mut self, waker: Waker) {
                self.engine.set_waker(waker);
            }

            /// The panics since the last call, oldest first. At most 1,024 are kept.
            ///
            #[doc = example!($Stage as Stage)]
            /// let mut stage = Stage::<()>::new();
            /// stage.spawn(|_| async { panic!("no path") });
            /// stage.start(&mut ());
            /// assert_eq!(stage.take_faults()[0].message, "no path");
            /// assert!(stage.take_faults().is_empty());
            /// ```
            pub fn take_faults(&mut self) -> Vec<Fault> {
                self.engine.roster.faults.take()
            }

            /// A handle for behaviors to spawn, cancel and post with. Move a clone into each that
            /// needs one, or keep it in the world.
            ///
            #[doc = example!($Stage as Stage)]
            /// let stage = Stage::<()>::new();
            /// stage.handle().spawn(|_| never());
            /// assert_eq!(stage.len(), 1);
            /// ```
            pub fn handle(&self) -> $Handle<E, W> {
                $Handle { queue: Arc::downgrade(&self.engine.queue) }
            }

            /// Switches inspection on for one behavior, as
            /// [`Behavior::inspect`](crate::Behavior::inspect) does.
            ///
            #[doc = example!($Stage as Stage)]
            /// let mut stage = Stage::<()>::new();
            /// let [watched, other] = [(); 2].map(|()| stage.spawn(|_| never()));
            /// stage.inspect(watched, 256);
            /// assert!(stage.tree(watched).is_some() && stage.tree(other).is_none());
            /// ```
            pub fn inspect(&mut self, id: BehaviorId, history: usize) {
                self.engine.inspect(id, Some(history));
            }

            /// Switches inspection on for every behavior, present and future, each with a trace of
            /// its latest `history` changes.
            ///
            #[doc = example!($Stage as Stage)]
            /// let mut stage = Stage::<()>::new();
            /// stage.inspect_all(256);
            /// let id = stage.spawn(|_| never());
            /// assert!(stage.tree(id).is_some());
            /// ```
            pub fn inspect_all(&mut self, history: usize) {
                self.engine.inspect_all(Some(history));
            }

            /// Switches inspection off for one behavior.
            ///
            #[doc = example!($Stage as Stage)]
            /// let mut stage = Stage::<()>::new();
            /// let id = stage.spawn(|_| never());
            /// stage.inspect(id, 256);
            /// stage.stop_inspecting(id);
            /// assert!(stage.tree(id).is_none());
            /// ```
            pub fn stop_inspecting(&mut self, id: BehaviorId) {
                self.engine.inspect(id, None);
            }

            /// Switches inspection off for every behavior, present and future.
            ///
            #[doc = example!($Stage as Stage)]
            /// let mut stage = Stage::<()>::new();
            /// stage.inspect_all(256);
            /// let id = stage.spawn(|_| never());
            /// stage.stop_inspecting_all();
            /// assert!(stage.tree(id).is_none());
            /// ```
            pub fn stop_inspecting_all(&mut self) {
                self.engine.inspect_all(None);
            }

            /// What a behavior is doing now, or `None` if it is not inspected or has finished.
            ///
            #[doc = example!($Stage as Stage)]
            /// let mut stage = Stage::<()>::new();
            /// let guard = stage.spawn(|_| never().named("patrol"));
            /// stage.inspect(guard, 0);
            /// stage.start(&mut ());
            /// assert_eq!(stage.tree(guard).unwrap().states(), ["patrol"]);
            /// ```
            pub fn tree(&self, id: BehaviorId) -> Option<Tree> {
                self.engine.read_probe(id, Tree::new)
            }

            /// What a behavior's named states have done, or `None` if it is not inspected or has
            /// finished.
            ///
            #[doc = example!($Stage as Stage)]
            /// let mut stage = Stage::<()>::new();
            /// let guard = stage.spawn(|_| never().named("patrol"));
            /// stage.inspect(guard, 256);
            /// stage.start(&mut ());
            /// assert_eq!(stage.trace(guard).unwrap().entries().count(), 1);
            /// ```
            pub fn trace(&self, id: BehaviorId) -> Option<Trace> {
                self.engine.read_probe(id, Trace::new)
            }
        }

        impl<E: ?Sized, W: ?Sized> Default for $Stage<E, W> {
            fn default() -> Self {
                Self::new()
            }
        }

        impl<E: ?Sized, W: ?Sized> fmt::Debug for $Stage<E, W> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($Stage))
                    .field("len", &self.len())
                    .field("needs", &self.needs())
                    .finish_non_exhaustive()
            }
        }
    };
}

host_calls!(Stage with StageHandle);
host_calls!(SendStage with SendStageHandle + Send);
