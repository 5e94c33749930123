//! Plays a cutscene script, each statement as soon as it has arrived.
//!
//! `cargo run --example script -- examples/script/intro.script`

mod cutscene;

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal};
use std::process::ExitCode;
use std::time::Duration;

use cutscene::Theatre;

const USAGE: &str = r#"usage: script [FILE]

Plays the script in FILE, or on standard input if FILE is absent or `-`. On a terminal it takes
its time; into a file or a pipe it does not wait. A statement ends with its line, or at `;`.

  say Mira: "I have ", coins, " coins."     the speaker is optional
  wait 1.5                                  seconds
  move Mira to 10, 2 in 3                   without `in`, at once
  set coins = (coins + 1) * 2               + - * / % == != < <= > >= and or not
  if coins > 3 { … } else if … else { … }
  repeat 3 { … }
  together { … }                            all its statements side by side
  race { … }                                likewise, until the first has ended
  do { … }                                  in turn, as one branch of those two
  # a comment

In place of `{ … }`, a block can be a `:` and the indented lines under it:

  if coins > 3:
      say "Rich!"
  else:
      say "Poor.""#;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let path = match arguments.as_slice() {
        [] => None,
        [only] if only == "-" => None,
        [only] if only == "-h" || only == "--help" => {
            println!("{USAGE}");
            return ExitCode::SUCCESS;
        }
        [path] if !path.to_string_lossy().starts_with("--") => Some(path),
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    let name = path.map_or("standard input".into(), |path| path.to_string_lossy());
    let (mut out, mut errors) = (io::stdout(), io::stderr());
    let pause: fn(Duration) = if out.is_terminal() { std::thread::sleep } else { drop };
    let theatre = Theatre::new(&name, &mut out, &mut errors, pause);
    let was_faultless = match path {
        Some(path) => File::open(path).and_then(|file| theatre.run(file)),
        None => theatre.run(io::stdin().lock()),
    };
    match was_faultless {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{name}: {error}");
            ExitCode::FAILURE
        }
    }
}
