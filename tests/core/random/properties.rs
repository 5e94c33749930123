//! What holds for every program and script.

use std::collections::HashMap;
use std::time::Duration;

use behaviors::prelude::*;
use fastrand::Rng;

use super::interpreter::{self, Interpreter};
use super::program::{Call, Entry, Program, World, program, program_without_frames, script};
use super::runner::{self, live_nodes};
use crate::support::seeds;

fn needs_of(needs: Needs) -> interpreter::Needs {
    let time_left = needs.time_left().map(|left| left.as_nanos().try_into().unwrap());
    let (events, frames, conditions) = (needs.events(), needs.frames(), needs.conditions());
    interpreter::Needs { events, frames, conditions, time_left }
}

fn case(seed: u64) -> (Program, Vec<Call>, Rng) {
    let mut rng = Rng::with_seed(seed);
    (program(&mut rng), script(&mut rng), rng)
}

#[test]
fn behaviors_agree_with_a_plain_interpreter() {
    let mut entries = 0;
    for seed in seeds(10_000) {
        let (program, script, _) = case(seed);
        let (mut behavior, mut interpreter) =
            (runner::behavior(&program), Interpreter::new(&program));
        let (mut world, mut expected) = (World::default(), World::default());
        for (index, &call) in script.iter().enumerate() {
            let context = || format!("seed {seed}\n{program:?}\n{:?}", &script[..=index]);
            let status = runner::call(&mut behavior, call, &mut world);
            let expected_status = interpreter.call(call, &mut expected);
            assert_eq!((status, &world), (expected_status, &expected), "{}", context());
            assert_eq!(needs_of(behavior.needs()), interpreter.needs(), "{}", context());
            entries += world.log.drain(..).count();
            expected.log.clear();
        }
    }
    assert!(entries > 10 * seeds(10_000).count(), "the programs hardly did anything");
}

#[test]
fn recutting_time_changes_nothing() {
    for seed in seeds(3_000) {
        let mut rng = Rng::with_seed(seed);
        let (program, script) = (program_without_frames(&mut rng), script(&mut rng));
        let mut recut = Vec::new();
        for &call in &script {
            let Call::Tick(mut left) = call else {
                recut.push(call);
                continue;
            };
            while left > 0 && rng.u8(..8) > 0 {
                let part = rng.u64(..=left.min(3));
                recut.push(Call::Tick(part));
                left -= part;
            }
            recut.push(Call::Tick(left));
        }
        let outcome = |script: &[Call]| {
            let (mut behavior, mut world) = (runner::behavior(&program), World::default());
            script.iter().for_each(|&call| _ = runner::call(&mut behavior, call, &mut world));
            // A tween shows its progress once a frame, so only its end is comparable.
            world.log.retain(|entry| !matches!(entry, Entry::Progress(_, t) if *t < 1.0));
            (world, behavior.is_finished(), behavior.needs())
        };
        assert_eq!(outcome(&script), outcome(&recut), "seed {seed}\n{program:?}\n{script:?}");
    }
}

#[test]
fn cancelling_after_any_prefix_runs_each_exit_once_and_leaks_nothing() {
    for seed in seeds(400) {
        let (program, script, _) = case(seed);
        for prefix in (0..=script.len()).map(|length| &script[..length]) {
            let context = || format!("seed {seed}\n{program:?}\n{prefix:?}");
            let (mut behavior, mut interpreter) =
                (runner::behavior(&program), Interpreter::new(&program));
            let (mut world, mut expected) = (World::default(), World::default());
            for &call in prefix {
                runner::call(&mut behavior, call, &mut world);
                interpreter.call(call, &mut expected);
            }
            behavior.cancel(&mut world);
            interpreter.cancel(&mut expected);
            assert_eq!(live_nodes(), 0, "{}", context());

            behavior.cancel(&mut world);
            assert_eq!(behavior.tick(Duration::MAX, &mut world), Status::AlreadyDone);
            assert_eq!(world, expected, "{}", context());
            assert!(world.props.are_put_away(), "{}", context());
            assert!(entries_and_exits_alternate(&world.log), "{}", context());
        }
    }
}

