use std::ops::{Deref, DerefMut};
use std::time::Duration;

pub use behaviors_bevy::prelude::*;
pub use bevy_app::prelude::*;
pub use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy, Virtual};

pub const NOTHING: [&str; 0] = [];

#[derive(Resource, Default)]
pub struct Log(pub Vec<String>);

#[derive(Component, Clone, Debug, PartialEq)]
pub struct Health(pub i32);

#[derive(Component, Clone)]
pub struct Stunned;

#[derive(Component, Clone, Debug, PartialEq)]
pub enum Doing {
    Nothing,
    Work,
    Talk,
}

#[derive(Message, Clone, Debug, PartialEq)]
pub struct Ping(pub u32);

#[derive(Message, Clone, Debug, PartialEq)]
pub struct Stop;

#[derive(EntityEvent, Clone, Debug, PartialEq)]
pub struct Hit {
    pub entity: Entity,
    pub damage: i32,
}

pub fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

pub fn note(world: &mut World, line: impl ToString) {
    world.resource_mut::<Log>().0.push(line.to_string());
}

pub fn log(cx: &Cx, line: impl ToString) {
    cx.with(|world| note(world, line));
}

/// Logs every step that time, a `Ping` or a `Hit` gives it, and its exit.
pub async fn witness(me: Actor, name: &'static str) {
    let _exit = me.defer(|world| {
        let state = if world.get_entity(me.entity()).is_ok() { "present" } else { "gone" };
        note(world, format!("{name} exits, {state}"));
    });
    log(&me, format!("{name} starts"));
    loop {
        first! {
            () = me.sleep(ms(100)) => log(&me, format!("{name} wakes")),
            _ = me.message::<Ping>() => log(&me, format!("{name} is pinged")),
            _ = me.on::<Hit>() => log(&me, format!("{name} is hit")),
        }
    }
}

pub fn witnessed(name: &'static str) -> Behavior {
    Behavior::new(move |me| witness(me, name))
}

/// An app with a clock that the test turns. It dereferences to its world.
pub struct Game {
    pub app: App,
}

impl Game {
    pub fn new() -> Self {
        Self::with(BehaviorPlugin::default())
    }

    /// Behaviors run once every 10 ms.
    pub fn fixed() -> Self {
        Self::with(BehaviorPlugin::in_schedule(FixedUpdate))
    }

    pub fn with(plugin: BehaviorPlugin) -> Self {
        let mut app = App::new();
        app.add_plugins((TimePlugin, plugin))
            .add_behavior_message::<Ping>()
            .add_behavior_message::<Stop>()
            .add_behavior_event::<Hit>()
            .init_resource::<Log>()
            .insert_resource(Time::<Virtual>::from_max_delta(Duration::from_secs(3600)))
            .insert_resource(Time::<Fixed>::from_duration(ms(10)));
        // Bevy's clock only starts in the first update.
        app.update();
        Self { app }
    }

    /// Runs one frame, in which no behavior may panic, and takes the log.
    #[track_caller]
    pub fn frame(&mut self, millis: u64) -> Vec<String> {
        assert_eq!(self.faulty_frame(millis), []);
        self.log()
    }

    pub fn faulty_frame(&mut self, millis: u64) -> Vec<BehaviorFault> {
        self.insert_resource(TimeUpdateStrategy::ManualDuration(ms(millis)));
        self.app.update();
        let faults = self.resource::<Messages<BehaviorFault>>();
        let mut cursor = self.get_resource::<FaultCursor>().cloned().unwrap_or_default();
        let faults = cursor.0.read(faults).cloned().collect();
        self.insert_resource(cursor);
        faults
    }

    pub fn log(&mut self) -> Vec<String> {
        std::mem::take(&mut self.resource_mut::<Log>().0)
    }

    pub fn actor<F>(&mut self, make: impl FnOnce(Actor) -> F + Send + 'static) -> Entity
    where
        F: IntoFuture<IntoFuture: Send + 'static> + 'static,
    {
        self.spawn((Health(10), Behavior::new(make))).id()
    }

    pub fn stage(&self) -> &BehaviorStage {
        self.resource()
    }

    pub fn clock(&mut self) -> Mut<'_, Time<Virtual>> {
        self.resource_mut()
    }

    pub fn hit(&mut self, entity: Entity, damage: i32) {
        self.trigger(Hit { entity, damage });
    }

    pub fn has<C: Component>(&self, entity: Entity) -> bool {
        self.get::<C>(entity).is_some()
    }
}

#[derive(Resource, Clone, Default)]
struct FaultCursor(bevy_ecs::message::MessageCursor<BehaviorFault>);

impl Deref for Game {
    type Target = World;

    fn deref(&self) -> &World {
        self.app.world()
    }
}

impl DerefMut for Game {
    fn deref_mut(&mut self) -> &mut World {
        self.app.world_mut()
    }
}
