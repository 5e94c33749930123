//! The bound that a grammar can recover from.

use behaviors::parse::{Cursor, ErrorKind, Limits, Parsed};

use crate::{at_every_cut, at_sizes};

async fn lines(input: Cursor<str, String>) -> Parsed {
    while input.peek().await.is_some() {
        let line = async { input.take_until("\r\n").await.map(|line| input.emit(line)) };
        input.recover(input.within(6, line), input.skip_until("\r\n")).await;
    }
    Ok(())
}

#[test]
fn an_overlong_line_is_reported_and_the_next_is_read() {
    let next = || Ok("next".to_owned());
    assert_eq!(at_every_cut(lines, "four\r\nnext\r\n").offsets(), [Ok("four".into()), next()]);
    // The bound falls inside the line end, before it, and inside a character.
    for line in ["five.", "six...", "five.🙂"] {
        assert_eq!(at_every_cut(lines, format!("{line}\r\nnext\r\n")).offsets(), [Err(0), next()]);
    }
}

#[test]
fn that_takes_no_more_memory_than_the_bound() {
    let text = "x".repeat(100_000) + "\r\nnext\r\n";
    let outcome = at_sizes(Limits::new().retained(6), lines, text, &[1460]);
    let message = outcome.items[0].as_ref().unwrap_err().kind.to_string();
    assert_eq!(message, "what starts here passes the length limit of 6");
    assert_eq!(outcome.offsets(), [Err(0), Ok("next".to_owned())]);
}

#[test]
fn the_bound_is_not_taken_for_the_end_of_the_input() {
    let grammar =
        |input: Cursor| input.within(3, async move { Ok(input.take_while(|_| true).await) });
    assert_eq!(at_every_cut(grammar, "abc").value.unwrap(), "abc");
    assert_eq!(at_every_cut(grammar, "abcd").error().kind, ErrorKind::TooLong(3));
}

#[test]
fn of_two_bounds_the_nearer_one_strikes() {
    for (outer, inner, kind) in [(3, usize::MAX, 3), (4, 2, 2)] {
        let grammar = |input: Cursor| input.within(outer, input.within(inner, input.take(5)));
        assert_eq!(at_every_cut(grammar, "abcde").error().kind, ErrorKind::TooLong(kind));
    }
}

#[test]
fn trying_it_again_and_again_meets_the_work_limit() {
    async fn grammar(input: Cursor) -> Parsed {
        while input.within(3, input.take(4)).await.is_err() {}
        Ok(())
    }
    assert_eq!(at_every_cut(grammar, "abcd").error().kind, ErrorKind::WorkLimit(256));
}
