//! Taking turns.

use behaviors::actor::Tokens;
use behaviors::prelude::*;
use fastrand::Rng;

use crate::scene::Scene;
use crate::support::{Cx, Host, World, assert_mentions, line_at, ms, say_when, seeds, state};

fn bench(world: &mut World) -> &mut Tokens {
    &mut world.bench
}

async fn work(cx: Cx, name: impl ToString + Copy, millis: u64) {
    cx.holding(bench, state(cx, name, cx.sleep(ms(millis)))).await;
}

#[test]
fn ten_workers_make_as_much_at_any_tick_length() {
    for tick in [1, 16, 1_000] {
        let mut scene = Scene::default();
        for _ in 0..10 {
            scene.spawn(|cx, _| {
                forever(move || async move {
                    cx.holding(bench, cx.sleep(ms(10))).await;
                    cx.with(|world| world.speed += 1.0);
                })
            });
        }
        (0..2_000 / tick).for_each(|_| assert_eq!(scene.tick(tick), ""));
        assert_eq!(scene.world.speed, 200.0);
    }
}

#[test]
fn first_come_is_first_served_whatever_the_spawn_order() {
    let mut scene = Scene::default();
    for (name, arrival) in [('a', 3), ('b', 2), ('c', 1)] {
        scene.spawn(move |cx, _| async move {
            cx.sleep(ms(arrival)).await;
            work(cx, name, 10).await
        });
    }
    assert_eq!(scene.tick(5), "+c");
    assert_eq!((scene.world.bench.free(), scene.world.bench.waiting()), (0, 2));
    assert!(!scene.stage.needs().conditions(), "the queue is not polled");
    assert_eq!(scene.tick(99), "-c +b -b +a -a");
    assert_eq!(scene.world.bench, Tokens::new(1));
}

#[test]
fn a_cancellation_a_fault_and_leaving_the_queue_give_it_up() {
    let mut scene = Scene::default();
    let cancelled = scene.spawn(|cx, _| work(cx, 'a', 99));
    scene.spawn(|cx, _| cx.timeout(ms(5), work(cx, 'b', 99)));
    scene.spawn(|cx, _| cx.holding(bench, async { panic!("ouch") }));
    scene.spawn(|cx, _| work(cx, 'd', 99));
    assert_eq!(scene.tick(6), "+a");
    assert_eq!(scene.cancel(cancelled), "-a +d !:ouch");
    assert_eq!(scene.clear(), "-d");
    assert_eq!(scene.world.bench, Tokens::new(1));
}

#[test]
fn a_fleeing_worker_gives_up_the_bench_and_queues_again_with_its_clock_stopped() {
    let mut scene = Scene::default();
    let timid = scene.spawn(|cx, _| {
        work(cx, 'a', 10).interrupted_by(move || cx.event('!'), move |()| cx.sleep(ms(2)))
    });
    scene.spawn(|cx, _| work(cx, 'b', 10));
    scene.spawn(|cx, _| work(cx, 'c', 10));
    scene.stage.inspect(timid, 0);
    assert_eq!([scene.tick(4), scene.feed('!'), scene.tick(5)], ["+a", "-a +b", ""]);
    assert_mentions(
        &scene.stage.tree(timid).unwrap().to_string(),
        &["[frozen] sleep, 6ms left", "token"],
    );
    assert_eq!([scene.tick(15), scene.tick(5), scene.tick(1)], ["-b +c -c +a", "", "-a"]);
}

#[test]
fn the_next_holder_does_not_see_the_event_that_freed_the_token() {
    let mut scene = Scene::default();
    for name in ['a', 'b'] {
        scene.spawn(move |cx, _| {
            cx.holding(bench, state(cx, name, cx.event('x'))).meanwhile(cx.event('y'))
        });
    }
    assert_eq!([scene.start(), scene.feed('x'), scene.feed('x')], ["+a", "-a +b", "-b"]);
}

#[test]
fn branches_of_one_behavior_take_turns_on_a_stage_and_off_it() {
    let crew = |cx: Cx| async move {
        _ = all(['a', 'b', 'c'].map(|name| work(cx, name, 10))).await;
        say_when(cx, "end")
    };
    let mut scene = Scene::default();
    scene.spawn(move |cx, _| crew(cx));
    assert_eq!(scene.tick(99), "+a -a +b -b +c -c end@30");
    assert_eq!(Host::new(crew).tick(99), "+a -a +b -b +c -c end@30 done");
}

#[test]
fn the_queue_finds_its_way_when_the_tokens_are_replaced() {
    let mut scene = Scene::default();
    scene.spawn(|cx, _| work(cx, 'a', 10));
    scene.spawn(|cx, _| work(cx, 'b', 10));
    scene.spawn(|cx, _| work(cx, 'c', 10));
    scene.start();
    scene.world.bench = scene.world.bench.clone();
    assert_eq!(scene.tick(10), "-a +b");
    scene.world.bench = Tokens::new(2);
    assert_eq!(scene.start(), "+c");
}

#[test]
fn passing_a_token_around_for_ever_in_one_instant_is_a_runaway() {
    let mut scene = Scene::default();
    scene.spawn(|cx, _| work(cx, 'a', 1));
    for _ in 0..2 {
        scene.spawn(|cx, _| forever(move || cx.holding(bench, async {})));
    }
    let line = line_at(-2);
    assert_mentions(&scene.tick(1), &["runaway", &line]);
    assert_eq!(scene.world.bench, Tokens::new(1));
}

/// Workers who are impatient, are stunned, and are paused.
#[test]
fn random_crews_do_the_same_at_any_tick_length_and_never_share_a_token() {
    let mut turns = 0;
    for seed in seeds(300) {
        let run = |tick: u64| {
            let (mut rng, mut scene) = (Rng::with_seed(seed), Scene::default());
            let count = rng.usize(1..4);
            scene.world.bench.set_count(count);
            for name in 0..rng.u8(2..9) {
                let [length, patience, calm, stun] = [(); 4].map(|()| rng.u64(1..30));
                scene.spawn(move |cx, _| {
                    forever(move || cx.timeout(ms(length + patience), work(cx, name, length)))
                        .interrupted_by(
                            move || cx.sleep(ms(3 * calm)),
                            move |()| cx.sleep(ms(stun)),
                        )
                });
            }
            let said = Vec::from_iter((0..240 / tick).map(|_| scene.tick(tick)));
            let said = Vec::from_iter(said.join(" ").split_whitespace().map(String::from));
            let held = said.iter().fold(0, |held, word| {
                assert!(held <= count && !word.starts_with('!'), "seed {seed}: {said:?}");
                if word.starts_with('+') { held + 1 } else { held - 1 }
            });
            assert_eq!(scene.world.bench.free(), count - held, "seed {seed}");
            assert!(held == count || scene.world.bench.waiting() == 0, "seed {seed}");
            scene.clear();
            assert_eq!(scene.world.bench, Tokens::new(count), "seed {seed}");
            said
        };
        let said = run(1);
        assert_eq!([run(16), run(240)], [said.clone(), said.clone()], "seed {seed}");
        turns += said.len();
    }
    assert!(turns > 20 * seeds(300).count(), "the crews hardly did anything");
}
