//! Setting up an app.

use bevy_app::{App, Plugin, Update};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};

use crate::fault::BehaviorFault;
use crate::freeze::observe_disabling;
use crate::live_tree::Inspection;
use crate::mail::Mail;
use crate::options::Options;
use crate::output::warn_of_dropped_results;
use crate::queues::{self, Audience};
use crate::stage::{BehaviorStage, run_behaviors};

/// Runs behaviors, in `Update` by default.
///
/// Their clock is the `Time` of that schedule, so it follows the pause and the speed of
/// `Time<Virtual>`.
///
/// # Examples
///
/// ```
/// # use {behaviors_bevy::prelude::*, bevy_app::prelude::*, bevy_time::TimePlugin};
/// App::new().add_plugins((TimePlugin, BehaviorPlugin::default())).update();
/// ```
///
/// # Panics
///
/// At its first run, if the app has no `Time`. Bevy's `TimePlugin` adds it, and is part of
/// `DefaultPlugins` and `MinimalPlugins`.
#[derive(Clone, Debug)]
pub struct BehaviorPlugin {
    schedule: InternedScheduleLabel,
    options: Options,
}

impl BehaviorPlugin {
    /// Runs behaviors in `schedule`.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_app::prelude::*, bevy_time::TimePlugin};
    /// App::new().add_plugins((TimePlugin, BehaviorPlugin::in_schedule(FixedUpdate)));
    /// ```
    pub fn in_schedule(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern(), options: Options::default() }
    }

    /// Gives each [`BehaviorFault`] to the app's error handler, in place of the log. By default that
    /// panics, so an `assert!` in a behavior fails a test. The message is still written.
    ///
    /// # Examples
    ///
    /// ```should_panic
    /// # use {behaviors_bevy::prelude::*, bevy_app::prelude::*, bevy_time::TimePlugin};
    /// let mut app = App::new();
    /// app.add_plugins((TimePlugin, BehaviorPlugin::default().faults_as_errors()));
    /// app.world_mut().spawn(Behavior::new(|_| async { assert_eq!(2 + 2, 5) }));
    /// app.update();
    /// ```
    #[must_use]
    pub fn faults_as_errors(mut self) -> Self {
        self.options.faults_are_errors = true;
        self
    }

    /// Freezes the behaviors of an entity while it is [`Disabled`](bevy_ecs::entity_disabling::Disabled),
    /// as [`pause_while`](behaviors::Cx::pause_while) would: no time, no events, and states unset.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_app::prelude::*, bevy_ecs::prelude::*, bevy_time::TimePlugin};
    /// # use bevy_ecs::entity_disabling::Disabled;
    /// # #[derive(Component, Clone)] struct Burning;
    /// let mut app = App::new();
    /// app.add_plugins((TimePlugin, BehaviorPlugin::default().freeze_disabled()));
    /// let torch = app.world_mut().spawn(Behavior::new(|me| me.having(Burning, never()))).id();
    /// app.update();
    /// assert!(app.world().entity(torch).contains::<Burning>());
    ///
    /// app.world_mut().entity_mut(torch).insert(Disabled);
    /// app.update();
    /// assert!(!app.world().entity(torch).contains::<Burning>());
    /// ```
    #[must_use]
    pub fn freeze_disabled(mut self) -> Self {
        self.options.freezes_disabled = true;
        self
    }
}

impl Default for BehaviorPlugin {
    fn default() -> Self {
        Self::in_schedule(Update)
    }
}

impl Plugin for BehaviorPlugin {
    fn build(&self, app: &mut App) {
        BehaviorStage::init(app.world_mut());
        warn_of_dropped_results();
        #[cfg(feature = "reflect")]
        app.register_type::<crate::progress::BehaviorProgress>();
        if self.options.freezes_disabled {
            observe_disabling(app.world_mut());
        }
        app.init_resource::<Mail>()
            .insert_resource(self.options)
            .add_behavior_message::<BehaviorFault>()
            .add_systems(self.schedule, run_and_inspect.in_set(BehaviorSystems));
    }
}

fn run_and_inspect(world: &mut World, mut inspection: Local<Inspection>) {
    inspection.choose(world);
    run_behaviors(world);
    inspection.update_trees(world);
}

/// The systems that run behaviors. Order yours before or after them.
///
/// Each run starts new behaviors, delivers entity events in the order of their triggers, delivers
/// messages type by type in the order of registration, and then lets time pass. What behaviors
/// trigger or write during a run reaches other behaviors in the next.
///
/// # Examples
///
/// ```
/// # use {behaviors_bevy::prelude::*, bevy_app::prelude::*, bevy_ecs::prelude::*};
/// # fn physics() {}
/// # fn animate() {}
/// App::new().add_systems(Update, (physics.before(BehaviorSystems), animate.after(BehaviorSystems)));
/// ```
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BehaviorSystems;

