//! One behavior and its host calls.

mod driver;
mod make;
mod run;

use std::borrow::Borrow;
use std::fmt;
use std::marker::PhantomData;
use std::task::Waker;
use std::time::Duration;

use futures_core::Stream;

use crate::cx::Cx;
use crate::docs::example;
use crate::inspect::{Probe, Trace, Tree};
use crate::state::{Needs, Status};
use crate::step::Task;
pub(crate) use driver::Driver;
pub(crate) use make::task;
pub use run::Input;

/// An `async` block that its host feeds with events `E` and with time, that works on a world `W`,
/// and that ends with a `T`. `W` and `T` default to `()`, so write `Behavior::<E, W, _>::new` to name
/// the first two and leave the third to the compiler.
///
/// It owns no world and reads no clock: each host call lends it the one and tells it the other.
/// For one that crosses threads see [`SendBehavior`], and for many see [`Stage`](crate::Stage).
///
/// # Examples
///
/// ```
/// use behaviors::prelude::*;
/// use std::time::Duration;
///
/// async fn door(cx: Cx<str, bool>) {
///     cx.event("button").await;
///     let stay_open = cx.sleep(Duration::from_secs(3));
///     cx.during(|open| *open = true, |open| *open = false, stay_open).await;
/// }
///
/// let mut open = false;
/// let mut door = Behavior::new(door);
/// door.feed("button", &mut open);
/// assert!(open);
/// assert_eq!(door.tick(Duration::from_secs(3), &mut open), Status::Done(()));
/// assert!(!open);
/// ```
///
/// # Panics
///
/// A panic inside the behavior runs its exit actions and finishes it, then passes on to the host.
///
/// # Cancellation
///
/// Dropping it runs destructors but no exit actions, which need the world. Call
/// [`cancel`](Self::cancel) first.
#[must_use = "a behavior does nothing until its host calls `start`, `feed` or `tick`"]
pub struct Behavior<E: ?Sized + 'static, W: ?Sized + 'static = (), T = ()> {
    pub(crate) driver: Driver<E, W, dyn Task<E, W, Output = T>>,
    pub(crate) marker: PhantomData<UseSendBehaviorToCrossThreads>,
}

/// Named for the compiler's error.
pub(crate) struct UseSendBehaviorToCrossThreads(PhantomData<*const ()>);

/// A [`Behavior`] that is `Send` and `Sync`, for an ECS or a thread pool.
///
/// It asks only that the future be `Send`. The event and the world are lent by whichever thread
/// makes the call.
///
/// # Examples
///
/// ```
/// # use behaviors::prelude::*;
/// let mut quit = SendBehavior::<char>::new(|cx| cx.event('q'));
/// quit.start(&mut ());
/// let status = std::thread::spawn(move || quit.feed(&'q', &mut ())).join().unwrap();
/// assert_eq!(status, Status::Done(()));
/// ```
#[must_use = "a behavior does nothing until its host calls `start`, `feed` or `tick`"]
pub struct SendBehavior<E: ?Sized + 'static, W: ?Sized + 'static = (), T = ()> {
    pub(crate) driver: Driver<E, W, dyn Task<E, W, Output = T> + Send>,
    pub(crate) marker: PhantomData<()>,
}

