//! Inspecting one behavior of a stage, or all.

use behaviors::prelude::*;

use crate::support::ms;

fn guard(cx: Cx<char>) -> impl Future<Output = ()> {
    cx.sleep(ms(100)).named("nap")
}

fn drawn(stage: &Stage<char>, id: BehaviorId) -> Option<String> {
    stage.tree(id).map(|tree| format!("{tree:#}"))
}

#[test]
fn a_sleeper_can_be_inspected_and_its_time_runs_down_without_steps() {
    let mut stage = Stage::new();
    let [watched, other] = [(); 2].map(|()| stage.spawn(guard));
    stage.tick(ms(10), &mut ());
    stage.inspect(watched, 8);
    stage.tick(ms(10), &mut ());
    stage.tick(ms(10), &mut ());
    assert_eq!(drawn(&stage, watched).unwrap(), "nap\n└─ sleep, 70ms left\n");
    assert_eq!(stage.trace(watched).unwrap().to_string(), "    0.010 s  enter   nap\n");
    assert!(stage.tree(other).is_none() && stage.trace(other).is_none());
    stage.tick(ms(70), &mut ());
    assert!(stage.is_empty() && stage.tree(watched).is_none() && stage.trace(watched).is_none());
}

#[test]
fn inspect_all_covers_behaviors_from_every_source_until_it_is_stopped() {
    let mut stage = Stage::new();
    let mut ids = vec![stage.spawn(guard), stage.handle().spawn(guard)];
    stage.inspect_all(8);
    ids.extend([stage.spawn(guard), stage.handle().spawn(guard)]);
    stage.start(&mut ());
    for &id in &ids {
        assert_eq!(drawn(&stage, id).unwrap(), "nap\n└─ sleep, 100ms left\n");
    }
    stage.stop_inspecting(ids[0]);
    assert!(stage.tree(ids[0]).is_none() && stage.tree(ids[1]).is_some());
    stage.stop_inspecting_all();
    ids.push(stage.spawn(guard));
    stage.start(&mut ());
    assert!(ids.iter().all(|&id| stage.tree(id).is_none()));
}

#[test]
fn a_trace_follows_its_behavior_when_the_crowd_around_it_goes() {
    let mut stage = Stage::new();
    (0..300).for_each(|_| _ = stage.spawn(|cx| cx.event('q').named("crowd")));
    let id = stage.handle().spawn(guard);
    stage.inspect(id, 8);
    stage.feed(&'q', &mut ());
    assert_eq!((stage.len(), stage.tree(id).unwrap().states()), (1, vec!["nap"]));
}
