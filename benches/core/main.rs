//! `cargo bench --bench core [WORKLOAD…]`. `docs/speed.md` describes the workloads.

mod crowd;
mod drag;
mod drag_peers;
mod hero;
mod memory;
mod shape;
mod sleepers;
#[path = "../support/mod.rs"]
mod support;

use std::time::Duration;

const FRAME: Duration = Duration::from_nanos(16_666_667);

fn main() {
    let workloads: [(&str, fn()); 10] = [
        ("drag", drag::compare),
        ("hero", hero::compare),
        ("crowd", crowd::compare),
        ("memory", memory::report),
        ("sleepers", sleepers::compare),
        ("growth", crowd::compare_sizes),
        ("depth", shape::compare_depths),
        ("width", shape::compare_widths),
        ("threads", hero::compare_threads),
        ("inspection", hero::compare_inspection),
    ];
    workloads.into_iter().filter(|(name, _)| support::is_selected(name)).for_each(|(_, run)| run());
}

/// Folds values into a checksum that depends on their order.
fn digest(values: impl IntoIterator<Item = u64>) -> u64 {
    values.into_iter().fold(0, |sum, value| sum.wrapping_mul(0x100_0000_01b3).wrapping_add(value))
}
