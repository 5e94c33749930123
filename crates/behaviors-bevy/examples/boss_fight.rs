//! A boss with two phases, minions, and a stagger that interrupts an attack and resumes it.
//!
//! It runs headless and prints its timeline: `cargo run -p behaviors-bevy --example boss_fight`.

use std::time::Duration;

use behaviors_bevy::prelude::*;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Time, TimePlugin, TimeUpdateStrategy};

#[derive(Component)]
struct Health(i32);

impl Health {
    fn is_half(&self) -> bool {
        self.0 <= 50
    }

    fn is_gone(&self) -> bool {
        self.0 <= 0
    }
}

/// Hits do double damage to an entity that has this.
#[derive(Component, Clone)]
struct Staggered;

#[derive(EntityEvent, Clone)]
struct Hit {
    entity: Entity,
    damage: i32,
}

impl Hit {
    fn is_heavy(&self) -> bool {
        self.damage >= 20
    }
}

/// The boss orders every minion to attack.
#[derive(Message, Clone)]
struct Roar;

async fn boss(me: Actor) {
    let attack = phases(me).interrupted_by(|| me.on_where(Hit::is_heavy), |_| stagger(me));
    all((take_damage(me), attack)).unless(me.when(Health::is_gone)).await;
    say(me, "falls");
    me.despawn();
}

async fn phases(me: Actor) {
    say(me, "wakes");
    forever(|| slam(me)).unless(me.when(Health::is_half)).named("phase 1").await;

    say(me, "is enraged, and calls for help");
    for name in ["Imp", "Bat"] {
        me.spawn((Name::new(name), ChildOf(me.entity()), Behavior::new(minion)));
    }
    forever(|| roar(me)).named("phase 2").await;
}

async fn slam(me: Actor) {
    say(me, "winds up for 2 s");
    me.sleep(seconds(2.0)).named("wind up").await;
    say(me, "slams the ground");
    me.sleep(seconds(1.0)).named("recover").await;
}

async fn roar(me: Actor) {
    me.sleep(seconds(1.5)).named("breathe in").await;
    say(me, "roars");
    me.with(|world| world.write_message(Roar));
}

async fn stagger(me: Actor) {
    say(me, "staggers for 1.5 s");
    me.having(Staggered, me.sleep(seconds(1.5))).named("stagger").await;
    say(me, "carries on");
}

async fn take_damage(me: Actor) {
    loop {
        let hit = me.on::<Hit>().await;
        let damage = hit.damage * me.try_read(|Staggered| 2).unwrap_or(1);
        me.write(|health: &mut Health| health.0 -= damage);
        say(me, &format!("takes {damage} damage"));
    }
}

async fn minion(me: Actor) {
    // By the time an exit action runs, the entity and its name may be gone.
    let name = me.read(Name::clone);
    let _vanish = me.defer(move |world| note(world, &name, "vanishes"));
    say(me, "appears");
    loop {
        me.message::<Roar>().await;
        me.sleep(seconds(0.5)).await;
        say(me, "bites");
    }
}

/// Stands in for the player. It belongs to no entity.
async fn script(cx: Cx) {
    let ogre = cx.spawn((Name::new("Ogre"), Health(100), Behavior::new(boss)));
    for (delay, damage) in
        [(1.0, 10), (2.5, 20), (1.0, 5), (2.5, 15), (4.0, 15), (0.2, 15), (0.2, 15)]
    {
        cx.sleep(seconds(delay)).await;
        cx.with(|world| world.trigger(Hit { entity: ogre, damage }));
    }
    cx.until(|world| world.get_entity(ogre).is_err()).await;
    cx.with(|world| world.write_message(AppExit::Success));
}

fn seconds(seconds: f64) -> Duration {
    Duration::from_secs_f64(seconds)
}

#[derive(Resource, Default)]
struct Timeline(Vec<String>);

fn say(me: Actor, what: &str) {
    let name = me.read(Name::clone);
    me.with(|world| note(world, &name, what));
}

fn note(world: &mut World, who: &Name, what: &str) {
    let time = world.resource::<Time>().elapsed_secs();
    world.resource_mut::<Timeline>().0.push(format!("{time:4.1} s  {who} {what}"));
}

/// Plays the fight at 100 simulated frames a second, and returns its timeline.
pub fn fight() -> Vec<String> {
    let mut app = App::new();
    app.add_plugins((TimePlugin, BehaviorPlugin::default()))
        .add_behavior_event::<Hit>()
        .add_behavior_message::<Roar>()
        .insert_resource(TimeUpdateStrategy::ManualDuration(seconds(0.01)))
        .init_resource::<Timeline>()
        .add_systems(Startup, |stage: Res<BehaviorStage>| _ = stage.spawn(script));
    while app.should_exit().is_none() {
        app.update();
        assert!(app.world().resource::<Time>().elapsed() < seconds(60.0), "the boss never fell");
    }
    std::mem::take(&mut app.world_mut().resource_mut::<Timeline>().0)
}

fn main() {
    println!("{}", fight().join("\n"));
}
