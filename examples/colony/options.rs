//! The command line.

use std::ffi::OsString;

use crate::sim::world::Attention;

pub const USAGE: &str = "\
usage: colony [--demo] [--colonists N] [--quiet]

  --demo         play two minutes without a window, and print a summary
  --colonists N  from 1 to 1000000 (default 2000)
  --quiet        colonists look around every few seconds and on alarms, not on every frame
";

pub struct Options {
    pub wants_help: bool,
    pub is_demo: bool,
    pub colonists: usize,
    pub attention: Attention,
}

pub fn parse(mut args: impl Iterator<Item = OsString>) -> Result<Options, String> {
    let attention = Attention::EveryFrame;
    let mut options = Options { wants_help: false, is_demo: false, colonists: 2_000, attention };
    while let Some(arg) = args.next() {
        match arg.to_str() {
            Some("--help" | "-h") => options.wants_help = true,
            Some("--demo") => options.is_demo = true,
            Some("--quiet") => options.attention = Attention::Quiet,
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
