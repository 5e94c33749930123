//! Law 2: written order decides, and losers are gone before the race returns.

use behaviors::prelude::*;

use crate::support::{Host, after, farewell, ms, on, say, state, stay};

#[test]
fn ties_never_vary() {
    for others in 0..40 {
        let mut host = Host::new(|cx| first((on(cx, 'a', 1), on(cx, 'a', 2))));
        (0..others).for_each(|_| assert_eq!(host.feed('x'), ""));
        assert_eq!(host.feed('a'), "1 done");
    }
}

#[test]
fn a_race_is_won_by_time_and_not_by_position() {
    let mut host = Host::new(|cx| first((after(cx, 30, "a"), after(cx, 20, "b"))));
    assert_eq!(host.tick(50), "b@20 done");
}

#[test]
fn branches_after_one_that_ends_at_once_never_begin() {
    let mut host = Host::new(|cx| first((stay(cx, "a"), async {}, stay(cx, "b"))));
    assert_eq!(host.start(), "+a -a done");
}

#[test]
fn a_loser_is_cleaned_up_by_the_next_statement() {
    let mut host = Host::new(|cx| async move {
        let race = std::pin::pin!(first((cx.event('h'), stay(cx, "walking"))));
        // The race itself lives on, so it must have dropped its branches on its own.
        race.await;
        say(cx, "next");
    });
    assert_eq!(host.feed('h'), "+walking -walking next done");
}

#[test]
fn losers_go_in_written_order_before_the_exit_around_them() {
    let mut host = Host::new(|cx| {
        state(
            cx,
            "outer",
            first((stay(cx, "a"), state(cx, "winner", cx.event('x')), stay(cx, "b"))),
        )
    });
    assert_eq!(host.start(), "+outer +a +winner +b");
    assert_eq!(host.feed('x'), "-winner -a -b -outer done");
}

/// What is said when `x` ends `combinator`, which outlives the statement that awaits it.
fn ending<F: Future + 'static>(combinator: fn(crate::support::Cx) -> F) -> String {
    let mut host = Host::new(move |cx| async move {
        let _scope = farewell(cx, "scope");
        let mut kept = std::pin::pin!(combinator(cx));
        kept.as_mut().await;
        say(cx, "next");
    });
    host.start();
    (host.feed('x') + &host.tick(1)).replace("already-done", "")
}

#[test]
fn every_combinator_drops_its_children_before_it_returns() {
    let endings = [
        ending(|cx| {
            first([stay(cx, "a").unless(cx.event('x')), stay(cx, "b").unless(cx.event('y'))])
        }),
        ending(|cx| {
            first(vec![stay(cx, "a").unless(cx.event('y')), stay(cx, "b").unless(cx.event('x'))])
        }),
        ending(|cx| state(cx, "a", cx.event('x')).unless(stay(cx, "b"))),
        ending(|cx| state(cx, "a", cx.event('x')).meanwhile(stay(cx, "b"))),
        ending(|cx| cx.timeout(ms(1), all((stay(cx, "a"), stay(cx, "b"))))),
        ending(|cx| cx.fast_forward_on(stay(cx, "b"), state(cx, "a", cx.event('x')))),
        ending(|cx| {
            state(cx, "a", cx.event('x')).interrupted_by(move || stay(cx, "b"), |()| never())
        }),
    ];
    let (a_then_b, b_then_a) = ("-a -b next ~scope done", "-b -a next ~scope done");
    assert_eq!(endings, [a_then_b, b_then_a, a_then_b, a_then_b, a_then_b, a_then_b, a_then_b]);
}

#[test]
fn a_stopper_beats_its_body_and_a_body_beats_its_timeout() {
    let mut stopped = Host::new(|cx| on(cx, 'a', "body").unless(on(cx, 'a', "stop")));
    assert_eq!(stopped.feed('a'), "stop done:None");
    let mut in_time = Host::new(|cx| cx.timeout(ms(5), after(cx, 5, "body")));
    assert_eq!(in_time.tick(5), "body@5 done:Some(())");
}
