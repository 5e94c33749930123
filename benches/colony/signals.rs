//! The cost of reaching one behavior, among many and among few.

use behaviors::actor::Tokens;
use behaviors::prelude::*;

use crate::measure::{self, Run, timed};
use crate::sim::clock::FRAME;

const SIGNALS: u32 = 20_000;

#[derive(Default)]
struct World {
    called: Option<usize>,
    answered: u64,
    bench: Tokens,
}

type Crowd = Stage<(), World>;

fn compare<F: Future + 'static>(
    title: &str,
    member: fn(Cx<(), World>, usize) -> F,
    signal: fn(&mut Crowd, &mut World, usize),
) {
    let among = |size: usize| -> Run {
        let (mut stage, mut world) = (Crowd::new(), World::default());
        (0..size).for_each(|id| _ = stage.spawn(move |cx| member(cx, id)));
        stage.start(&mut world);
        timed(|| {
            // A prime stride scatters them over the crowd.
            (0..SIGNALS as usize).for_each(|it| signal(&mut stage, &mut world, it * 7_919 % size));
            assert_eq!(world.answered, u64::from(SIGNALS));
            world.answered
        })
    };
    let (many, few) = (|| among(100_000), || among(1_000));
    measure::compare(title, (SIGNALS, title), &[("100000", 0, &many), ("1000", 0, &few)]);
}

fn answer(world: &mut World) {
    world.called = None;
    world.answered += 1;
}

pub fn compare_touches() {
    let member = |cx: Cx<(), World>, id| {
        cx.look_on(id, async move {
            loop {
                cx.until(|world| world.called == Some(id)).await;
                cx.with(answer);
            }
        })
    };
    compare("touch", member, |stage, world, id| {
        world.called = Some(id);
        stage.touch(id);
        stage.start(world);
    });
}

pub fn compare_keyed_events() {
    let member = |cx: Cx<(), World>, id| cx.listen_on(id, cx.each(|(), world| answer(world)));
    compare("keyed", member, |stage, world, id| stage.feed_on(id, &(), world));
}

/// The whole crowd queues for one bench.
pub fn compare_handovers() {
    let member = |cx: Cx<(), World>, _| async move {
        loop {
            cx.holding(|world| &mut world.bench, cx.sleep(FRAME)).await;
            cx.with(answer);
        }
    };
    compare("handover", member, |stage, world, _| stage.tick(FRAME, world));
}
