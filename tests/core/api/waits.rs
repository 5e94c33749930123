//! Actions and waits, and the types that they work with.

use std::fmt::Write;

use behaviors::prelude::*;

use crate::support::{Host, World, ms, say};

#[test]
fn the_world_can_be_read_inside_pickers_conditions_and_other_reads() {
    let mut host = Host::new(|cx| async move {
        let picked = cx.wait(|&event| cx.get(World::is_flagged).then_some(event)).await;
        cx.until(|_| cx.get(World::is_flagged)).await;
        let kept = cx.filter(|_| cx.get(World::is_flagged), cx.wait(|&event| Some(event))).await;
        (picked, kept, cx.get(|outer| cx.get(|inner| std::ptr::eq(outer, inner))))
    });
    assert_eq!(host.feed('a'), "");
    host.world.flag = true;
    assert_eq!([host.feed('b'), host.feed('c')], ["", "done:('b', 'c', true)"]);
}

#[test]
fn event_if_does_not_remember_an_event_that_it_refused() {
    let mut host = Host::new(|cx| cx.event_if('a', World::is_flagged));
    assert_eq!(host.feed('a'), "");
    host.world.flag = true;
    assert_eq!([host.start(), host.feed('b'), host.feed('a')], ["", "", "done"]);
}

#[test]
fn each_does_not_see_the_event_during_which_it_began() {
    let mut host = Host::new(|cx| async move {
        cx.event('a').await;
        cx.each(|event, world| world.say(event)).await
    });
    assert_eq!([host.feed('a'), host.tick(1), host.feed('a'), host.feed('b')], ["", "", "a", "b"]);
}

#[test]
fn each_frame_misses_the_part_of_a_tick_in_which_it_is_cancelled() {
    let mut host =
        Host::new(|cx| cx.timeout(ms(25), cx.each_frame(|dt, world| world.say(dt.as_millis()))));
    assert_eq!(
        [host.tick(10), host.feed('a'), host.tick(11), host.tick(10)],
        ["10", "", "11", "done:None"]
    );
}

#[test]
fn a_cancelled_tween_makes_no_further_call() {
    let mut host = Host::new(|cx| cx.tween(ms(4), |world, t| world.say(t)));
    assert_eq!([host.tick(1), host.cancel()], ["0 0.25", ""]);
}

#[test]
fn now_follows_the_host_even_while_nothing_waits_for_time() {
    let mut host = Host::new(|cx| {
        forever(move || async move { say(cx, cx.wait(|_| Some(cx.now())).await.as_millis()) })
    });
    assert_eq!([host.feed('a'), host.tick(5), host.tick(6), host.feed('a')], ["0", "", "", "11"]);
}

#[test]
fn each_call_may_lend_another_world() {
    let mut counter = Behavior::<(), u32, _>::new(|cx| cx.each(|(), count| *count += 1));
    let mut worlds = [0, 10];
    for index in [0, 1, 1] {
        counter.feed(&(), &mut worlds[index]);
    }
    assert_eq!(worlds, [1, 12]);
}

#[test]
fn events_and_worlds_may_be_slices_and_strings() {
    let mut copy = Behavior::<[u8], [u8]>::new(|cx| async move {
        cx.event(vec![1, 2]).await;
        cx.each(|event, world| world.copy_from_slice(event)).unless(cx.event([])).await;
    });
    let (mut short, mut long) = ([0; 2], [0; 3]);
    copy.feed(&[1, 2], &mut short);
    copy.feed(&[3, 4], &mut short);
    copy.feed(&[5, 6, 7], &mut long);
    assert_eq!((copy.feed(&[], &mut []), short, long), (Status::Done(()), [3, 4], [5, 6, 7]));

    let mut shout = Behavior::<str, str>::new(|cx| async move {
        cx.event(String::from("loud")).await;
        cx.with(str::make_ascii_uppercase);
    });
    let mut text = String::from("hey");
    assert_eq!((shout.feed("loud", &mut text), &*text), (Status::Done(()), "HEY"));
}

#[test]
fn events_and_worlds_may_be_trait_objects() {
    let mut print = Behavior::<dyn std::fmt::Display, dyn Write, _>::new(|cx| async move {
        let _end = cx.defer(|out| out.write_char('.').unwrap());
        cx.each(|event, out| write!(out, "{event} ").unwrap()).await
    });
    let mut out = String::new();
    print.feed(&1.5, &mut out);
    print.feed(&"two", &mut out);
    print.cancel(&mut out);
    assert_eq!(out, "1.5 two .");
}
