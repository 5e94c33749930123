//! The fight as a file. It holds no entity ids.

use behaviors_bevy::{BehaviorProgress, save_behaviors};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::cast::{Health, minion_of, spawn_ogre};

#[derive(Serialize, Deserialize)]
struct SaveGame {
    health: i32,
    ogre: BehaviorProgress,
    minions: Vec<(String, BehaviorProgress)>,
}

pub fn save(world: &mut World, ogre: Entity) -> Result<String> {
    save_behaviors(world, |world| {
        let minion = |minion: &Entity| {
            let (name, progress) = world.entity(*minion).components::<(&Name, &BehaviorProgress)>();
            (name.to_string(), progress.clone())
        };
        let minions = world.get::<Children>(ogre).into_iter().flatten().map(minion).collect();
        let (health, progress) = world.entity(ogre).components::<(&Health, &BehaviorProgress)>();
        Ok(serde_json::to_string(&SaveGame { health: health.0, ogre: progress.clone(), minions })?)
    })?
}

/// Returns the ogre.
pub fn load(world: &mut World, file: &str) -> Result<Entity> {
    let game: SaveGame = serde_json::from_str(file)?;
    let ogre = spawn_ogre(world, game.health);
    world.entity_mut(ogre).insert(game.ogre);
    for (name, progress) in game.minions {
        world.spawn((minion_of(ogre, name), progress));
    }
    Ok(ogre)
}
