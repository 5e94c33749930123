//! `first!`, which must also compile without a warning.

#![deny(warnings)]

use behaviors::prelude::*;

use crate::support::{Cx, Host, ms, on, say, stay};

#[test]
fn arms_may_await_continue_break_and_return() {
    async fn tally(cx: Cx) -> Result<u32, String> {
        let mut sum = 0;
        let total = 'adding: loop {
            first! {
                digit = cx.wait(|c| c.to_digit(10)) => sum += digit,
                () = cx.event('w') => on(cx, 'w', "waited").await,
                () = cx.event('c') => continue,
                () = cx.event('=') => break 'adding sum,
                () = cx.event('?') => Err("asked")?,
                () = cx.sleep(ms(5)) => return Ok(0),
            }
            say(cx, sum);
        };
        Ok(total)
    }
    let mut host = Host::new(tally);
    let said = ['4', 'c', 'w', '9', 'w', '5', '='].map(|event| host.feed(event));
    assert_eq!(said, ["4", "", "", "", "waited 4", "9", "done:Ok(9)"]);
    assert_eq!(Host::new(tally).feed('?'), "done:Err(\"asked\")");
    assert_eq!(Host::new(tally).tick(5), "done:Ok(0)");
}

#[test]
fn an_arm_may_mutably_borrow_what_a_branch_had_borrowed() {
    async fn collect(cx: Cx, into: &mut String) {
        loop {
            into.push(cx.wait(|&event| Some(event)).await);
        }
    }
    let mut host = Host::new(|cx| async move {
        let mut line = String::new();
        first! {
            () = cx.event('\n') => line.push('!'),
            () = collect(cx, &mut line) => line.clear(),
        }
        line
    });
    assert_eq!(['h', 'i', '\n'].map(|event| host.feed(event)), ["", "", "done:\"hi!\""]);
}

#[test]
fn every_branch_is_dropped_in_written_order_before_the_arm_and_the_first_wins_a_tie() {
    let mut host = Host::new(|cx| async move {
        first! {
            () = stay(cx, "a") => say(cx, "a"),
            () = cx.event('x') => say(cx, "arm"),
            () = cx.event('x') => say(cx, "tied"),
            () = stay(cx, "b") => say(cx, "b"),
        }
    });
    assert_eq!(host.feed('x'), "+a +b -a -b arm done");
}

#[test]
fn endless_branches_cause_no_warnings() {
    async fn endless(cx: Cx) -> Never {
        cx.each(|event, world| world.say(event)).await
    }
    let mut host = Host::new(|cx| async move {
        first! {
            n = forever(|| cx.frame()) => match n {},
            _ = never() => unreachable!(),
            _ = cx.each_frame(|_, _| {}) => 0,
            n = endless(cx) => match n {},
            () = cx.event('q') => 7,
        }
    });
    assert_eq!(host.feed('q'), "q done:7");
}

#[test]
fn patterns_commas_and_nesting_are_as_in_a_match() {
    let mut host = Host::new(|cx| async move {
        // The macro's own names must not capture these.
        let (winner, tail) = (100, 20);
        first! {
            () = cx.event('q') => { 0 }
            (mut left, [_, right]) = async { (1, [0, 2]) } => {
                left += right;
                first! { () = async {} => left + winner + tail }
            },
            _ = cx.frame() => 0
        }
    });
    assert_eq!(host.start(), "done:123");
}

#[test]
fn there_may_be_many_branches() {
    macro_rules! one_of {
        ($cx:ident: $($key:literal)*) => { first! { $(() = $cx.event($key) => $key,)* } };
    }
    let mut host = Host::new(|cx| async move {
        one_of!(cx: 'a' 'b' 'c' 'd' 'e' 'f' 'g' 'h' 'i' 'j' 'k' 'l' 'm' 'n' 'o' 'p' 'q' 'r' 's' 't')
    });
    assert_eq!(host.feed('t'), "done:'t'");
}
