//! Thousands of colonists who flee, eat, queue for benches, trade and carry buffs. Start reading at
//! `sim/mind.rs`.
//!
//! `cargo run --release --example colony`, with `-- --help` for the options. Add
//! `--features save` for quick-save and quick-load.

mod demo;
mod options;
mod saves;
mod sim;
mod window;

use std::io::{self, Write};
use std::process::ExitCode;

use options::{Options, USAGE};
use sim::world::Colony;

const SEED: u64 = 1;
const QUICK_SAVE: &str = "colony.save";

fn main() -> ExitCode {
    let options = match options::parse(std::env::args_os().skip(1)) {
        Ok(options) => options,
        Err(mistake) => {
            eprint!("error: {mistake}\n\n{USAGE}");
            return ExitCode::from(2);
        }
    };
    match run(&options) {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("error: {cause}");
            ExitCode::FAILURE
        }
    }
}

fn run(options: &Options) -> Result<(), String> {
    let printed = |outcome: io::Result<()>| match outcome {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.to_string()),
        _ => Ok(()),
    };
    if options.wants_help {
        return printed(write!(io::stdout(), "{USAGE}"));
    }
    let game = || match &options.load {
        Some(file) => saves::load(file),
        None => Ok(saves::new_game(Colony::new(options.colonists, options.attention, SEED))),
    };
    if !options.is_demo {
        let file = options.save.clone().unwrap_or(QUICK_SAVE.into());
        let Err(cause) = window::play(game()?, file) else { return Ok(()) };
        eprintln!("No window could be opened ({cause}), so here is the demo.");
    }
    let mut game = game()?;
    printed(demo::run(&mut game, &mut io::stdout()))?;
    options.save.as_ref().map_or(Ok(()), |file| saves::save(&mut game, file))
}
