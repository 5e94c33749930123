//! Memory stays flat in a long run, and comes back after a crowd.

use std::time::Duration;

use behaviors::prelude::*;

use crate::counting::growth;
use crate::support::ms;

const HOUR: Duration = Duration::from_secs(3_600);
/// What an empty stage may keep, against megabytes for the crowds here.
const SMALL: isize = 64 * 1_024;

async fn race_again_and_again(cx: Cx<char, u32>) -> Never {
    forever(|| async {
        // A new deadline each round, although the clock stands.
        let limit = HOUR + ms(cx.get(|rounds| *rounds).into());
        first((cx.event('a'), cx.sleep(limit))).await;
        cx.with(|rounds| *rounds += 1);
    })
    .await
}

#[test]
fn losers_do_not_pile_up() {
    let (mut behavior, mut rounds) = (Behavior::new(race_again_and_again), 0);
    assert_eq!(growth(|| (0..1_000_000).for_each(|_| _ = behavior.feed(&'a', &mut rounds))), 0);
    assert_eq!(rounds, 1_000_000);
}

#[test]
fn losers_do_not_pile_up_on_a_stage() {
    let (mut stage, mut rounds) = (Stage::new(), 0);
    stage.spawn(race_again_and_again);
    let grown = growth(|| (0..1_000_000).for_each(|_| stage.feed(&'a', &mut rounds)));
    assert!(grown < SMALL && rounds == 1_000_000, "{grown} bytes in {rounds} rounds");
}

#[test]
fn a_crowd_gives_its_memory_back_however_it_goes() {
    type Ending = fn(&mut Stage<char>, Vec<BehaviorId>);
    let endings: [(&str, Ending); 5] = [
        ("by time", |stage, _| stage.tick(2 * HOUR, &mut ())),
        ("by event", |stage, _| stage.feed(&'q', &mut ())),
        ("by cancel", |stage, ids| ids.into_iter().for_each(|id| stage.cancel(id, &mut ()))),
        ("by clear", |stage, _| stage.clear(&mut ())),
        ("by handle", |stage, ids| {
            ids.into_iter().for_each(|id| stage.handle().cancel(id));
            stage.start(&mut ());
        }),
    ];
    for (name, end) in endings {
        let mut stage = Stage::new();
        let kept = growth(|| {
            let spawn =
                |index| stage.handle().spawn(move |cx| cx.timeout(HOUR + ms(index), cx.event('q')));
            let ids = (0..30_000).map(spawn).collect();
            stage.spawn(|_| never());
            stage.start(&mut ());
            end(&mut stage, ids);
        });
        assert!(kept < SMALL && stage.len() <= 1, "{name}: {kept} bytes for {stage:?}");
    }
}

#[test]
fn a_stream_of_short_lives_beside_a_long_one_stays_flat() {
    let mut stage = Stage::<()>::new();
    let handle = stage.handle();
    stage.spawn(|cx| {
        cx.each_frame(move |_, ()| _ = handle.spawn(|cx| cx.timeout(HOUR, cx.sleep(ms(10)))))
    });
    let grown = growth(|| (0..50_000).for_each(|_| stage.tick(ms(1), &mut ())));
    assert!(grown < SMALL && stage.len() == 11, "{grown} bytes for {stage:?}");
}

#[test]
fn faults_that_nobody_collects_stay_flat() {
    let mut stage = Stage::<()>::new();
    let mut fail = |times| {
        for _ in 0..times {
            stage.spawn(|_| async { std::panic::resume_unwind(Box::new("quietly")) });
            stage.start(&mut ());
        }
    };
    fail(2_000);
    assert_eq!(growth(|| fail(5_000)), 0);
}

#[test]
fn a_full_trace_stays_flat() {
    let mut behavior = Behavior::<char, (), _>::new(|cx| {
        forever(move || {
            let state = cx.event('a').named(String::from("inner")).named("outer");
            state.interrupted_by(move || cx.event('h'), move |()| cx.frame().named("handler"))
        })
    });
    behavior.inspect(64);
    let mut run = |cycles| {
        for _ in 0..cycles {
            behavior.feed(&'h', &mut ());
            behavior.tick(ms(1), &mut ());
            behavior.feed(&'a', &mut ());
        }
    };
    run(100);
    let grown = growth(|| run(5_000));
    assert!(grown < 1_024, "{grown} bytes");
}
