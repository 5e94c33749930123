//! Behaviors and systems spawn, replace and despawn at random, and the books must balance.

use std::collections::HashMap;

use crate::support::*;

struct Second;

#[derive(Resource)]
struct Books {
    random: fastrand::Rng,
    entities: Vec<Entity>,
    running: HashMap<BehaviorId, Entity>,
    exits: usize,
}

/// Tells a behavior whether it is still the one in its slot.
#[derive(Component, Clone, Copy, PartialEq)]
struct Ticket<const SLOT: u8>(u64);

fn roll(world: &mut World, sides: usize) -> usize {
    world.resource_mut::<Books>().random.usize(..sides)
}

fn meddler<const SLOT: u8>(world: &mut World) -> (Ticket<SLOT>, Behavior) {
    let ticket = Ticket(world.resource_mut::<Books>().random.u64(..));
    (ticket, Behavior::new(move |me| meddle_for_a_while(me, ticket)))
}

async fn meddle_for_a_while<const SLOT: u8>(me: Actor, ticket: Ticket<SLOT>) {
    me.write_resource(|books: &mut Books| books.running.insert(me.id(), me.entity()));
    let _exit = me.defer(|world| {
        let mut books = world.resource_mut::<Books>();
        assert!(books.running.remove(&me.id()).is_some(), "a second exit");
        books.exits += 1;
        if roll(world, 4) == 0 {
            meddle(world);
        }
    });
    for _ in 0..8 {
        assert!(
            me.read(|current: &Ticket<SLOT>| *current == ticket),
            "a step after the cancellation"
        );
        let nap = me.with(|world| {
            meddle(world);
            ms(10 + 10 * roll(world, 4) as u64)
        });
        me.timeout(nap, me.on::<Hit>()).await;
    }
}

fn meddle(world: &mut World) {
    let mut entities = std::mem::take(&mut world.resource_mut::<Books>().entities);
    entities.retain(|&entity| world.get_entity(entity).is_ok());
    if entities.len() < 12 {
        let child = world.spawn_empty().id();
        if let Some(&parent) = entities.get(roll(world, 24)) {
            world.entity_mut(parent).add_child(child);
        }
        entities.push(child);
    }
    let entity = entities[roll(world, entities.len())];
    world.resource_mut::<Books>().entities = entities;
    let (first, (ticket, second)) = (meddler::<0>(world), meddler::<1>(world));
    match roll(world, 10) {
        0 => _ = world.despawn(entity),
        1 => _ = world.entity_mut(entity).remove::<(Ticket<0>, Behavior)>(),
        2 => _ = world.entity_mut(entity).insert(first),
        3 => _ = world.entity_mut(entity).insert((ticket, second.in_slot::<Second>())),
        _ => world.trigger(Hit { entity, damage: 1 }),
    }
}

#[test]
fn every_start_has_one_exit_and_no_step_follows_it() {
    for (seed, mut game) in [Game::new(), Game::fixed()].into_iter().enumerate() {
        let random = fastrand::Rng::with_seed(seed as u64);
        game.insert_resource(Books {
            random,
            entities: Vec::new(),
            running: HashMap::new(),
            exits: 0,
        });
        game.app.add_systems(PreUpdate, |mut commands: Commands| commands.queue(meddle));
        for _ in 0..500 {
            game.frame(25);
            let mut running: Vec<_> = game.resource::<Books>().running.values().copied().collect();
            let mut attached: Vec<_> =
                game.query_filtered::<Entity, With<Behavior>>().iter(&game).collect();
            attached.extend(game.query_filtered::<Entity, With<Behavior<Second>>>().iter(&game));
            running.sort();
            attached.sort();
            assert_eq!(running, attached);
        }
        assert!(game.resource::<Books>().exits > 500);
    }
}