/// Registers the types that behaviors can wait for. Registering one twice does no harm.
///
/// # Examples
///
/// ```
/// # use {behaviors_bevy::prelude::*, bevy_app::prelude::*, bevy_ecs::prelude::*};
/// # #[derive(Message, Clone)] struct Alarm;
/// # #[derive(EntityEvent, Clone)] struct Hit(Entity);
/// fn guard_plugin(app: &mut App) {
///     app.add_behavior_message::<Alarm>().add_behavior_event::<Hit>();
/// }
/// ```
pub trait BehaviorAppExt: sealed::Sealed {
    /// Lets behaviors wait for `M` with [`Cx::message`](crate::Cx::message), and adds it to the app
    /// if need be. They read it with a cursor of their own, so other readers lose nothing.
    ///
    /// It is used as [`add_keyed_behavior_message`](Self::add_keyed_behavior_message) is in its example.
    fn add_behavior_message<M: Message + Clone>(&mut self) -> &mut Self;

    /// Lets behaviors wait for an `E` aimed at their entity with [`Actor::on`](crate::Actor::on).
    /// An event that propagates reaches the behaviors of each entity on its way.
    ///
    /// The [crate's](crate) example uses it.
    fn add_behavior_event<E: EntityEvent + Clone>(&mut self) -> &mut Self;

    /// [`add_behavior_message`](Self::add_behavior_message) for a crowd: an `M` takes a step only of
    /// the behaviors that wait for one with `message`, `message_where`, `event` or `event_if`.
    ///
    /// A wait for any [`Signal`](crate::Signal), such as `wait`, `each` or `inbox`, hears it only
    /// inside `cx.listen_on(TypeId::of::<M>(), …)`. If `M` is registered in both ways, everyone hears it.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_app::prelude::*, bevy_ecs::prelude::*};
    /// # #[derive(Message, Clone)] struct Footstep;
    /// # let mut app = App::new();
    /// # app.add_plugins((bevy_time::TimePlugin, BehaviorPlugin::default()));
    /// app.add_keyed_behavior_message::<Footstep>();
    /// let guard = app.world_mut().spawn(Behavior::new(|me| me.message::<Footstep>())).id();
    /// let statue = app.world_mut().spawn(Behavior::new(|me| me.wait(|_| Some(())))).id();
    /// app.world_mut().write_message(Footstep);
    /// app.update();
    /// let is_waiting = |entity: Entity| app.world().entity(entity).contains::<Behavior>();
    /// assert_eq!([guard, statue].map(is_waiting), [false, true]);
    /// ```
    fn add_keyed_behavior_message<M: Message + Clone>(&mut self) -> &mut Self;

    /// Lets behaviors wait for any `E` with [`Cx::on_global`](crate::Cx::on_global).
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_app::prelude::*, bevy_ecs::prelude::*};
    /// #[derive(Event, Clone)]
    /// struct Dawn;
    ///
    /// # let mut app = App::new();
    /// # app.add_plugins((bevy_time::TimePlugin, BehaviorPlugin::default()));
    /// app.add_global_behavior_event::<Dawn>();
    /// let sleeper = app.world_mut().spawn(Behavior::new(|me| me.on_global::<Dawn>())).id();
    /// app.world_mut().trigger(Dawn);
    /// app.update();
    /// assert!(!app.world().entity(sleeper).contains::<Behavior>());
    /// ```
    fn add_global_behavior_event<E: Event + Clone>(&mut self) -> &mut Self;
}

impl BehaviorAppExt for App {
    fn add_behavior_message<M: Message + Clone>(&mut self) -> &mut Self {
        queues::register_message::<M>(self.world_mut(), Audience::Everyone);
        self.add_message::<M>()
    }

    fn add_behavior_event<E: EntityEvent + Clone>(&mut self) -> &mut Self {
        queues::register_event::<E>(self.world_mut());
        self
    }

    fn add_keyed_behavior_message<M: Message + Clone>(&mut self) -> &mut Self {
        queues::register_message::<M>(self.world_mut(), Audience::Listeners);
        self.add_message::<M>()
    }

    fn add_global_behavior_event<E: Event + Clone>(&mut self) -> &mut Self {
        queues::register_global_event::<E>(self.world_mut());
        self
    }
}

mod sealed {
    pub trait Sealed {}

    impl Sealed for bevy_app::App {}
}
