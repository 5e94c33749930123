//! The progress of single behaviors on a stage, for `behaviors-bevy`, whose world cannot be cloned. Not part of
//! the API.

use std::any::Any;
use std::panic::Location;
use std::pin::Pin;
use std::task::Poll;

use pin_project_lite::pin_project;

use super::drop_output::task;
use super::engine::Engine;
use super::handle::reach;
use super::kind::StageKind;
use super::{SendStage, SendStageHandle, Stage, StageHandle};
use crate::cx::Cx;
use crate::docs::example;
use crate::keeper::Keeper;
use crate::raw::Scope;
use crate::save::progress::{Lasting, keeper_of};
use crate::save::{Error, Progress};
use crate::state::{BehaviorId, Mode, Nanos};
use crate::step::{Delivery, Task, TaskHeader};

pin_project! {
    /// A lasting task that finds its progress in the world, just before its first step.
    struct Resuming<K, L> {
        #[pin]
        task: Lasting<K, ()>,
        load: Option<L>,
    }
}

impl<E: ?Sized, W: ?Sized, K: Task<E, W>, L: FnOnce(&mut W) -> Progress> Task<E, W>
    for Resuming<K, L>
{
    type Output = K::Output;

    fn step(
        self: Pin<&mut Self>,
        header: &mut TaskHeader<E, W>,
        now: Nanos,
        delivery: Delivery<'_, E>,
        world: &mut W,
    ) -> Poll<K::Output> {
        let mut this = self.project();
        if let Some(load) = this.load.take() {
            let keeper = keeper_of(this.task.as_mut()).expect("it is lent only within a step");
            let progress = load(world);
            *keeper = *Keeper::new(None, &progress.steps);
            keeper.is_loaded_with_others = progress != Progress::default();
        }
        this.task.step(header, now, delivery, world)
    }

    fn cancel(
        self: Pin<&mut Self>,
        header: &mut TaskHeader<E, W>,
        now: Nanos,
        mode: Mode,
        world: &mut W,
    ) {
        self.project().task.cancel(header, now, mode, world);
    }

    /// It has no progress to give until it has loaded its own.
    fn recording(self: Pin<&mut Self>) -> Option<&mut dyn Any> {
        let this = self.project();
        this.task.recording().filter(|_| this.load.is_none())
    }
}

impl<K: StageKind> Engine<K> {
    fn progress_of(&mut self, id: BehaviorId) -> Result<Progress, Error> {
        self.adopt_newcomers();
        let (now, mut progress) = (self.now, Err(Error::Finished));
        if let Some(index) = self.roster.find(id) {
            self.roster.update(index, |task, _| {
                progress = keeper_of(task).ok_or(Error::NotResumed).and_then(|it| read(it, now));
            });
        }
        progress
    }
}

fn read(keeper: &mut Keeper, now: Nanos) -> Result<Progress, Error> {
    if let Some(site) = keeper.begin_save().then(|| keeper.unreached()).flatten() {
        let reason = "a state or a kept sleep is not frozen, or is pinned and left aside".into();
        return Err(Error::Unsaved { actor: keeper.actor(), location: Some(site), reason });
    }
    let steps = keeper.to_steps().map_err(|problem| Error::checkpoint(keeper.actor(), problem))?;
    Ok(Progress::new(now, steps))
}

macro_rules! resuming {
    ($Stage:ident with $Handle:ident $(+ $Send:ident)?) => {
        #[doc(hidden)]
        impl<E: ?Sized, W: ?Sized> $Stage<E, W> {
            /// The progress of one behavior that is frozen, as by [`pause_while`](Cx::pause_while). The
            /// freeze has unset its states, so the world itself can be saved with this.
            ///
            #[doc = example!($Stage as Stage)]
            /// # use behaviors::save::Progress;
            /// let brew = |cx: Cx<(), bool>| {
            ///     cx.pause_while(|is_saving| *is_saving, cx.kept_sleep("brew", Duration::from_secs(5)))
            /// };
            /// let mut stage = Stage::new();
            /// let id = stage.handle().spawn_resumed(|_| Progress::default(), brew);
            /// stage.tick(Duration::from_secs(3), &mut false);
            /// assert!(stage.progress_of(id).is_err());
            /// stage.start(&mut true);
            /// let progress = stage.progress_of(id)?;
            ///
            /// let mut stage = Stage::new();
            /// stage.handle().spawn_resumed(|_| progress, brew);
            /// stage.start(&mut false);
            /// assert_eq!(stage.needs().time_left(), Some(Duration::from_secs(2)));
            /// # Ok::<(), behaviors::save::Error>(())
            /// ```
            ///
            /// # Errors
            ///
            /// If it has finished, keeps no progress or has yet to load it, if a value cannot be stored or a
            /// limit is passed, or if it has a state set or a kept sleep running.
            pub fn progress_of(&mut self, id: BehaviorId) -> Result<Progress, Error> {
                self.engine.progress_of(id)
            }
        }

        #[doc(hidden)]
        impl<E: ?Sized, W: ?Sized> $Handle<E, W> {
            /// Like [`spawn`](Self::spawn), for a behavior that goes on from the progress that `load` gives
            /// just before its first step. Its clock is the stage's. It has no role, so a save of the whole
            /// stage leaves it out.
            ///
            /// See [`Stage::progress_of`] for an example.
            #[track_caller]
            pub fn spawn_resumed<F>(
                &self,
                load: impl FnOnce(&mut W) -> Progress $(+ $Send)? + 'static,
                make: impl FnOnce(Cx<E, W>) -> F $(+ $Send)? + 'static,
            ) -> BehaviorId
            where
                F: IntoFuture<IntoFuture: $($Send +)? 'static> + 'static,
            {
                let Some(queue) = reach(&self.queue, Location::caller()) else { return Scope::<E, W>::fresh().id() };
                let task = Lasting::new(task(make), Keeper::new(None, &[]), ());
                queue.spawn(Box::pin(Resuming { task, load: Some(load) }), drop)
            }
        }
    };
}

resuming!(Stage with StageHandle);
resuming!(SendStage with SendStageHandle + Send);
