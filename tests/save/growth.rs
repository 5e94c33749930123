//! How large snapshots get.

use std::ops::ControlFlow::Continue;

use behaviors::prelude::*;
use behaviors::save::{Options, repeat_saved};

use crate::game::{Cx, Game, say};
use crate::support::ms;

async fn chore(cx: Cx) {
    let _exit = cx.defer(|_| ());
    cx.event('a').await;
    say(cx, cx.read(|world| world.gold));
    cx.sleep(ms(1)).await;
}

/// How many bytes 600 more rounds add to the snapshot.
fn growth<F: IntoFuture<IntoFuture: 'static>>(make: impl FnOnce(Cx) -> F + 'static) -> usize {
    let mut game = Game::new(make);
    // Times are written as varints, which have one width from 0.3 to 34 seconds.
    let [early, late] = [(); 2].map(|()| {
        game.play(&"a1".repeat(600));
        game.bytes().len()
    });
    late - early
}

#[test]
fn loops_that_forget_do_not_grow() {
    assert_eq!(growth(|cx| forever(move || chore(cx))), 0);
    assert_eq!(
        growth(|cx| repeat((), move |()| async move {
            chore(cx).await;
            Continue::<(), _>(())
        })),
        0
    );
    assert_eq!(
        growth(|cx| repeat_saved(1u8, move |n| async move {
            chore(cx).await;
            Continue::<(), _>(n)
        })),
        0
    );
    assert_eq!(growth(|cx| never().interrupted_by(move || chore(cx), move |()| chore(cx))), 0);
    assert_eq!(growth(|cx| forever(move || forever(move || chore(cx)).unless(cx.sleep(ms(5))))), 0);
}

#[test]
fn endless_waits_and_clocks_do_not_grow() {
    assert_eq!(growth(|cx| cx.each(move |_, world| world.say(cx.now().as_secs()))), 0);
    assert_eq!(growth(|cx| cx.each_frame(|_, world| world.gold += 1)), 0);
    assert_eq!(growth(|cx| cx.wait(move |_| cx.with(|_| None::<()>))), 0);
    assert_eq!(growth(|cx| cx.time_scale(|_| 2.0, forever(move || chore(cx)))), 0);
    assert_eq!(growth(|cx| cx.fast_forward_on(async {}, forever(move || chore(cx)))), 0);
}

#[test]
fn a_plain_loop_and_a_repeat_with_state_grow() {
    let plain = growth(|cx| async move {
        loop {
            chore(cx).await;
        }
    });
    let counted = growth(|cx| {
        repeat(1u8, move |n| async move {
            chore(cx).await;
            Continue::<(), _>(n)
        })
    });
    assert!(plain > 3_000 && counted > 3_000, "{plain} and {counted}");
}

#[test]
fn a_large_world_is_copied_by_with_and_not_by_read_and_write() {
    type Cx = behaviors::Cx<char, Vec<u8>>;
    let size = |dig: fn(Cx, usize)| {
        let mut map = vec![0u8; 16 * 1024];
        let mut miner = Behavior::recorded(Options::new(), move |cx: Cx| {
            (0..3).for_each(|at| dig(cx, at));
            cx.event('x')
        });
        miner.start(&mut map);
        assert_eq!(map[..4], [1, 1, 1, 0]);
        miner.snapshot(&map).unwrap().to_bytes().unwrap().len()
    };
    let copied = size(|cx, at| cx.with(|map| map[at] += 1));
    let lean = size(|cx, at| {
        let depth = cx.read(|map| map[at]);
        cx.write(|map| map[at] = depth + 1);
    });
    println!("{lean} bytes, against {copied}");
    assert!(lean < 100 && copied > 3 * 16 * 1024, "{lean} bytes, against {copied}");
}
