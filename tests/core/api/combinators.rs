//! The shapes and values of combinators.

use std::future::{Ready, ready};
use std::ops::ControlFlow::{Break, Continue};

use behaviors::prelude::*;

use crate::support::{Cx, Host, after, farewell, ms, on, say, state, stay};

async fn key(cx: Cx, key: char) -> char {
    cx.event(key).await;
    key
}

#[test]
fn first_takes_tuples_arrays_and_vecs() {
    for winner in 'a'..='l' {
        let mut host = Host::new(|cx| {
            let k = move |c| key(cx, c);
            let keys = ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'i', 'j', 'k', 'l'];
            let [a, b, c, d, e, f, g, h, i, j, kk, l] = keys.map(k);
            all((
                first((a, b, c, d, e, f, g, h, i, j, kk, l)),
                first(keys.map(k)),
                first(Vec::from(keys.map(k))),
            ))
        });
        assert_eq!(
            [host.feed('z'), host.feed(winner)],
            ["", &format!("done:{:?}", (winner, winner, winner))]
        );
    }
}

#[test]
fn all_gives_values_in_written_order_whatever_order_they_came_in() {
    let mut host = Host::new(|cx| {
        let keys = || ['a', 'b'].map(|c| key(cx, c));
        all((all(keys()), all(Vec::from(keys())), all((key(cx, 'a'),)), ready(7)))
    });
    assert_eq!([host.feed('b'), host.feed('a')], ["", "done:(['a', 'b'], ['a', 'b'], ('a',), 7)"]);
}

#[test]
fn first_of_nothing_never_ends_and_all_of_nothing_ends_at_once() {
    const NONE: [Ready<()>; 0] = [];
    let mut race = Host::new(|_| first((first(()), first(NONE), first(Vec::from(NONE)))));
    assert_eq!([race.feed('a'), race.tick(1)], ["", ""]);
    let mut join = Host::new(|_| all((all(()), all(NONE), all(Vec::from(NONE)))));
    assert_eq!(join.start(), "done:((), [], [])");
}

#[test]
fn endless_values_stand_beside_any_type() {
    let mut host = Host::new(|cx| {
        let echo = cx.each(|event, world| world.say(event));
        first((
            never(),
            echo,
            key(cx, 'q'),
            cx.each_frame(|_, _| {}),
            forever(move || on(cx, 'a', "round")),
        ))
    });
    assert_eq!([host.feed('a'), host.feed('q')], ["a round", "q done:'q'"]);
}

#[test]
fn all_drops_each_branch_as_it_ends_and_the_rest_in_written_order() {
    let mut host = Host::new(|cx| {
        all(['a', 'b', 'c'].map(|name| {
            // Not an `async` block, which would drop the guard by itself.
            let guard = farewell(cx, name);
            cx.wait(move |&event| (event == name).then(|| _ = &guard))
        }))
    });
    assert_eq!([host.feed('b'), host.cancel()], ["~b", "~a ~c"]);
}

#[test]
fn forever_drops_a_round_before_it_makes_the_next() {
    let mut host = Host::new(|cx| {
        forever(move || {
            say(cx, "made");
            let guard = farewell(cx, "round");
            cx.wait(move |_| {
                _ = &guard;
                Some(())
            })
        })
    });
    assert_eq!([host.start(), host.feed('a'), host.cancel()], ["made", "~round made", "~round"]);
}

#[test]
fn repeat_carries_a_value_that_is_not_copy() {
    let mut host = Host::new(|cx| {
        repeat(String::new(), move |mut line| async move {
            match cx.wait(|&event| Some(event)).await {
                '\n' => return Break(line),
                letter => line.push(letter),
            }
            Continue(line)
        })
    });
    assert_eq!(['h', 'i', '\n'].map(|event| host.feed(event)), ["", "", "done:\"hi\""]);
}

#[test]
fn unless_and_timeout_tell_who_won() {
    let host = || Host::new(|cx| cx.timeout(ms(5), key(cx, 'a').unless(key(cx, 'q'))));
    assert_eq!(host().feed('a'), "done:Some(Some('a'))");
    assert_eq!(host().feed('q'), "done:Some(None)");
    assert_eq!(host().tick(5), "done:None");
}

#[test]
fn a_timeout_of_zero_still_lets_its_body_begin() {
    assert_eq!(Host::new(|cx| cx.timeout(ms(0), ready(1))).start(), "done:Some(1)");
    assert_eq!(Host::new(|cx| cx.timeout(ms(0), stay(cx, "a"))).start(), "+a -a done:None");
}

#[test]
fn a_body_goes_on_after_its_side_has_ended() {
    let mut host = Host::new(|cx| key(cx, 'b').meanwhile(state(cx, "side", cx.event('a'))));
    assert_eq!(['a', 'a', 'b'].map(|event| host.feed(event)), ["+side -side", "", "done:'b'"]);
}

#[test]
fn time_and_conditions_pass_a_filter() {
    let mut host = Host::new(|cx| {
        cx.filter(|_| false, async move {
            after(cx, 3, "slept").await;
            cx.until(|world| !world.log.is_empty()).await;
            cx.frame().await
        })
    });
    assert_eq!(host.tick(5), "slept@3 done:2ms");
}

#[test]
fn whatever_takes_a_future_takes_an_into_future() {
    struct Plan;

    impl IntoFuture for Plan {
        type Output = u8;
        type IntoFuture = Ready<u8>;

        fn into_future(self) -> Ready<u8> {
            ready(1)
        }
    }

    let mut host = Host::new(|cx| {
        let on_cx = all((
            cx.timeout(ms(1), Plan),
            cx.during(|_| {}, |_| {}, Plan),
            cx.filter(|_| true, Plan),
            cx.pause_while(|_| false, Plan),
            cx.time_scale(|_| 1.0, Plan),
            cx.fast_forward_on(Plan, Plan),
        ));
        let interrupted = Plan.interrupted_by(never, |_| Plan);
        all((
            on_cx,
            first([Plan]),
            all(vec![Plan]),
            Plan.unless(Plan),
            Plan.meanwhile(Plan),
            interrupted,
            Plan.named(""),
        ))
    });
    assert_eq!(host.start(), "done:((Some(1), 1, 1, 1, 1, 1), 1, [1], None, 1, 1, 1)");
    assert_eq!(Host::new(|_| Plan).start(), "done:1");
}
