//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

pub const USAGE: &str = "\
Usage: platformer [--demo] [--transitions] [--timeline FILE] [--diagram FILE]

Opens the game in a window. With no display, or with any option, plays a built-in script instead.

  --demo           print the hero's states against time
  --transitions    also print the table of the transitions that were seen
  --timeline FILE  also write the states against time, as SVG
  --diagram FILE   also write the transitions, as a Mermaid state diagram
  -h, --help       print this
";

#[derive(Debug, PartialEq, Eq)]
pub enum Command {
    Play,
    Demo(Reports),
    Help,
}

/// What the demo gives besides the hero's states.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Reports {
    pub transitions: bool,
    pub timeline: Option<PathBuf>,
    pub diagram: Option<PathBuf>,
}

pub fn parse(arguments: impl IntoIterator<Item = OsString>) -> Result<Command, String> {
    let mut arguments = arguments.into_iter().peekable();
    if arguments.peek().is_none() {
        return Ok(Command::Play);
    }
    let mut reports = Reports::default();
    while let Some(argument) = arguments.next() {
        let argument = argument.to_string_lossy();
        let mut file = || {
            let name = arguments.next_if(|next| !next.as_encoded_bytes().starts_with(b"-"));
            name.map(PathBuf::from).ok_or_else(|| format!("`{argument}` needs a file name"))
        };
        match &*argument {
            "--demo" => {}
            "--transitions" => reports.transitions = true,
            "--timeline" => reports.timeline = Some(file()?),
            "--diagram" => reports.diagram = Some(file()?),
            "-h" | "--help" => return Ok(Command::Help),
            unknown => return Err(format!("unknown argument `{unknown}`")),
        }
    }
    Ok(Command::Demo(reports))
}
