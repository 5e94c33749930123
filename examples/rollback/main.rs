//! Two of the platformer's heroes under ggrs, the rollback library. It needs no display or network.
//!
//! `cargo run --release --example rollback --features save`
//!
//! On every frame, ggrs's `SyncTestSession` goes back seven frames, plays them again, and compares
//! checksums. With `-- --world-only`, behaviors are not restored, and it soon finds a difference.

// The platformer's modules hold more than a duel needs.
#![allow(dead_code)]

#[path = "../platformer/hero/mod.rs"]
#[allow(unused_imports)]
mod hero;
#[path = "../platformer/input.rs"]
mod input;
#[path = "../platformer/level.rs"]
mod level;
#[path = "../platformer/physics.rs"]
mod physics;
#[path = "../platformer/player.rs"]
mod player;
#[path = "../platformer/saving/hero.rs"]
mod saved_hero;

mod duel;
mod monkey;
mod session;
#[cfg(test)]
mod tests;

use std::error::Error;
use std::process::ExitCode;

use input::Input;
use monkey::Monkey;
use session::{Restore, Session};

const FRAMES: usize = 10_000;

fn main() -> ExitCode {
    let restore = match &std::env::args_os().skip(1).collect::<Vec<_>>()[..] {
        [] => Restore::WorldAndBehavior,
        [option] if option == "--world-only" => Restore::WorldOnly,
        _ => {
            eprintln!("Usage: rollback [--world-only]");
            return ExitCode::from(2);
        }
    };
    match play(restore) {
        Ok(Session { duel, rollbacks, .. }) => {
            let [left, right] = duel.hits_taken;
            println!("{FRAMES} frames, {rollbacks} rollbacks, and every checksum matched.");
            println!("The heroes took {left} and {right} hits.");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn play(restore: Restore) -> Result<Session, Box<dyn Error>> {
    let mut session = Session::new(restore)?;
    random_inputs().take(FRAMES).try_for_each(|inputs| session.advance(inputs))?;
    Ok(session)
}

fn random_inputs() -> impl Iterator<Item = [Input; 2]> {
    let mut monkeys = [1, 2].map(Monkey::new);
    std::iter::repeat_with(move || monkeys.each_mut().map(|monkey| monkey.next_frame().0))
}
