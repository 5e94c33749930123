//! `cargo run --release --manifest-path benches/save/Cargo.toml [WORKLOAD…]`.
//! `docs/saving-speed.md` has the figures.
//!
//! `drag.rs` and `frames.rs` are compiled twice: here, and without the feature in `baseline/`.

// The platformer's modules hold more than a benchmark needs.
#![allow(dead_code)]

#[path = "../../examples/platformer/hero/mod.rs"]
#[allow(unused_imports)]
mod hero;
#[path = "../../examples/platformer/input.rs"]
mod input;
#[path = "../../examples/platformer/level.rs"]
mod level;
#[path = "../../examples/rollback/monkey.rs"]
mod monkey;
#[path = "../../examples/platformer/physics.rs"]
mod physics;
#[path = "../../examples/platformer/player.rs"]
mod player;
#[path = "../../examples/platformer/saving/hero.rs"]
mod saved_hero;
#[path = "../support/mod.rs"]
mod support;

mod drag;
#[path = "../support/frames.rs"]
mod frames;
mod snapshots;
mod wide;

use behaviors::Behavior;
use behaviors::save::Options;

use level::LEVEL;
use player::Player;
use support::timed;

fn main() {
    let workloads: [(&str, fn()); 4] = [
        ("snapshots", snapshots::compare),
        ("hero", compare_heroes),
        ("drag", compare_drags),
        ("wide", wide::compare),
    ];
    workloads.into_iter().filter(|(name, _)| support::is_selected(name)).for_each(|(_, run)| run());
}

fn compare_heroes() {
    let (on, off) = (frames::Script::random(), save_baseline::frames::Script::random());
    compare_steps(
        "hero",
        (frames::FRAMES, "frame"),
        [&|| off.play_unrecorded(), &|| on.play_unrecorded(), &|| {
            on.play(Player::recorded(&LEVEL))
        }],
    );
}

fn compare_drags() {
    let (on, off) = (drag::Script::random(), save_baseline::drag::Script::random());
    let recorded = || on.play(Behavior::recorded(Options::new(), drag::drag));
    compare_steps(
        "drag",
        (drag::EVENTS, "event"),
        [&|| off.play_unrecorded(), &|| on.play_unrecorded(), &recorded],
    );
}

fn compare_steps(title: &str, units: (usize, &str), [off, on, recording]: [&dyn Fn() -> u64; 3]) {
    let off = ("feature off", &(|| timed(off)) as _);
    support::compare(title, units, &[("not recording", &|| timed(on)), off]);
    support::compare(title, units, &[("recording", &|| timed(recording)), off]);
}
