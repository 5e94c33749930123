//! Law 4: exact time, from the host alone.

use std::time::Duration;

use behaviors::prelude::*;

use crate::support::{
    Cx, Host, after, assert_mentions, line_at, ms, on, panic_of, say, say_when, state,
};

#[test]
fn timers_do_not_drift() {
    for (ticks, length) in [(625, 16), (1, 10_000), (10_000, 1)] {
        let mut metronome = Behavior::<(), u32, _>::new(|cx| {
            forever(move || async move {
                cx.sleep(ms(100)).await;
                cx.with(|beats| *beats += 1);
            })
        });
        let mut beats = 0;
        (0..ticks).for_each(|_| _ = metronome.tick(ms(length), &mut beats));
        assert_eq!(beats, 100);
    }
}

#[test]
fn a_tick_visits_deadlines_in_time_order_and_then_gives_one_frame() {
    let mut host = Host::new(|cx| {
        let frames = cx.each_frame(|dt, world| world.say(format!("frame:{dt:?}")));
        all((frames, after(cx, 10, "c"), after(cx, 3, "a"), after(cx, 3, "b"), after(cx, 11, "d")))
    });
    assert_eq!(host.tick(10), "a@3 b@3 c@10 frame:10ms");
    assert_eq!(host.tick(0), "frame:0ns");
    assert_eq!(host.tick(5), "d@11 frame:5ms");
}

#[test]
fn time_counts_in_single_nanoseconds() {
    let mut host = Host::new(|cx| cx.sleep(Duration::new(400 * 365 * 86_400, 1)));
    assert_eq!(host.tick_for(Duration::new(400 * 365 * 86_400, 0)), "");
    assert_eq!(host.tick_for(Duration::from_nanos(1)), "done");
}

#[test]
fn two_frame_waits_end_on_exactly_the_second_tick() {
    let mut host = Host::new(|cx| async move { (cx.frame().await, cx.frame().await) });
    assert_eq!([host.tick(16), host.start(), host.feed('a')], ["", "", ""]);
    assert_eq!(host.tick(17), "done:(16ms, 17ms)");
}

#[test]
fn a_frame_gives_only_the_time_since_its_wait_began() {
    let mut host = Host::new(|cx| async move {
        cx.sleep(ms(26)).await;
        cx.frame().await
    });
    assert_eq!([host.tick(16), host.tick(16)], ["", "done:6ms"]);
}

#[test]
fn a_tween_gives_zero_at_its_start_and_one_at_its_deadline() {
    let mut host = Host::new(|cx| async move {
        cx.tween(ms(40), |world, t| world.say(t)).await;
        say_when(cx, "end");
        cx.tween(Duration::ZERO, |world, t| world.say(t)).await;
    });
    assert_eq!(
        [host.start(), host.tick(10), host.feed('a'), host.tick(20)],
        ["0", "0.25", "", "0.75"]
    );
    assert_eq!(host.tick(99), "1 end@40 0 1 done");
}

#[test]
fn a_long_tween_is_not_rounded_up_to_one_before_its_deadline() {
    let (length, last) = (Duration::from_secs(1_000), Duration::from_nanos(1));
    let mut host = Host::new(move |cx| cx.tween(length, |world, t| world.say(t == 1.0)));
    assert_eq!(host.tick_for(length - last), "false false");
    assert_eq!(host.tick_for(last), "true done");
}

#[test]
fn the_clock_saturates_and_a_deadline_past_its_range_never_comes() {
    let mut host = Host::new(|cx| async move {
        let endless = cx.sleep(Duration::MAX);
        first((endless, cx.time_scale(|_| 1e9, cx.sleep(Duration::MAX)), cx.event('a'))).await;
        let end_of_time = cx.now();
        first((cx.sleep(ms(1)), cx.tween(ms(1), |_, _| {}), cx.event('b'))).await;
        cx.now() == end_of_time && end_of_time.as_secs() > 584 * 365 * 86_400
    });
    assert_eq!([host.tick_for(Duration::MAX), host.tick_for(Duration::MAX)], ["", ""]);
    assert_eq!([host.feed('a'), host.tick_for(Duration::MAX)], ["", ""]);
    assert_eq!(host.behavior.needs().time_left(), None);
    assert_eq!(host.feed('b'), "done:true");
}

