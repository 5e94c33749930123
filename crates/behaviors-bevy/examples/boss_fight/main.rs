//! A boss with two phases, minions that attack in turns, a stagger that interrupts an attack and
//! resumes it, and a save in mid-fight.
//!
//! It runs headless and prints its timeline: `cargo run -p behaviors-bevy --example boss_fight`. With
//! `--features save`, the fight is saved on the way and goes on in a new app.

#[cfg(feature = "save")]
mod save_game;
#[cfg(not(feature = "save"))]
mod without_saving;

mod cast;

use std::time::Duration;

use behaviors_bevy::prelude::*;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use cast::{Hit, Roar, Timeline, spawn_ogre};

/// The player's hits, by frame.
const HITS: [(u32, i32); 7] =
    [(100, 10), (350, 20), (450, 5), (700, 15), (1100, 15), (1120, 15), (1140, 15)];

fn new_app(timeline: Timeline) -> App {
    let mut app = App::new();
    app.add_plugins((TimePlugin, BehaviorPlugin::default().faults_as_errors()))
        .add_behavior_event::<Hit>()
        .add_keyed_behavior_message::<Roar>()
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(10)))
        .insert_resource(timeline);
    // Bevy's clock only starts in the first update.
    app.update();
    app
}

/// Plays the fight at 100 simulated frames a second, and returns its timeline.
pub fn fight() -> Result<Vec<String>> {
    let app = &mut new_app(Timeline::default());
    let ogre = &mut spawn_ogre(app.world_mut(), 100);
    for frame in 1..6000 {
        app.world_mut().resource_mut::<Timeline>().frame = frame;
        app.update();
        if app.world().get_entity(*ogre).is_err() {
            return Ok(app.world().resource::<Timeline>().lines.clone());
        }
        // One minion is lunging, and the other waits for the token.
        #[cfg(feature = "save")]
        if frame == 880 {
            let file = save_game::save(app.world_mut(), *ogre)?;
            *app = new_app(app.world().resource::<Timeline>().clone());
            *ogre = save_game::load(app.world_mut(), &file)?;
            cast::note(app.world_mut(), "The game", "is saved, and loaded into a new app");
        }
        for (_, damage) in HITS.into_iter().filter(|hit| hit.0 == frame) {
            app.world_mut().trigger(Hit { entity: *ogre, damage });
        }
    }
    Err("the boss never fell".into())
}

fn main() -> Result {
    println!("{}", fight()?.join("\n"));
    Ok(())
}
