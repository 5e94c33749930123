//! Behaviors that keep a journal.

use std::any::Any;
use std::marker::PhantomData;
use std::pin::Pin;
use std::task::Poll;

use pin_project_lite::pin_project;

use super::snapshot::Code;
use super::{Error, Options, Snapshot, restore};
use crate::behavior::{Behavior, Driver, SendBehavior, task};
use crate::cx::Cx;
use crate::docs::example;
use crate::journal::Recording;
use crate::raw;
use crate::state::{Mode, Nanos, TaskFlags};
use crate::step::{Delivery, Task, TaskHeader};

pin_project! {
    /// Lends its journal to each step of the task inside. Other tasks carry nothing for saving.
    struct Recorded<K, E, W> {
        #[pin]
        task: K,
        recording: Recording<E, W>,
    }
}

impl<K: Task<E, W>, E: Clone + 'static, W: Clone + 'static> Task<E, W> for Recorded<K, E, W> {
    type Output = K::Output;

    fn step(
        mut self: Pin<&mut Self>,
        header: &mut TaskHeader<E, W>,
        now: Nanos,
        mut delivery: Delivery<'_, E>,
        world: &mut W,
    ) -> Poll<K::Output> {
        if raw::is_busy() {
            return raw::set_aside(|| self.step(header, now, delivery, world));
        }
        let mut asked = None::<(TaskFlags, Nanos)>;
        loop {
            let this = self.as_mut().project();
            if header.schedule.passes == 0 {
                this.recording.set_home::<K>(&this.task);
            }
            let result = this.recording.lend(header.scope, |mode| {
                delivery.mode |= mode;
                this.task.step(header, now, delivery, world)
            });
            if result.is_ready() {
                this.recording.finish();
                return result;
            }
            let schedule = &mut header.schedule;
            if let Some((inputs, deadline)) = asked {
                // The journal's idle steps must not show in `needs`, where a foreign loser's asks linger.
                schedule.flags |= inputs;
                schedule.deadline = schedule.deadline.min(deadline);
            }
            if schedule.flags.contains(TaskFlags::FINISHED) || !this.recording.end_step() {
                return result;
            }
            asked = Some((schedule.flags & TaskFlags::INPUTS, schedule.deadline));
            delivery = Delivery::NOTHING;
        }
    }

    fn cancel(
        self: Pin<&mut Self>,
        header: &mut TaskHeader<E, W>,
        now: Nanos,
        mode: Mode,
        world: &mut W,
    ) {
        let this = self.project();
        this.recording.finish();
        this.task.cancel(header, now, mode, world);
    }

    fn recording(self: Pin<&mut Self>) -> Option<&mut dyn Any> {
        Some(self.project().recording)
    }
}

macro_rules! saving {
    ($Behavior:ident $(+ $Send:ident)?) => {
        /// Saving and restoring, with the feature `save`. See [`save`](crate::save).
        impl<E: Clone $(+ $Send)?, W: Clone $(+ $Send)?, T> $Behavior<E, W, T> {
            /// Like [`new`](Self::new), for a behavior that keeps a journal and so can be saved.
            ///
            #[doc = example!($Behavior as Behavior)]
            /// # use behaviors::save::Options;
            /// let mut quit = Behavior::<char>::recorded(Options::new(), |cx| cx.event('q'));
            /// assert_eq!(quit.feed(&'q', &mut ()), Status::Done(()));
            /// ```
            pub fn recorded<F>(options: Options<W>, make: impl FnOnce(Cx<E, W>) -> F $(+ $Send)? + 'static) -> Self
            where
                F: IntoFuture<Output = T, IntoFuture: $($Send +)? 'static>,
            {
                let mut recording = options.recording();
                recording.code = Code::of::<F::IntoFuture>().0;
                let recorded = Recorded { task: task(make), recording };
                Self { driver: Driver::new(Box::pin(recorded)), marker: PhantomData }
            }

            /// Saves the behavior as it stands, without moving it. Save `world` at the same time: it
            /// is not part of the snapshot, and is read only for the options' digest.
            ///
            #[doc = example!($Behavior as Behavior)]
            /// # use behaviors::save::{Error, Options};
            /// let mut quit = Behavior::<char>::recorded(Options::new(), |cx| cx.event('q'));
            /// assert!(quit.snapshot(&()).is_ok());
            /// quit.feed(&'q', &mut ());
            /// assert_eq!(quit.snapshot(&()), Err(Error::Finished));
            /// ```
            ///
            /// # Errors
            ///
            /// If it is not recorded or has finished, or if a round that is not over has waited for
            /// a foreign future or in a `select!`, has outgrown the journal, or holds a value that serde refused.
            pub fn snapshot(&mut self, world: &W) -> Result<Snapshot<E, W>, Error> {
                Snapshot::of(&mut self.driver, world)
            }

            /// Makes a recorded behavior that stands where the saved one stood. `make` is the same as
            /// the original's, and `world` is the one that was saved with it. No effect is repeated.
            ///
            #[doc = example!($Behavior as Behavior)]
            /// # use behaviors::save::{Error, Options};
            /// async fn password(cx: Cx<char>) {
            ///     cx.event('o').await;
            ///     cx.event('k').await;
            /// }
            ///
            /// let mut original = Behavior::recorded(Options::new(), password);
            /// original.feed(&'o', &mut ());
            /// let mut copy = Behavior::restore(&original.snapshot(&())?, &(), Options::new(), password)?;
            /// assert_eq!(copy.feed(&'k', &mut ()), Status::Done(()));
            /// # Ok::<(), Error>(())
            /// ```
            ///
            /// # Errors
            ///
            /// If the snapshot is damaged or too large, if its version or digest differs, or if the
            /// code does not do what the saved behavior did. Not every change of code can be seen.
            pub fn restore<F>(
                snapshot: &Snapshot<E, W>,
                world: &W,
                options: Options<W>,
                make: impl FnOnce(Cx<E, W>) -> F $(+ $Send)? + 'static,
            ) -> Result<Self, Error>
            where
                F: IntoFuture<Output = T, IntoFuture: $($Send +)? 'static>,
            {
                let mut behavior = Self::recorded(options, make);
                restore::replay(&mut behavior.driver, snapshot, world, options)?;
                Ok(behavior)
            }
        }
    };
}

saving!(Behavior);
saving!(SendBehavior + Send);