fn entries_and_exits_alternate(log: &[Entry]) -> bool {
    let mut is_inside = HashMap::new();
    let alternate = log.iter().all(|entry| match *entry {
        Entry::Set(mark) | Entry::Deferred(mark) => is_inside.insert(mark, true) != Some(true),
        Entry::Unset(mark) | Entry::Exited(mark) => is_inside.insert(mark, false) == Some(true),
        _ => true,
    });
    alternate && !is_inside.into_values().any(|is_inside| is_inside)
}

#[test]
fn inspection_changes_nothing() {
    for seed in seeds(2_000) {
        let (program, script, mut rng) = case(seed);
        let (mut plain, mut inspected) = (runner::behavior(&program), runner::behavior(&program));
        let (mut expected, mut world) = (World::default(), World::default());
        for &call in &script {
            match rng.u8(..12) {
                0..3 => inspected.inspect(rng.usize(..20)),
                3 => inspected.stop_inspecting(),
                4 => drop((inspected.tree(), inspected.trace().map(|trace| trace.transitions()))),
                5 => drop(inspected.trace().map(|trace| trace.timeline_svg())),
                _ => {}
            }
            let status = runner::call(&mut inspected, call, &mut world);
            assert_eq!(status, runner::call(&mut plain, call, &mut expected), "seed {seed}");
            assert_eq!(needs_of(inspected.needs()), needs_of(plain.needs()), "seed {seed}");
        }
        inspected.cancel(&mut world);
        plain.cancel(&mut expected);
        assert_eq!(world, expected, "seed {seed}\n{program:?}\n{script:?}");
    }
}

#[test]
fn tree_and_trace_show_the_states_that_the_interpreter_is_in() {
    use behaviors::inspect::Change::{Entered, Resumed};

    for seed in seeds(2_000) {
        let (program, script, _) = case(seed);
        let (mut behavior, mut interpreter) =
            (runner::behavior(&program), Interpreter::new(&program));
        let (mut world, mut expected) = (World::default(), World::default());
        behavior.inspect(usize::MAX);
        for (index, &call) in script.iter().enumerate() {
            let context = || format!("seed {seed}\n{program:?}\n{:?}", &script[..=index]);
            runner::call(&mut behavior, call, &mut world);
            interpreter.call(call, &mut expected);
            let mut states = interpreter.states();
            assert_eq!(behavior.tree().unwrap().states(), states, "{}", context());

            let trace = behavior.trace().unwrap();
            let latest: HashMap<_, _> = trace.entries().map(|it| (it.name, it.change)).collect();
            let mut traced: Vec<_> = latest
                .keys()
                .copied()
                .filter(|name| matches!(latest[name], Entered | Resumed))
                .collect();
            traced.sort_unstable();
            states.sort_unstable();
            assert_eq!(traced, states, "{}", context());
        }
    }
}

#[test]
fn a_stage_runs_a_program_as_a_lone_behavior_does() {
    for seed in seeds(2_000) {
        let (program, script, _) = case(seed);
        let (mut lone, mut stage) = (runner::behavior(&program), Stage::new());
        let copy = program.clone();
        let id = stage.spawn(|cx| runner::play_owned(cx, copy));
        let (mut expected, mut world) = (World::default(), World::default());
        for (index, &call) in script.iter().enumerate() {
            runner::call(&mut lone, call, &mut expected);
            match call {
                Call::Start => stage.start(&mut world),
                Call::Feed(event) if index % 2 == 0 => stage.feed(&event, &mut world),
                Call::Feed(event) => stage.send(id, &event, &mut world),
                Call::Tick(time) => stage.tick(Duration::from_nanos(time), &mut world),
                Call::CatchUp(time) => stage.catch_up(Duration::from_nanos(time), &mut world),
                Call::Toggle(flag) => world.flags[flag] ^= true,
            }
            assert_eq!(
                (stage.needs(), stage.is_empty()),
                (lone.needs(), lone.is_finished()),
                "seed {seed}"
            );
        }
        stage.clear(&mut world);
        lone.cancel(&mut expected);
        assert_eq!(world, expected, "seed {seed}\n{program:?}\n{script:?}");
    }
}
