//! Plays a script of keys without a display, and reports what the hero did.

use std::io::{self, Write};
use std::path::Path;
use std::{fs, iter};

use crate::game::Game;
use crate::input::Key::{Dash, Down, Fire, Jump, Reload, Restart, Right};
use crate::input::{Input, Key, Keys};
use crate::level::LEVEL;
use crate::options::Reports;
use crate::physics::FRAME;

/// For how many frames to hold which keys.
const SCRIPT: &[(usize, &[Key])] = &[
    (26, &[]),
    // Up the step to the pistol, and try it.
    (16, &[Right]),
    (22, &[Right, Jump]),
    (26, &[]),
    (6, &[Fire]),
    (14, &[Reload]),
    // A super jump.
    (44, &[Down]),
    (74, &[]),
    // Over the spikes, and over the pit with a dash.
    (6, &[Right]),
    (24, &[Right, Jump]),
    (22, &[Right]),
    (22, &[Right, Jump]),
    (12, &[Right, Dash]),
    (40, &[]),
    // Into a guard, three times.
    (160, &[Right]),
    (20, &[]),
    (42, &[Restart]),
];

pub fn run(reports: &Reports, out: &mut impl Write) -> io::Result<()> {
    let mut game = Game::new(LEVEL);
    game.player.behavior.inspect(4096);
    let (mut input, mut shown) = (Input::default(), String::new());
    let frames = SCRIPT.iter().flat_map(|&(frames, keys)| iter::repeat_n(Keys::of(keys), frames));
    writeln!(out, "    time  states")?;
    for (frame, held) in (0..).zip(frames) {
        input = input.then(held);
        game.advance(input);
        let states = game.player.behavior.tree().expect("he is inspected").states().join(", ");
        if states != shown {
            writeln!(out, "{:6.2} s  {states}", (FRAME * frame).as_secs_f64())?;
            shown = states;
        }
    }

    let trace = game.player.behavior.trace().expect("he is inspected");
    if let Some(path) = &reports.timeline {
        save(path, &trace.timeline_svg())?;
    }
    if let Some(path) = &reports.diagram {
        save(path, &trace.transitions().mermaid())?;
    }
    if reports.transitions {
        write!(out, "\n{}", trace.transitions())?;
    }
    Ok(())
}

fn save(path: &Path, text: &str) -> io::Result<()> {
    fs::write(path, text)
        .map_err(|error| io::Error::other(format!("cannot write {}: {error}", path.display())))
}
