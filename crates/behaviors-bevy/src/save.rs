//! Save games: behaviors that keep progress, and the moment at which a world can be saved.

use std::any::TypeId;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use behaviors::BehaviorId;
use behaviors::save::{Error, Progress};
use bevy_ecs::prelude::*;
use smallvec::SmallVec;

use crate::actor::Actor;
use crate::attachments::Attachment;
use crate::component::Behavior;
use crate::freeze::frozen_while;
use crate::output::handle_output;
use crate::progress::{ENDED, ProgressSlot};
use crate::signal::{Envelope, Route};
use crate::stage::{self, BehaviorStage};
use crate::task::run_on_entity;
use crate::topics::Topic;
use crate::unfiltered::unfiltered;

/// In the world while resumable behaviors are to be frozen.
#[derive(Resource)]
struct Saving;

const SAVING: Topic = Topic::Resource(TypeId::of::<Saving>());

impl Behavior {
    /// Like [`new`](Self::new), for a behavior whose [`checkpoint`](behaviors::Cx::checkpoint)s and
    /// [`kept_sleep`](behaviors::Cx::kept_sleep)s are saved, with the feature `save`.
    ///
    /// It starts from its top. If its entity has a [`BehaviorProgress`](crate::BehaviorProgress) for
    /// its slot by then, it passes the checkpoints that are finished there, or ends at once if it had
    /// ended. A stored value that no longer fits is a [`BehaviorFault`](crate::BehaviorFault).
    ///
    /// See [`save_behaviors`] for an example.
    #[track_caller]
    pub fn resumable<F>(make: impl FnOnce(Actor) -> F + Send + 'static) -> Self
    where
        F: IntoFuture<IntoFuture: Send + 'static> + 'static,
    {
        Self::launched_by(Box::new(|handle, start| {
            let load = move |world: &mut World| {
                (start.progress.get)(world, start.entity).cloned().unwrap_or_default()
            };
            let savable = |me: Actor| {
                let body = async move { handle_output::<F>(me.cx, make(me).await) };
                frozen_while(me.cx, SAVING, World::contains_resource::<Saving>, Box::pin(body))
            };
            handle.spawn_resumed(load, move |core| {
                let me = start.actor(core);
                me.set_up(|world| claim_slot(world, me.entity, me.id()));
                run_on_entity(me, savable)
            })
        }))
    }
}

/// The slots in which a resumable behavior has started, so that a save can say that it has ended.
#[derive(Component, Default)]
struct ResumedSlots(SmallVec<[Attachment; 1]>);

/// Takes the loaded progress off the entity, and the behavior too if that had ended. One that is
/// replaced before it starts leaves the progress to its successor.
fn claim_slot(world: &mut World, entity: Entity, id: BehaviorId) {
    let Some(own) = world.resource::<BehaviorStage>().attachments.find(entity, id) else { return };
    let has_ended = (own.progress.take)(world, entity).is_some_and(|it| it == *ENDED);
    let Ok(mut entity) = world.get_entity_mut(entity) else { return };
    let mut slots = entity.take::<ResumedSlots>().unwrap_or_default();
    slots.0.retain(|earlier| earlier.component != own.component);
    slots.0.push(own);
    entity.insert(slots);
    if has_ended {
        entity.remove_by_id(own.component);
    }
}

/// Calls `save` with the world as a save game should hold it, with the feature `save`.
///
/// New behaviors are started first. Then each [resumable](Behavior::resumable) one is frozen, which
/// unsets its states and gives up its tokens, since a load sets them again. Its entity has a
/// [`BehaviorProgress`](crate::BehaviorProgress) until `save` returns. Then they all go on, in the
/// order in which they were attached. No time passes.
///
/// # Examples
///
/// ```
/// # use {behaviors_bevy::prelude::*, bevy_app::prelude::*, bevy_ecs::prelude::*, bevy_time::TimePlugin};
/// use behaviors_bevy::{BehaviorProgress, save_behaviors};
///
/// #[derive(Component, Clone, serde::Serialize, serde::Deserialize)]
/// struct Gold(u32);
///
/// async fn quest(me: Actor) {
///     me.checkpoint("reward", async { me.write(|gold: &mut Gold| gold.0 += 30) }).await;
///     never().await;
/// }
///
/// let [mut old, mut new] = [(); 2].map(|()| App::new());
/// old.add_plugins((TimePlugin, BehaviorPlugin::default()));
/// let hero = old.world_mut().spawn((Gold(0), Behavior::resumable(quest))).id();
/// let file = save_behaviors(old.world_mut(), |world| {
///     serde_json::to_string(&world.entity(hero).components::<(&Gold, &BehaviorProgress)>())
/// })??;
///
/// let saved: (Gold, BehaviorProgress) = serde_json::from_str(&file)?;
/// new.add_plugins((TimePlugin, BehaviorPlugin::default()));
/// let hero = new.world_mut().spawn((saved, Behavior::resumable(quest))).id();
/// new.update();
/// assert_eq!(new.world().get::<Gold>(hero).unwrap().0, 30);
/// # Ok::<(), BevyError>(())
/// ```
///
/// # Errors
///
/// `save` is not called if a checkpoint's value cannot be stored, if a state is pinned and left aside,
/// or if a behavior or another save makes this call.
pub fn save_behaviors<T>(world: &mut World, save: impl FnOnce(&mut World) -> T) -> Result<T> {
    let stage = world.get_resource::<BehaviorStage>().ok_or("the app has no `BehaviorPlugin`")?;
    if stage.idle.is_none() || world.contains_resource::<Saving>() {
        return Err("behaviors cannot be saved while they run or are being saved: call \
                    `save_behaviors` from a system"
            .into());
    }
    stage::lend(world, |stage, world| stage.start(world));
    world.insert_resource(Saving);
    announce(world);
    let saved = catch_unwind(AssertUnwindSafe(|| with_progress(world, save)));
    world.remove_resource::<Saving>();
    announce(world);
    saved.unwrap_or_else(|panic| resume_unwind(panic))
}

fn announce(world: &mut World) {
    stage::lend(world, |stage, world| {
        stage.touch(SAVING);
        // Unlike `start`, an event for nobody lets no other behavior look at the unset states.
        let mut envelope = Envelope::NEW;
        stage.feed_on(SAVING, &envelope.seal(Route::Global, Saving), world);
    });
}

fn with_progress<T>(world: &mut World, save: impl FnOnce(&mut World) -> T) -> Result<T> {
    let mut slots = Vec::new();
    for (entity, Attachment { progress: slot, .. }, progress) in read_progress(world)? {
        (slot.put)(world, entity, progress);
        slots.push((entity, slot));
    }
    for (entity, slot) in ended_slots(world) {
        (slot.put)(world, entity, ENDED.clone());
        slots.push((entity, slot));
    }
    let saved = catch_unwind(AssertUnwindSafe(|| save(world)));
    slots.into_iter().for_each(|(entity, slot)| _ = (slot.take)(world, entity));
    Ok(saved.unwrap_or_else(|panic| resume_unwind(panic)))
}

/// Those that have no progress once the running behaviors have given theirs.
fn ended_slots(world: &mut World) -> Vec<(Entity, ProgressSlot)> {
    unfiltered::<(Entity, &ResumedSlots), ()>(world)
        .iter(world)
        .flat_map(|(entity, slots)| slots.0.iter().map(move |it| (entity, it.progress)))
        .filter(|(entity, slot)| (slot.get)(world, *entity).is_none())
        .collect()
}

fn read_progress(world: &mut World) -> Result<Vec<(Entity, Attachment, Progress)>> {
    let BehaviorStage { idle, attachments, .. } =
        world.resource_mut::<BehaviorStage>().into_inner();
    let stage = idle.as_mut().expect("it is lent only within a call");
    let mut read = Vec::new();
    for (entity, attachment) in attachments.in_order() {
        match stage.progress_of(attachment.id) {
            Ok(progress) => read.push((entity, attachment, progress)),
            Err(Error::NotResumed | Error::Finished) => {}
            Err(error) => return Err(format!("on entity {entity}, {error}").into()),
        }
    }
    Ok(read)
}
