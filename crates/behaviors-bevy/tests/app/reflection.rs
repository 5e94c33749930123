//! Progress takes the way through reflection that a scene takes.

use behaviors_bevy::{BehaviorProgress, save_behaviors};
use bevy_reflect::serde::{ReflectDeserializer, ReflectSerializer};
use bevy_reflect::{Reflect, TypePath};
use serde::de::DeserializeSeed;

use crate::support::*;

#[derive(Component, Reflect)]
#[reflect(Component)]
#[require(Behavior = Behavior::resumable(|me| brew(me, "tea", 100)))]
#[require(Behavior<Oven> = Behavior::resumable(|me| brew(me, "cake", 200)).in_slot::<Oven>())]
struct Cook;

#[derive(TypePath)]
struct Oven;

async fn brew(me: Actor, what: &'static str, millis: u64) {
    me.checkpoint("begun", async { log(&me, format!("{what} is begun")) }).await;
    me.kept_sleep("wait", ms(millis)).await;
    log(&me, format!("{what} is done"));
}

fn kitchen() -> Game {
    let mut game = Game::new();
    game.app.register_type::<Cook>().register_type::<BehaviorProgress<Oven>>();
    game
}

/// Each registered component of the entity, as RON.
fn write_scene(world: &World, entity: Entity) -> Vec<String> {
    let registry = world.resource::<AppTypeRegistry>().read();
    let components = registry.iter_with_data::<ReflectComponent>();
    components
        .filter_map(|(_, component)| component.reflect(world.entity(entity)))
        .map(|it| it.reflect_clone().unwrap())
        .map(|it| {
            ron::to_string(&ReflectSerializer::new(it.as_partial_reflect(), &registry)).unwrap()
        })
        .collect()
}

fn spawn_scene(world: &mut World, scene: &[String]) {
    let registry = world.resource::<AppTypeRegistry>().clone();
    let mut entity = world.spawn_empty();
    for text in scene {
        let mut ron = ron::Deserializer::from_str(text).unwrap();
        let component = ReflectDeserializer::new(&registry.read()).deserialize(&mut ron).unwrap();
        entity.insert_reflect(component);
    }
}

#[test]
fn a_scene_brings_back_the_progress_of_each_slot() {
    let mut game = kitchen();
    let cook = game.spawn(Cook).id();
    assert_eq!(game.frame(60), ["tea is begun", "cake is begun"]);
    let scene = save_behaviors(&mut game, |world| write_scene(world, cook)).unwrap();
    assert_eq!(scene.len(), 3, "{scene:?}");
    assert!(scene.iter().any(|it| it.starts_with(r#"{"behaviors_bevy::BehaviorProgress<()>":"#)));

    let mut game = kitchen();
    spawn_scene(&mut game, &scene);
    assert_eq!(game.frame(39), NOTHING);
    assert_eq!(game.frame(1), ["tea is done"]);
    assert_eq!(game.frame(100), ["cake is done"]);
}
