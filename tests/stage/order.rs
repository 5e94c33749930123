//! Law 9: deadlines in time order, and everything simultaneous in spawn order.

use std::time::Duration;

use behaviors::prelude::*;

use crate::scene::{Scene, echo};
use crate::support::{World, after, ms, on, say, say_when, seeds, stay};

#[test]
fn deadlines_interleave_over_all_behaviors_before_the_frame() {
    let mut scene = Scene::default();
    scene.spawn(|cx, _| cx.each_frame(|_, world| world.say("frame")));
    scene.spawn(|cx, _| forever(move || after(cx, 3, "a")));
    scene.spawn(|cx, _| forever(move || after(cx, 2, "b")));
    assert_eq!(scene.tick(6), "b@2 a@3 b@4 a@6 b@6 frame");
}

#[test]
fn equal_sleeps_in_reused_slots_wake_in_spawn_order() {
    for crowd in [3, 500] {
        let mut scene = Scene::default();
        let earlier: Vec<_> = (0..crowd).map(|_| scene.spawn(|cx, _| cx.sleep(ms(5)))).collect();
        scene.start();
        fastrand::Rng::with_seed(1)
            .choose_multiple(earlier, crowd)
            .into_iter()
            .rev()
            .for_each(|id| _ = scene.cancel(id));
        for name in ["a", "b", "c"] {
            scene.spawn(move |cx, _| after(cx, 5, name));
        }
        assert_eq!(scene.tick(5), "a@5 b@5 c@5");
    }
}

#[test]
fn the_order_in_which_waits_began_does_not_matter() {
    let mut scene = Scene::default();
    for (name, delay) in [("a", 3), ("b", 2), ("c", 1)] {
        scene.spawn(move |cx, _| async move {
            cx.sleep(ms(delay)).await;
            let looked = async {
                cx.until(World::is_flagged).await;
                say(cx, name);
            };
            all((after(cx, 9 - delay, name), on(cx, 'e', name), looked)).await;
        });
    }
    assert_eq!([scene.tick(9), scene.feed('e')], ["a@9 b@9 c@9", "a b c"]);
    scene.world.flag = true;
    assert_eq!((scene.start().as_str(), scene.stage.len()), ("a b c", 0));
}

#[test]
fn everyone_looks_before_anyone_sees_the_event() {
    let mut scene = Scene::default();
    scene.spawn(|cx, _| echo(cx, "a"));
    scene.spawn(|cx, _| async move {
        cx.until(World::is_flagged).await;
        say(cx, "looked");
        echo(cx, "b").await;
    });
    scene.start();
    scene.world.flag = true;
    assert_eq!(scene.feed('e'), "looked a:e b:e");
}

#[test]
fn a_write_is_seen_by_another_behavior_at_its_next_look() {
    let mut scene = Scene::default();
    scene.spawn(|cx, _| async move {
        cx.until(World::is_flagged).await;
        say_when(cx, "seen");
    });
    scene.spawn(|cx, _| async move {
        cx.sleep(ms(2)).await;
        cx.with(|world| world.flag = true);
    });
    assert_eq!([scene.tick(5), scene.tick(5)], ["", "seen@5"]);
}

#[test]
fn a_late_spawn_shares_the_clock_which_survives_a_clear() {
    let mut scene = Scene::default();
    for name in ["a", "b"] {
        scene.spawn(move |cx, _| stay(cx, name));
    }
    assert_eq!([scene.tick(7), scene.clear()], ["+a +b", "-a -b"]);
    scene.spawn(|cx, _| after(cx, 2, "late"));
    assert_eq!(scene.tick(5), "late@9");
}

#[test]
fn deadlines_of_every_magnitude_come_exactly_and_in_order() {
    for seed in seeds(20) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let any_time =
            |rng: &mut fastrand::Rng| Duration::from_nanos((rng.u64(..) >> rng.u32(8..64)) + 1);
        let mut stage = Stage::<(), Vec<(Duration, BehaviorId)>>::new();
        let (mut now, mut pending) = (Duration::ZERO, Vec::new());
        for _ in 0..40 {
            // Sometimes more than the stage lines up at once, all within one instant or a few.
            let (burst, common) = (rng.u8(..40) == 0, any_time(&mut rng));
            for _ in 0..if burst { 2_500 } else { 50 } {
                let length = if burst {
                    common + Duration::from_nanos(rng.u64(..3))
                } else {
                    any_time(&mut rng)
                };
                let id = stage.spawn(move |cx| async move {
                    cx.sleep(length).await;
                    cx.with(|woken| woken.push((cx.now(), cx.id())));
                });
                pending.push((now + length, id));
            }
            let mut woken = Vec::new();
            stage.start(&mut woken);
            for _ in 0..rng.usize(..40) {
                stage.cancel(pending.swap_remove(rng.usize(..pending.len())).1, &mut woken);
            }
            pending.sort();
            assert_eq!(stage.needs().time_left(), Some(pending[0].0 - now), "seed {seed}");
            let elapsed = any_time(&mut rng);
            stage.tick(elapsed, &mut woken);
            now += elapsed;
            let due: Vec<_> = pending.extract_if(.., |(deadline, _)| *deadline <= now).collect();
            assert_eq!(woken, due, "seed {seed}");
        }
    }
}

#[test]
fn the_clock_saturates() {
    let mut scene = Scene::default();
    scene.spawn(|cx, _| cx.sleep(Duration::MAX));
    scene.spawn(|cx, _| cx.sleep(Duration::from_secs(500 * 365 * 86_400)));
    (0..2).for_each(|_| scene.stage.tick(Duration::MAX, &mut scene.world));
    scene.spawn(|cx, _| after(cx, 1, "too late"));
    assert_eq!(
        (scene.tick(9).as_str(), scene.stage.len(), scene.stage.needs().time_left()),
        ("", 2, None)
    );
}
