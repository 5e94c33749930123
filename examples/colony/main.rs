//! Thousands of colonists who flee, eat, queue for benches, trade and carry buffs. Start reading at
//! `sim/mind.rs`.
//!
//! `cargo run --release --example colony`, with `-- --help` for the options.

mod demo;
mod options;
mod sim;
mod window;

use std::io::{self, Write};
use std::process::ExitCode;

use options::USAGE;
use sim::game::Game;
use sim::world::Colony;

const SEED: u64 = 1;

fn main() -> ExitCode {
    let options = match options::parse(std::env::args_os().skip(1)) {
        Ok(options) => options,
        Err(mistake) => {
            eprint!("error: {mistake}\n\n{USAGE}");
            return ExitCode::from(2);
        }
    };
    let (size, attention, mut out) = (options.colonists, options.attention, io::stdout());
    let new_game = move || Game::new(Colony::new(size, attention, SEED));
    let outcome = if options.wants_help {
        write!(out, "{USAGE}")
    } else if options.is_demo {
        demo::run(new_game(), &mut out)
    } else {
        window::play(new_game()).or_else(|cause| {
            eprintln!("No window could be opened ({cause}), so here is the demo.");
            demo::run(new_game(), &mut out)
        })
    };
    match outcome {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
