//! The ogre and its minions.

use std::time::Duration;

use behaviors_bevy::behaviors::actor::Tokens;
use behaviors_bevy::{prelude::*, priority};
use bevy_ecs::prelude::*;

#[cfg(not(feature = "save"))]
use super::without_saving::*;

#[derive(Component)]
pub struct Health(pub i32);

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

/// How many of its minions may attack at once.
#[derive(Component)]
struct Attackers(Tokens);

#[derive(EntityEvent, Clone)]
pub struct Hit {
    pub entity: Entity,
    pub damage: i32,
}

impl Hit {
    fn is_heavy(&self) -> bool {
        self.damage >= 20
    }
}

/// The boss orders every minion to attack.
#[derive(Message, Clone)]
pub struct Roar;

pub fn spawn_ogre(world: &mut World, health: i32) -> Entity {
    let body = (Name::new("Ogre"), Health(health), Attackers(Tokens::new(1)));
    world.spawn((body, Behavior::resumable(boss))).id()
}

pub fn minion_of(ogre: Entity, name: String) -> impl Bundle {
    (Name::new(name), ChildOf(ogre), Behavior::resumable(minion))
}

async fn boss(me: Actor) {
    announce(me, "wakes").await;
    let phases = priority! { me,
        Health::is_half => rage(me).named("phase 2"),
        _ => slam(me).named("phase 1"),
    };
    let attack = phases.interrupted_by(|| me.on_where(Hit::is_heavy), |_| stagger(me));
    all((take_damage(me), attack)).unless(me.watch(Health::is_gone)).await;
    say(me, "falls");
    me.despawn();
}

async fn slam(me: Actor) {
    announce(me, "winds up for 2 s").await;
    me.kept_sleep("wind up", seconds(2.0)).await;
    announce(me, "slams the ground").await;
    me.kept_sleep("recover", seconds(1.0)).await;
}

async fn rage(me: Actor) -> Never {
    let summon = async {
        say(me, "is enraged, and calls for help");
        for name in ["Imp", "Bat"] {
            me.spawn(minion_of(me.entity(), name.into()));
        }
    };
    me.checkpoint("summon", summon).await;
    forever(|| roar(me)).await
}

async fn roar(me: Actor) {
    me.kept_sleep("breathe in", seconds(1.5)).await;
    say(me, "roars");
    me.write_message(Roar);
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

async fn minion(me: Actor) -> Never {
    // By the time an exit action runs, the entity and its name may be gone.
    let name = me.read(Name::clone);
    let _vanish = me.defer(move |world| note(world, &name, "vanishes"));
    announce(me, "appears").await;
    forever(|| bite(me)).await
}

async fn bite(me: Actor) {
    me.checkpoint("order", async { _ = me.message::<Roar>().await }).await;
    let lunge = me.kept_sleep("lunge", seconds(0.5));
    me.holding_component(me.read(ChildOf::parent), |it: &mut Attackers| &mut it.0, lunge).await;
    say(me, "bites");
}

fn seconds(seconds: f64) -> Duration {
    Duration::from_secs_f64(seconds)
}

#[derive(Resource, Clone, Default)]
pub struct Timeline {
    pub frame: u32,
    pub lines: Vec<String>,
}

/// Says what a load must not say again.
async fn announce(me: Actor, what: &'static str) {
    me.checkpoint(what, async { say(me, what) }).await;
}

fn say(me: Actor, what: &str) {
    let name = me.read(Name::clone);
    me.with(|world| note(world, &name, what));
}

pub fn note(world: &mut World, who: &str, what: &str) {
    let mut timeline = world.resource_mut::<Timeline>();
    let time = f64::from(timeline.frame) / 100.0;
    timeline.lines.push(format!("{time:4.1} s  {who} {what}"));
}
