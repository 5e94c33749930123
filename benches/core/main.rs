//! `cargo benchmark --bench core [WORKLOAD…]`. `docs/speed.md` describes the workloads.

mod actors;
mod crowd;
mod drag;
mod drag_peers;
mod memory;
mod real_hero;
mod shape;
mod sleepers;
#[path = "../support/mod.rs"]
mod support;
mod walker;

/// The platformer's modules, which hold more than a benchmark needs.
#[allow(dead_code, unused_imports)]
#[path = "../../examples/platformer"]
mod platformer {
    #[path = "../../benches/support/frames.rs"]
    pub mod frames;
    pub mod hero;
    pub mod input;
    pub mod level;
    #[path = "../rollback/monkey.rs"]
    pub mod monkey;
    #[path = "../../tests/platformer/oracle.rs"]
    pub mod oracle;
    pub mod physics;
    pub mod player;
}

use std::time::Duration;

use platformer::{hero, input, level, monkey, physics, player};

const FRAME: Duration = Duration::from_nanos(16_666_667);

fn main() {
    let workloads: [(&str, fn()); 14] = [
        ("drag", drag::compare),
        ("hero", real_hero::compare),
        ("walker", walker::compare),
        ("actors", actors::compare),
        ("crowd", crowd::compare),
        ("memory", memory::report),
        ("sleepers", sleepers::compare),
        ("growth", crowd::compare_sizes),
        ("depth", shape::compare_depths),
        ("width", shape::compare_widths),
        ("timers", shape::compare_timers),
        ("scales", shape::compare_scales),
        ("threads", walker::compare_threads),
        ("inspection", walker::compare_inspection),
    ];
    workloads.into_iter().filter(|(name, _)| support::is_selected(name)).for_each(|(_, run)| run());
}

/// Folds values into a checksum that depends on their order.
fn digest(values: impl IntoIterator<Item = u64>) -> u64 {
    values.into_iter().fold(0, |sum, value| sum.wrapping_mul(0x100_0000_01b3).wrapping_add(value))
}
