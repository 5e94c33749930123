//! Setting up an app.

use bevy_app::{App, Plugin, Update};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};

use crate::fault::BehaviorFault;
use crate::live_tree::{choose_inspected, update_live_trees};
use crate::mail::Mail;
use crate::queues;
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
        Self { schedule: schedule.intern() }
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
        let systems = (choose_inspected, run_behaviors, update_live_trees).chain();
        app.init_resource::<Mail>()
            .add_behavior_message::<BehaviorFault>()
            .add_systems(self.schedule, systems.in_set(BehaviorSystems));
    }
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
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_app::prelude::*};
    /// App::new().add_behavior_message::<AppExit>();
    /// ```
    fn add_behavior_message<M: Message + Clone>(&mut self) -> &mut Self;

    /// Lets behaviors wait for an `E` aimed at their entity with [`Actor::on`](crate::Actor::on).
    /// An event that propagates reaches the behaviors of each entity on its way.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_app::prelude::*, bevy_ecs::prelude::*};
    /// #[derive(EntityEvent, Clone)]
    /// struct Hit(Entity);
    ///
    /// App::new().add_behavior_event::<Hit>();
    /// ```
    fn add_behavior_event<E: EntityEvent + Clone>(&mut self) -> &mut Self;
}

impl BehaviorAppExt for App {
    fn add_behavior_message<M: Message + Clone>(&mut self) -> &mut Self {
        queues::register_message::<M>(self.world_mut());
        self.add_message::<M>()
    }

    fn add_behavior_event<E: EntityEvent + Clone>(&mut self) -> &mut Self {
        queues::register_event::<E>(self.world_mut());
        self
    }
}

mod sealed {
    pub trait Sealed {}

    impl Sealed for bevy_app::App {}
}
