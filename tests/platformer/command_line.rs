//! The options and the demo.

use std::collections::BTreeSet;
use std::fs;

use crate::demo;
use crate::options::{Command, Reports, parse};

const STATES: [&str; 12] = [
    "idle",
    "run",
    "jump",
    "super jump",
    "fall",
    "crouch",
    "dash",
    "hurt",
    "dead",
    "unarmed",
    "pistol",
    "reloading",
];

fn run(arguments: &[&str]) -> Result<String, String> {
    let Command::Demo(reports) = parse(arguments.iter().map(Into::into))? else {
        panic!("{arguments:?} is not a demo");
    };
    let mut out = Vec::new();
    demo::run(&reports, &mut out).map_err(|error| error.to_string())?;
    Ok(String::from_utf8(out).unwrap())
}

#[test]
fn no_argument_plays_and_help_helps() {
    assert_eq!(parse([]), Ok(Command::Play));
    assert_eq!(parse(["--demo".into()]), Ok(Command::Demo(Reports::default())));
    assert_eq!(parse(["--demo".into(), "--help".into()]), Ok(Command::Help));
}

#[test]
fn mistakes_are_named() {
    assert_eq!(run(&["--dmeo"]).unwrap_err(), "unknown argument `--dmeo`");
    assert_eq!(run(&["--timeline"]).unwrap_err(), "`--timeline` needs a file name");
    assert_eq!(run(&["--diagram", "--demo"]).unwrap_err(), "`--diagram` needs a file name");
    let error = run(&["--timeline", "no/such/folder.svg"]).unwrap_err();
    assert!(error.starts_with("cannot write no/such/folder.svg: "), "{error}");
}

#[test]
fn the_demo_goes_through_every_state() {
    let printed = run(&["--demo"]).unwrap();
    let states =
        printed.lines().skip(1).flat_map(|it| it.split_once(" s  ").unwrap().1.split(", "));
    assert_eq!(states.collect::<BTreeSet<_>>(), STATES.into());
}

#[test]
fn the_demo_gives_the_timeline_the_diagram_and_the_table() {
    let [svg, mermaid] =
        ["svg", "mmd"].map(|it| format!("{}/hero.{it}", env!("CARGO_TARGET_TMPDIR")));
    let printed = run(&["--transitions", "--timeline", &svg, "--diagram", &mermaid]).unwrap();
    assert!(printed.lines().any(|line| line.split_whitespace().take(2).eq(["jump", "fall"])));

    let [svg, mermaid] = [svg, mermaid].map(|path| fs::read_to_string(path).unwrap());
    let document = roxmltree::Document::parse(&svg).unwrap();
    for state in STATES {
        assert!(document.descendants().any(|node| node.text() == Some(state)), "{state}");
        assert!(mermaid.contains(&format!("state \"{state}\"")), "{state}");
    }
}