macro_rules! host_calls {
    ($Behavior:ident $(+ $Send:ident)?) => {
        impl<E: ?Sized, W: ?Sized, T> $Behavior<E, W, T> {
            /// Makes a behavior of the future that `make` returns. `make` runs inside the first
            /// step, so it may use the `Cx` too.
            ///
            #[doc = example!($Behavior as Behavior)]
            /// let mut reward = Behavior::<(), u32, _>::new(|cx| async move { cx.get(|level| level * 10) });
            /// assert_eq!(reward.start(&mut 3), Status::Done(30));
            /// ```
            pub fn new<F>(make: impl FnOnce(Cx<E, W>) -> F $(+ $Send)? + 'static) -> Self
            where
                F: IntoFuture<Output = T, IntoFuture: $($Send +)? 'static>,
            {
                Self { driver: Driver::new(Box::pin(task(make))), marker: PhantomData }
            }

            /// Delivers no input: begins the behavior, or lets it look at its conditions and wakes.
            /// `feed` and `tick` do this first, so calling it is optional.
            ///
            #[doc = example!($Behavior as Behavior)]
            /// let mut landing = Behavior::<(), f32>::new(|cx| cx.until(|height| *height <= 0.0));
            /// assert_eq!(landing.start(&mut 2.0), Status::Running);
            /// assert_eq!(landing.start(&mut 0.0), Status::Done(()));
            /// ```
            #[inline]
            pub fn start(&mut self, world: &mut W) -> Status<T> {
                self.driver.start(world)
            }

            /// Shows `event` once to each wait that is waiting for one, in written order. An event
            /// that nothing waits for is dropped.
            ///
            #[doc = example!($Behavior as Behavior)]
            /// let mut quit = Behavior::<char>::new(|cx| cx.event('q'));
            /// assert_eq!(quit.feed(&'a', &mut ()), Status::Running);
            /// assert_eq!(quit.feed(&'q', &mut ()), Status::Done(()));
            /// ```
            #[inline]
            pub fn feed(&mut self, event: &E, world: &mut W) -> Status<T> {
                self.driver.feed(event, world)
            }

            /// Lets time pass: visits each deadline within `elapsed` in time order, then delivers
            /// one frame.
            ///
            #[doc = example!($Behavior as Behavior)]
            /// let mut nap = Behavior::<()>::new(|cx| cx.sleep(Duration::from_millis(20)));
            /// assert_eq!(nap.tick(Duration::from_millis(16), &mut ()), Status::Running);
            /// assert_eq!(nap.tick(Duration::from_millis(16), &mut ()), Status::Done(()));
            /// ```
            #[doc(alias("update", "advance"))]
            #[inline]
            pub fn tick(&mut self, elapsed: Duration, world: &mut W) -> Status<T> {
                self.driver.tick(elapsed, world)
            }

            /// Lets time pass that went by *before* the wake or the change of the world that the host
            /// is answering. A host that has slept calls this first.
            ///
            /// It visits each deadline within `elapsed`, then does what [`start`](Self::start) does,
            /// and delivers no frame. `tick` looks first, so a wait that began in answer to the wake
            /// would be charged the whole time that the host slept.
            ///
            #[doc = example!($Behavior as Behavior)]
            /// let second = Duration::from_secs(1);
            /// let mut toast = Behavior::<(), bool>::new(move |cx| async move {
            ///     cx.until(|saved| *saved).await;
            ///     cx.sleep(3 * second).await;
            /// });
            /// toast.start(&mut false);
            /// assert_eq!(toast.catch_up(60 * second, &mut true), Status::Running);
            /// assert_eq!(toast.needs().time_left(), Some(3 * second));
            /// ```
            pub fn catch_up(&mut self, elapsed: Duration, world: &mut W) -> Status<T> {
                self.driver.catch_up(elapsed, world)
            }

            /// Ends the behavior where it stands, and runs its exit actions, innermost first. It
            /// does nothing to a finished behavior.
            ///
            #[doc = example!($Behavior as Behavior)]
            /// let mut lamp = Behavior::<(), bool, _>::new(|cx| {
            ///     cx.during(|lit| *lit = true, |lit| *lit = false, never())
            /// });
            /// let mut lit = false;
            /// lamp.start(&mut lit);
            /// lamp.cancel(&mut lit);
            /// assert!(!lit);
            /// ```
            pub fn cancel(&mut self, world: &mut W) {
                self.driver.cancel(world);
            }

            /// Whether it has ended, was cancelled or has panicked.
            ///
            #[doc = example!($Behavior as Behavior)]
            /// let mut quit = Behavior::<char>::new(|cx| cx.event('q'));
            /// assert!(!quit.is_finished());
            /// quit.feed(&'q', &mut ());
            /// assert!(quit.is_finished());
            /// ```
            #[inline]
            pub fn is_finished(&self) -> bool {
                self.driver.is_finished()
            }

            /// What could move it, for a host that sleeps in between.
            ///
            #[doc = example!($Behavior as Behavior)]
            /// let mut nap = Behavior::<()>::new(|cx| cx.sleep(Duration::from_secs(60)));
            /// nap.start(&mut ());
            /// let whole_nap = nap.needs().time_left().unwrap();
            /// assert_eq!(nap.tick(whole_nap, &mut ()), Status::Done(()));
            /// ```
            pub fn needs(&self) -> Needs {
                self.driver.needs()
            }

            /// From now on, wakes `waker` whenever a foreign future wakes the behavior, on the
            /// thread that does so. The host should answer with any host call.
            ///
            #[doc = example!($Behavior as Behavior)]
            /// # use std::{sync::{Arc, atomic::{AtomicBool, Ordering}}, task::Wake};
            /// struct Bell(AtomicBool);
            /// impl Wake for Bell {
            ///     fn wake(self: Arc<Self>) {
            ///         self.0.store(true, Ordering::SeqCst);
            ///     }
            /// }
            ///
            /// let (sender, receiver) = futures::channel::oneshot::channel();
            /// let mut download = Behavior::<(), (), _>::new(|_| receiver);
            /// let bell = Arc::new(Bell(AtomicBool::new(false)));
            /// download.set_waker(bell.clone().into());
            /// download.start(&mut ());
            /// sender.send(7).unwrap();
            /// assert!(bell.0.load(Ordering::SeqCst));
            /// assert_eq!(download.start(&mut ()), Status::Done(Ok(7)));
            /// ```
            pub fn set_waker(&mut self, waker: Waker) {
                self.driver.header.forward_wakes(waker);
            }

            /// Hosts the behavior on any executor, with events and ticks from `inputs`, until one
            /// of the two ends. If it is the stream, this returns `Running` and the behavior can go
            /// on later. It replaces any waker given to [`set_waker`](Self::set_waker).
            ///
            #[doc = example!($Behavior as Behavior)]
            /// use behaviors::Input;
            /// use futures::{executor::block_on, stream};
            ///
            /// let mut quit = Behavior::<char>::new(|cx| cx.event('q'));
            /// let keys = stream::iter("aq".chars().map(Input::Event));
            /// assert_eq!(block_on(quit.run(keys, &mut ())), Status::Done(()));
            /// ```
            pub async fn run<B: Borrow<E>>(
                &mut self,
                inputs: impl Stream<Item = Input<B>>,
                world: &mut W,
            ) -> Status<T> {
                self.driver.run(inputs, world).await
            }

            /// Switches inspection on, with a trace of the latest `history` changes. Any earlier
            /// trace is forgotten. The tree is there from the next host call on.
            ///
            #[doc = example!($Behavior as Behavior)]
            /// let mut door = Behavior::<str>::new(|cx| cx.event("open").named("shut"));
            /// door.inspect(256);
            /// door.start(&mut ());
            /// assert!(door.tree().is_some() && door.trace().is_some());
            /// ```
            pub fn inspect(&mut self, history: usize) {
                self.driver.header.observe(Probe::new(history, self.driver.now));
            }

            /// Switches inspection off, and forgets the tree and the trace.
            ///
            #[doc = example!($Behavior as Behavior)]
            /// let mut door = Behavior::<str>::new(|cx| cx.event("open"));
            /// door.inspect(256);
            /// door.stop_inspecting();
            /// assert!(door.trace().is_none());
            /// ```
            pub fn stop_inspecting(&mut self) {
                self.driver.header.stop_observing();
            }

            /// What it is doing now, or `None` unless it is inspected. Asking runs no user code.
            ///
            #[doc = example!($Behavior as Behavior)]
            /// let mut door = Behavior::<str>::new(|cx| cx.event("open").named("shut"));
            /// door.inspect(0);
            /// door.start(&mut ());
            /// assert!(door.tree().unwrap().to_string().starts_with("shut\n└─ event"));
            /// ```
            pub fn tree(&self) -> Option<Tree> {
                self.driver.header.read_observer(|probe| Tree::new(probe, self.driver.now))
            }

            /// What its named states have done, or `None` unless it is inspected.
            ///
            #[doc = example!($Behavior as Behavior)]
            /// let mut door = Behavior::<str>::new(|cx| cx.event("open").named("shut"));
            /// door.inspect(256);
            /// door.feed("open", &mut ());
            /// assert_eq!(door.trace().unwrap().entries().count(), 2);
            /// ```
            pub fn trace(&self) -> Option<Trace> {
                self.driver.header.read_observer(|probe| Trace::new(probe, self.driver.now))
            }
        }

        impl<E: ?Sized, W: ?Sized, T> fmt::Debug for $Behavior<E, W, T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($Behavior))
                    .field("is_finished", &self.is_finished())
                    .field("needs", &self.needs())
                    .finish_non_exhaustive()
            }
        }
    };
}

host_calls!(Behavior);
host_calls!(SendBehavior + Send);
