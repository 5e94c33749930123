//! Saving and loading the progress of a whole stage.

use std::collections::BTreeSet;
use std::panic::Location;
use std::sync::{Arc, OnceLock, Weak};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::drop_output::task;
use super::engine::Engine;
use super::handle::reach;
use super::kind::StageKind;
use super::{SendStage, SendStageHandle, Stage, StageHandle};
use crate::cx::Cx;
use crate::docs::example;
use crate::keeper::{self, Keeper, Step, Text, Unclaimed};
use crate::raw::Scope;
use crate::save::progress::{Actor, Lasting, checked_load, keeper_of, save_task};
use crate::save::{Error, StageProgress};
use crate::state::{BehaviorId, Board, Key, Mode, lock};

/// Lists an actor under its role, from when it has an id until its task is dropped.
struct Listing {
    board: Weak<Board>,
    key: Key,
    id: OnceLock<BehaviorId>,
}

impl Listing {
    fn begin(&self, id: BehaviorId) {
        if let Some(board) = self.board.upgrade() {
            lock(&board.listeners).add(self.key, *self.id.get_or_init(|| id));
        }
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        if let Some((board, &id)) = self.board.upgrade().zip(self.id.get()) {
            lock(&board.listeners).remove(self.key, id);
        }
    }
}

/// Makes `task` a lasting one, with its `steps` if it comes from a save. The second value is to be called with its
/// id, before its first step.
fn cast<K>(
    task: K,
    role: Text,
    steps: Option<&[Step]>,
    board: &Arc<Board>,
) -> (Lasting<K, Arc<Listing>>, impl FnOnce(BehaviorId) + use<K>) {
    let key = Key::for_role(role.as_str());
    let listing = Arc::new(Listing { board: Arc::downgrade(board), key, id: OnceLock::new() });
    let mut keeper = Keeper::new(Some(role), steps.unwrap_or_default());
    keeper.is_loaded_with_others = steps.is_some();
    (Lasting::new(task, keeper, Arc::clone(&listing)), move |id| listing.begin(id))
}

#[track_caller]
fn text_of<R: Serialize + DeserializeOwned>(role: &R) -> Text {
    let site = Location::caller();
    Text::of(role).unwrap_or_else(|reason| panic!("the role at {site} cannot be stored: {reason}"))
}

fn find(board: &Board, role: &impl Serialize) -> Option<BehaviorId> {
    let key = Key::for_role(Text::unchecked(role).ok()?.as_str());
    lock(&board.listeners).first(key)
}

impl<K: StageKind> Engine<K> {
    /// For those who may still claim a stored round.
    fn report_the_rest(&mut self) {
        for index in 0..self.roster.end() {
            self.roster.update(index, |task, _| {
                keeper_of(task).into_iter().for_each(|it| it.report(false))
            });
        }
    }

    fn save(&mut self, copy: &mut K::World) -> Result<StageProgress, Error> {
        self.adopt_newcomers();
        let (doomed, now) = (BTreeSet::from_iter(self.queue.queued_cancellations()), self.now);
        let mut actors = Vec::with_capacity(self.roster.live());
        for index in 0..self.roster.end() {
            self.roster.prefetch(index + 2);
            let mut saved = Ok(None);
            self.roster.update(index, |task, header| {
                saved = save_task((task, header), (now, Mode::STAGED), copy);
            });
            if let Some((Some(role), steps)) = saved?
                && !doomed.contains(&self.roster.header(index).id())
            {
                actors.push(Actor { role, steps });
            }
        }
        Ok(StageProgress::new(now, actors))
    }
}

