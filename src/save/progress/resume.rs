//! Saving and loading the progress of one behavior.

use std::marker::PhantomData;

use super::format::Progress;
use super::lasting::{Lasting, checked_load, keeper_of, save_task};
use crate::behavior::{Behavior, Driver, SendBehavior, task};
use crate::cx::Cx;
use crate::docs::example;
use crate::keeper::{self, Keeper, Unclaimed};
use crate::save::Error;
use crate::state::{Mode, Status};

macro_rules! progress {
    ($Behavior:ident $(+ $Send:ident)?) => {
        /// Save games, with the feature `save`. See [`save`](crate::save).
        impl<E: ?Sized, W: ?Sized, T> $Behavior<E, W, T> {
            /// Like [`new`](Self::new), for a behavior that keeps progress. It starts from its top, with the
            /// saved clock, and passes the [`checkpoint`](Cx::checkpoint)s that `progress` has finished.
            ///
            /// See [`save_progress`](Self::save_progress) for an example.
            #[doc(alias = "load")]
            pub fn resume<F>(progress: &Progress, make: impl FnOnce(Cx<E, W>) -> F $(+ $Send)? + 'static) -> Self
            where
                F: IntoFuture<Output = T, IntoFuture: $($Send +)? 'static>,
            {
                let lasting = Lasting::new(task(make), Keeper::new(None, &progress.steps), ());
                let mut behavior = Self { driver: Driver::new(Box::pin(lasting)), marker: PhantomData };
                behavior.driver.now = progress.now_nanos;
                behavior
            }

            /// [`start`](Self::start) for a behavior that was just resumed. It also says what the save holds
            /// that the code did not reach. Load into a world of its own, and keep the running game until this
            /// has succeeded.
            ///
            #[doc = example!($Behavior as Behavior)]
            /// # use behaviors::save::Progress;
            /// let mut old = Behavior::<(), (), _>::resume(&Progress::default(), |cx| async move {
            ///     cx.checkpoint("side", async { 1 }).await;
            ///     never().await
            /// });
            /// old.start(&mut ());
            /// let (progress, ()) = old.save_progress(&())?;
            ///
            /// let mut new = Behavior::<(), (), _>::resume(&progress, |cx| cx.checkpoint("side", async { true }));
            /// assert!(new.try_start(&mut ()).unwrap_err().to_string().contains("`side`"));
            /// # Ok::<(), behaviors::save::Error>(())
            /// ```
            ///
            /// # Errors
            ///
            /// If a stored value does not fit its checkpoint. The behavior and `world` are then half loaded.
            pub fn try_start(&mut self, world: &mut W) -> Result<(Status<T>, Vec<Unclaimed>), Error> {
                checked_load(|| {
                    let status = self.start(world);
                    keeper_of(self.driver.task.get_mut().as_mut()).into_iter().for_each(|it| it.report(false));
                    status
                })
            }

            /// Gives its progress, and the world to save with it: a copy in which every
            /// [`during`](Cx::during), [`in_state`](Cx::in_state) and [`holding`](Cx::holding) is unset, since
            /// a load sets them again. Nothing changes in the running game.
            ///
            #[doc = example!($Behavior as Behavior)]
            /// # use behaviors::save::Progress;
            /// async fn shield(cx: Cx<(), u32>) {
            ///     cx.during(|armor| *armor += 5, |armor| *armor -= 5, cx.kept_sleep("up", Duration::from_secs(9))).await;
            /// }
            ///
            /// let (mut armor, mut game) = (1, Behavior::resume(&Progress::default(), shield));
            /// game.tick(Duration::from_secs(8), &mut armor);
            /// let file = serde_json::to_string(&game.save_progress(&armor)?)?;
            ///
            /// let (progress, mut armor): (Progress, u32) = serde_json::from_str(&file)?;
            /// let mut game = Behavior::resume(&progress, shield);
            /// game.try_start(&mut armor)?;
            /// assert_eq!((armor, game.needs().time_left()), (6, Some(Duration::from_secs(1))));
            /// # Ok::<(), Box<dyn std::error::Error>>(())
            /// ```
            ///
            /// # Errors
            ///
            /// If it was not made with `resume` or has finished, if a value cannot be stored or a limit is passed,
            /// or if it has a state set while a foreign future's wake is waiting for the next host call.
            pub fn save_progress(&mut self, world: &W) -> Result<(Progress, W), Error>
            where
                W: Clone,
            {
                let is_finished = self.is_finished();
                let Driver { task, header, now } = &mut self.driver;
                keeper_of(task.get_mut().as_mut()).ok_or(Error::NotResumed)?;
                if is_finished {
                    return Err(Error::Finished);
                }
                let mut copy = world.clone();
                let save = || save_task((task.get_mut().as_mut(), header), (*now, Mode::empty()), &mut copy);
                let (_, steps) = keeper::checking(save).0?.ok_or(Error::NotResumed)?;
                Ok((Progress::new(*now, steps), copy))
            }
        }
    };
}

progress!(Behavior);
progress!(SendBehavior + Send);
