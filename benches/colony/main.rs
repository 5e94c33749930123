//! `cargo benchmark --bench colony [WORKLOAD…]`. `docs/actors-speed.md` describes the workloads.

mod focus;
mod frames;
mod measure;
#[cfg(feature = "save")]
mod saves;
mod signals;
/// These hold more than a benchmark needs.
#[allow(dead_code)]
#[path = "../../examples/colony/sim/mod.rs"]
mod sim;
#[allow(dead_code)]
#[path = "../support/mod.rs"]
mod support;
#[path = "../../tests/colony/twin/mod.rs"]
mod twin;
mod with_bonsai;

fn main() {
    let workloads: &[(&str, fn())] = &[
        ("alert", frames::compare_alert),
        ("quiet", frames::compare_quiet),
        ("touch", signals::compare_touches),
        ("keyed", signals::compare_keyed_events),
        ("handover", signals::compare_handovers),
        ("patrol", focus::compare_patrols),
        ("drift", focus::compare_drifts),
        #[cfg(feature = "save")]
        ("keeping", saves::compare_keeping),
        #[cfg(feature = "save")]
        ("files", saves::compare_saves),
        #[cfg(feature = "save")]
        ("growth", saves::compare_growth),
    ];
    workloads.iter().filter(|(name, _)| support::is_selected(name)).for_each(|(_, run)| run());
}
