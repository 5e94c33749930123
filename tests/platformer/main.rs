//! The platformer example, without its window.

// What only the window uses is unused here.
#![allow(dead_code)]

#[path = "../../examples/platformer/demo.rs"]
mod demo;
#[path = "../../examples/platformer/game.rs"]
mod game;
#[path = "../../examples/platformer/guard.rs"]
mod guard;
#[path = "../../examples/platformer/hero/mod.rs"]
mod hero;
#[path = "../../examples/platformer/input.rs"]
mod input;
#[path = "../../examples/platformer/level.rs"]
mod level;
#[path = "../../examples/rollback/monkey.rs"]
mod monkey;
#[path = "../../examples/platformer/options.rs"]
mod options;
#[path = "../../examples/platformer/physics.rs"]
mod physics;
#[path = "../../examples/platformer/player.rs"]
mod player;
#[cfg(feature = "save")]
#[path = "../../examples/platformer/saving/mod.rs"]
mod saving;
#[path = "../../examples/platformer/scene.rs"]
mod scene;

mod command_line;
#[path = "../memory/counting.rs"]
mod counting;
mod dash;
mod death;
mod guards;
mod hits;
mod memory;
mod oracle;
mod playthrough;
mod random_keys;
mod rig;
#[cfg(feature = "save")]
mod saves;
mod table;
mod weapon;
