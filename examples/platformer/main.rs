//! A small platformer whose hero and guards are behaviors. Start reading at `hero/mod.rs`.
//!
//! `cargo run --release --example platformer`, with `-- --help` for the options. Add
//! `--features save` for quick-save, quick-load and rewind.

mod demo;
mod game;
mod guard;
mod hero;
mod input;
mod level;
mod options;
mod physics;
mod player;
#[cfg(feature = "save")]
mod saving;
mod scene;
mod window;

use std::io::{self, Write};
use std::process::ExitCode;

use options::{Command, Reports, USAGE};

fn main() -> ExitCode {
    let mut out = io::stdout();
    let outcome = match options::parse(std::env::args_os().skip(1)) {
        Ok(Command::Play) => window::play().or_else(|cause| {
            eprintln!("No window could be opened ({cause}), so here is the demo.");
            demo::run(&Reports::default(), &mut out)
        }),
        Ok(Command::Demo(reports)) => demo::run(&reports, &mut out),
        Ok(Command::Help) => write!(out, "{USAGE}"),
        Err(mistake) => {
            eprint!("error: {mistake}\n\n{USAGE}");
            return ExitCode::from(2);
        }
    };
    match outcome {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
