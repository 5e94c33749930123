//! Random crowds against a plain model: a list in spawn order that is searched for everything.

mod model;
mod runner;
mod script;

use std::time::Duration;

use behaviors::Stage;
use fastrand::Rng;

use crate::support::seeds;
use model::Model;
use runner::World;
use script::{Generator, Request};

/// Crowds swell and die off in turn, so that slots are compacted and timers rebuilt along the way.
fn compare(seed: u64) -> usize {
    let mut rng = Rng::with_seed(seed);
    let mut generator = Generator::new(rng.fork());
    let (mut stage, mut world, mut model) = (Stage::new(), World::default(), Model::default());
    let mut entries = 0;
    for call in 0..150 {
        let (number, event) = (rng.usize(..=world.ids.len()), generator.event());
        let target = world.ids.get(number).copied();
        match (rng.u8(..32), target) {
            (0..6, _) => {
                let count = if rng.u8(..10) == 0 { rng.usize(..400) } else { 2 };
                for script in (0..count).map(|_| generator.script()) {
                    model.spawn(script.clone());
                    let (number, handle) = (world.ids.len(), stage.handle());
                    world.ids.push(stage.spawn(move |cx| runner::play(cx, handle, number, script)));
                }
            }
            (6..14, _) => {
                stage.feed(&event, &mut world);
                model.feed(event);
            }
            (14..17, Some(id)) => {
                stage.send(id, &event, &mut world);
                model.send(number, event);
            }
            (17..19, Some(id)) => {
                stage.cancel(id, &mut world);
                model.cancel(number);
            }
            (19, _) => {
                world.flag ^= true;
                model.flag ^= true;
            }
            (20, _) => {
                let request = Request::Post(event);
                runner::request(&stage.handle(), &request, 0, &mut world);
                model.request(&request, 0);
            }
            (21, _) if rng.u8(..6) == 0 => {
                stage.clear(&mut world);
                model.clear();
            }
            _ => {
                let time = generator.time() * rng.u64(..3);
                stage.tick(Duration::from_nanos(time), &mut world);
                model.tick(time);
            }
        }
        let context = format!("seed {seed}, call {call}");
        assert_eq!(world.log, std::mem::take(&mut model.log), "{context}");
        let faults = stage.take_faults().into_iter().map(|fault| fault.id);
        assert!(faults.eq(model.faults.drain(..).map(|number| world.ids[number])), "{context}");
        assert_eq!(
            stage.needs().time_left(),
            model.time_left().map(Duration::from_nanos),
            "{context}"
        );
        assert_eq!(stage.len(), model.len(), "{context}");
        assert_eq!(
            target.is_some_and(|id| stage.contains(id)),
            target.is_some() && model.contains(number),
            "{context}"
        );
        entries += world.log.drain(..).count();
    }
    entries
}

#[test]
fn a_stage_agrees_with_a_sorted_list() {
    let entries: usize = seeds(60).map(compare).sum();
    assert!(entries > 200 * seeds(60).count(), "the crowds hardly did anything");
}