#[test]
fn slowing_one_character_leaves_the_others_alone() {
    let mut host = Host::new(|cx| async move {
        all((cx.time_scale(|world| world.speed, after(cx, 100, "slow")), after(cx, 100, "free")))
            .await;
        say_when(cx, "both");
    });
    assert_eq!(host.tick(50), "");
    host.world.speed = 0.5;
    assert_eq!(host.tick(99), "free@100");
    assert_eq!(host.tick(1), "slow@100 both@150 done");
}

#[test]
fn a_scale_carries_its_remainder() {
    let nanosecond = Duration::from_nanos(1);
    for (scale, ticks) in [(1.0 / 3.0, 300), (0.1, 1_000), (0.7, 143), (7.0, 15)] {
        let mut host = Host::new(move |cx| {
            cx.time_scale(
                move |_| scale,
                cx.sleep(100 * nanosecond).meanwhile(cx.each_frame(|_, _| {})),
            )
        });
        assert_eq!(
            (1..2_000).find(|_| host.tick_for(nanosecond) == "done"),
            Some(ticks),
            "at {scale}"
        );
    }
}

#[test]
fn at_a_scale_of_zero_events_and_frames_arrive_and_states_stay_set() {
    let mut host = Host::new(|cx| {
        let frames = cx.each_frame(|dt, world| world.say(format!("{dt:?}")));
        cx.time_scale(
            |_| 0.0,
            state(cx, "on", all((after(cx, 1, "slept"), on(cx, 'a', "a"), frames))),
        )
    });
    assert_eq!([host.tick(1_000), host.feed('a')], ["+on 0ns", "a"]);
}

#[test]
fn a_scale_that_changes_within_a_tick_counts_from_that_moment() {
    let mut host = Host::new(|cx| async move {
        let speed_up = async {
            cx.sleep(ms(10)).await;
            cx.with(|world| world.speed = 4.0);
        };
        cx.time_scale(|world| world.speed, cx.sleep(ms(50))).meanwhile(speed_up).await;
        cx.now()
    });
    assert_eq!(host.tick(100), "done:20ms");
}

#[test]
fn a_negative_or_nan_scale_panics() {
    for scale in [-1.0, f64::NAN, f64::NEG_INFINITY] {
        let mut host = Host::new(move |cx| cx.time_scale(move |_| scale, never()));
        let line = line_at(-1);
        assert_mentions(&panic_of(|| host.start()), &[&line, &scale.to_string(), "0 or more"]);
    }
}

async fn cutscene(cx: Cx) {
    let gate = async {
        cx.tween(ms(70), |world, t| world.speed = t.into()).await;
        cx.with(|world| world.flag = true);
    };
    let guard = async {
        cx.until(|world| world.flag).await;
        cx.time_scale(|_| 0.5, after(cx, 20, "salute")).await;
    };
    state(cx, "bars", all((guard, gate, after(cx, 100, "horn"), after(cx, 30, "drum")))).await;
    say(cx, cx.timeout(ms(125), never()).await.is_none());
    say_when(cx, "curtain");
}

#[test]
fn a_skipped_cutscene_leaves_the_same_world() {
    for moment in 0..=24 {
        let mut host = Host::new(|cx| cx.fast_forward_on(cx.event('s'), cutscene(cx)));
        let mut said: Vec<_> = (0..moment).map(|_| host.tick(10)).collect();
        said.push(host.feed('s'));
        said.retain(|words| !words.is_empty() && words != "already-done");
        assert_eq!(said.join(" "), "+bars drum@30 horn@100 salute@90 -bars true curtain@235 done");
        assert_eq!((host.world.speed, host.world.flag), (1.0, true), "skipped at {moment}");
    }
}

#[test]
fn skipping_stops_at_an_event_goes_on_after_it_and_leaves_other_clocks_alone() {
    let mut host = Host::new(|cx| async move {
        let scene = async {
            after(cx, 100, "a").await;
            cx.event('e').await;
            after(cx, 100, "b").await;
        };
        cx.fast_forward_on(cx.event('s'), scene).meanwhile(after(cx, 50, "outside")).await;
        cx.now()
    });
    assert_eq!([host.feed('s'), host.tick(7), host.feed('e')], ["a@100", "", "b@207 done:7ms"]);
}