macro_rules! saving {
    ($Stage:ident with $Handle:ident $(+ $Send:ident)?) => {
        /// Save games, with the feature `save`. See [`save`](crate::save).
        impl<E: ?Sized, W: ?Sized> $Stage<E, W> {
            /// Like [`spawn`](Self::spawn), for a lasting actor: one that keeps progress and is saved with the
            /// stage. `role` says who it is, and is all that a load has to make it from.
            ///
            /// See [`resume`](Self::resume) for an example.
            ///
            /// # Panics
            ///
            /// If serde cannot write `role` and read it back.
            #[track_caller]
            pub fn spawn_as<R, F>(&mut self, role: R, make: impl FnOnce(Cx<E, W>, R, $Handle<E, W>) -> F $(+ $Send)? + 'static) -> BehaviorId
            where
                R: Serialize + DeserializeOwned $(+ $Send)? + 'static,
                F: IntoFuture<IntoFuture: $($Send +)? 'static> + 'static,
            {
                self.spawn_from(text_of(&role), None, role, make)
            }

            fn spawn_from<R: $($Send +)? 'static, F>(
                &mut self,
                text: Text,
                steps: Option<&[Step]>,
                role: R,
                make: impl FnOnce(Cx<E, W>, R, $Handle<E, W>) -> F $(+ $Send)? + 'static,
            ) -> BehaviorId
            where
                F: IntoFuture<IntoFuture: $($Send +)? 'static> + 'static,
            {
                let handle = self.handle();
                let (task, list) = cast(task(move |cx| make(cx, role, handle)), text, steps, &self.engine.queue.board);
                let id = self.engine.spawn(Box::pin(task));
                list(id);
                id
            }

            /// Makes a stage with the saved clock, and the saved actors in their order. `make` makes each from
            /// its role, as it did for [`spawn_as`](Self::spawn_as). Spawn what is not saved, and then call
            /// [`try_start`](Self::try_start).
            ///
            #[doc = example!($Stage as Stage)]
            #[doc = concat!("# use behaviors::", stringify!($Handle), " as StageHandle;")]
            /// #[derive(serde::Serialize, serde::Deserialize)]
            /// enum Role { Farmer(u32) }
            ///
            /// async fn act(cx: Cx<(), u32>, Role::Farmer(field): Role, _: StageHandle<(), u32>) {
            ///     cx.kept_sleep("grow", Duration::from_secs(10)).await;
            ///     cx.with(|harvest| *harvest += field);
            /// }
            ///
            /// let (mut stage, mut harvest) = (Stage::new(), 0);
            /// stage.spawn_as(Role::Farmer(3), act);
            /// stage.tick(Duration::from_secs(9), &mut harvest);
            /// let (progress, mut harvest) = stage.save_progress(&harvest)?;
            ///
            /// let mut stage = Stage::resume(&progress, act)?;
            /// stage.try_start(&mut harvest)?;
            /// assert!(stage.find(&Role::Farmer(3)).is_some());
            /// stage.tick(Duration::from_secs(1), &mut harvest);
            /// assert_eq!(harvest, 3);
            /// # Ok::<(), behaviors::save::Error>(())
            /// ```
            ///
            /// # Errors
            ///
            /// If a saved role is no `R`.
            #[doc(alias = "load")]
            pub fn resume<R, F>(
                progress: &StageProgress,
                make: impl FnOnce(Cx<E, W>, R, $Handle<E, W>) -> F + Clone $(+ $Send)? + 'static,
            ) -> Result<Self, Error>
            where
                R: Serialize + DeserializeOwned $(+ $Send)? + 'static,
                F: IntoFuture<IntoFuture: $($Send +)? 'static> + 'static,
            {
                let mut stage = Self::new();
                stage.engine.now = progress.now_nanos;
                for Actor { role, steps } in &progress.actors {
                    let unknown = |reason| Error::UnknownActor { actor: role.as_str().into(), reason };
                    let role: R = role.read().map_err(unknown)?;
                    // Written anew, since the type may have changed.
                    stage.spawn_from(Text::unchecked(&role).map_err(unknown)?, Some(steps), role, make.clone());
                }
                Ok(stage)
            }

            /// [`start`](Self::start) for a stage that was just resumed. It also says what the save holds that
            /// the code did not reach. Load into a world of its own, and keep the running game until this has
            /// succeeded.
            ///
            #[doc = example!($Stage as Stage)]
            /// let mut stage = Stage::<()>::new();
            /// stage.spawn_as(7, |cx, _, _| cx.kept_sleep("nap", Duration::from_secs(9)));
            /// stage.tick(Duration::from_secs(1), &mut ());
            /// let (progress, ()) = stage.save_progress(&())?;
            ///
            /// let unclaimed = Stage::<()>::resume(&progress, |_, _: u32, _| never())?.try_start(&mut ())?;
            /// assert_eq!(unclaimed[0].to_string(), "the checkpoint `nap` of 7 was not reached, and is kept");
            /// # Ok::<(), behaviors::save::Error>(())
            /// ```
            ///
            /// # Errors
            ///
            /// If a stored value does not fit its checkpoint, or a behavior panics, in which case
            /// [`take_faults`](Self::take_faults) says more. The stage and `world` are then half loaded.
            pub fn try_start(&mut self, world: &mut W) -> Result<Vec<Unclaimed>, Error> {
                let start = || {
                    self.start(world);
                    self.engine.report_the_rest();
                };
                let ((), unclaimed) = checked_load(start)?;
                match self.engine.roster.faults.first() {
                    Some(fault) => Err(Error::Panicked { message: fault.message.clone() }),
                    None => Ok(unclaimed),
                }
            }

            /// Gives the progress of all lasting actors, and the world to save with it: a copy in which every
            /// [`during`](Cx::during), [`in_state`](Cx::in_state) and [`holding`](Cx::holding) is unset, also
            /// those of behaviors that are not saved. Nothing changes in the running game.
            ///
            /// Queued spawns and cancellations count as made. Queued posts and touches are not saved.
            /// See [`resume`](Self::resume) for an example.
            ///
            /// # Errors
            ///
            /// If a value cannot be stored or a limit is passed, or if a foreign future's wake is waiting for
            /// the next host call.
            pub fn save_progress(&mut self, world: &W) -> Result<(StageProgress, W), Error>
            where
                W: Clone,
            {
                let mut copy = world.clone();
                let progress = keeper::checking(|| self.engine.host_call().engine.save(&mut copy)).0?;
                Ok((progress, copy))
            }

            /// The earliest actor with this role that has not finished. Ids change in a load, so keep roles
            /// in the world, and find by them.
            ///
            /// See [`resume`](Self::resume) for an example.
            pub fn find(&self, role: &impl Serialize) -> Option<BehaviorId> {
                find(&self.engine.queue.board, role)
            }
        }

        /// Save games, with the feature `save`. See [`save`](crate::save).
        impl<E: ?Sized, W: ?Sized> $Handle<E, W> {
            /// Like [`spawn`](Self::spawn), for a lasting actor, as [`Stage::spawn_as`] makes one.
            ///
            #[doc = example!($Stage as Stage)]
            /// let stage = Stage::<()>::new();
            /// let wolf = stage.handle().spawn_as("wolf".to_owned(), |_, _, _| never());
            /// assert_eq!(stage.handle().find(&"wolf"), Some(wolf));
            /// ```
            ///
            /// # Panics
            ///
            /// If serde cannot write `role` and read it back.
            #[track_caller]
            pub fn spawn_as<R, F>(&self, role: R, make: impl FnOnce(Cx<E, W>, R, Self) -> F $(+ $Send)? + 'static) -> BehaviorId
            where
                R: Serialize + DeserializeOwned $(+ $Send)? + 'static,
                F: IntoFuture<IntoFuture: $($Send +)? 'static> + 'static,
            {
                let Some(queue) = reach(&self.queue, Location::caller()) else { return Scope::<E, W>::fresh().id() };
                let (text, handle) = (text_of(&role), self.clone());
                let (task, list) = cast(task(move |cx| make(cx, role, handle)), text, None, &queue.board);
                queue.spawn(Box::pin(task), list)
            }

            /// The earliest actor with this role that has not finished.
            ///
            /// See [`spawn_as`](Self::spawn_as) for an example.
            pub fn find(&self, role: &impl Serialize) -> Option<BehaviorId> {
                find(&self.queue.upgrade()?.board, role)
            }
        }
    };
}

saving!(Stage with StageHandle);
saving!(SendStage with SendStageHandle + Send);
