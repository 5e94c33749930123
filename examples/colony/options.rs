//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use crate::sim::world::Attention;

pub const USAGE: &str = "\
usage: colony [--demo] [--colonists N] [--quiet] [--save FILE] [--load FILE]

  --demo         play two minutes without a window, and print a summary
  --colonists N  from 1 to 1000000 (default 2000)
  --quiet        colonists look around every few seconds and on alarms, not on every frame
  --save FILE    where F5 saves and F9 loads (default colony.save); the demo saves there at its end
  --load FILE    go on from a save, with its own colonists

Saving and loading need `--features save`.
";

pub struct Options {
    pub wants_help: bool,
    pub is_demo: bool,
    pub colonists: usize,
    pub attention: Attention,
    pub save: Option<PathBuf>,
    pub load: Option<PathBuf>,
}

pub fn parse(mut args: impl Iterator<Item = OsString>) -> Result<Options, String> {
    let attention = Attention::EveryFrame;
    let mut options = Options {
        wants_help: false,
        is_demo: false,
        colonists: 2_000,
        attention,
        save: None,
        load: None,
    };
    while let Some(arg) = args.next() {
        match arg.to_str() {
            Some("--help" | "-h") => options.wants_help = true,
            Some("--demo") => options.is_demo = true,
            Some("--quiet") => options.attention = Attention::Quiet,
            Some("--save") => options.save = Some(args.next().ok_or("--save takes a file")?.into()),
            Some("--load") => options.load = Some(args.next().ok_or("--load takes a file")?.into()),
            Some("--colonists") => {
                let count = args.next().and_then(|count| count.to_str()?.parse().ok());
                options.colonists = count
                    .filter(|count| (1..=1_000_000).contains(count))
                    .ok_or("--colonists takes a number from 1 to 1000000")?;
            }
            _ => return Err(format!("unknown argument {}", arg.display())),
        }
    }
    Ok(options)
}
