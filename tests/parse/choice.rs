//! What a choice keeps, and when it lets things go.

use std::cell::Cell;

use behaviors::parse::{Cursor, ErrorKind, Limits, Parsed, Parser};

use crate::{at_every_cut, at_sizes};

type Input = Cursor<str, &'static str>;

/// Emits `name`, reads `x`s, then wants `end`.
async fn runner(input: Input, name: &'static str, end: &'static str) -> Parsed {
    input.emit(name);
    input.skip_while(|c| c == 'x').await;
    input.literal(end).await
}

#[test]
fn only_the_winner_s_items_come_out() {
    let grammar = |input| {
        let both = (runner(input, "short", "!"), runner(input, "long", "!!"));
        input.choice((runner(input, "first", "?"), input.longest(both)))
    };
    for (text, winner) in [("xx?", "first"), ("xx!", "short"), ("xx!!", "long")] {
        assert_eq!(at_every_cut(grammar, text).items, [Ok(winner)]);
    }
    assert_eq!(at_every_cut(grammar, "xx.").items, []);
}

#[test]
fn an_inner_winner_s_items_are_lost_with_the_alternative_around_it() {
    let grammar = |input: Input| {
        let loser = async move {
            let inner = async {
                input.commit();
                runner(input, "inner", "!").await
            };
            input.optional(inner).await?;
            input.literal("?").await
        };
        input.choice((loser, runner(input, "other", "!.")))
    };
    assert_eq!(at_every_cut(grammar, "x!.").items, [Ok("other")]);
}

#[test]
fn a_commit_lets_items_and_input_go() {
    let mut parser = Parser::new(|input: Input| {
        let committing = async move {
            runner(input, "early", "!").await?;
            input.commit();
            runner(input, "late", ".").await
        };
        input.optional(committing)
    });
    parser.push("xxx").unwrap();
    assert_eq!((parser.items().count(), parser.retained()), (0, 3));
    parser.push("!xx").unwrap();
    assert_eq!(parser.items().collect::<Vec<_>>(), [Ok("early"), Ok("late")]);
    assert_eq!(parser.retained(), 0);
    assert!(parser.push("?").is_err());
}

#[test]
fn input_is_kept_only_from_where_something_may_resume() {
    let long = |input: Cursor| async move {
        input.skip_while(|c| c != '!').await;
        input.literal("!").await
    };
    let retained = |rival, text| {
        let mut parser = Parser::new(|input| input.choice((long(input), input.literal(rival))));
        parser.push(text).unwrap();
        parser.retained()
    };
    assert_eq!(retained("abd", "ab"), 2, "the rival is still reading");
    assert_eq!(retained("abd", "abcdef"), 0, "the rival has dropped out");
    assert_eq!(retained("ab", "abcdef"), 4, "the rival has matched, and may yet win");
}

#[test]
fn an_endless_stream_keeps_only_its_current_item() {
    let mut parser = Parser::new(|input: Input| {
        input.many(move || input.choice((runner(input, "a", "?"), runner(input, "b", "!"))))
    });
    parser.push("xx").unwrap();
    for _ in 0..20_000 {
        parser.push("x?x!xx").unwrap();
        assert!(parser.items().eq([Ok("a"), Ok("b")]));
        assert_eq!(parser.retained(), 2);
    }
}

#[test]
fn ordered_choice_waits_for_an_earlier_alternative() {
    let grammar = |input: Cursor| async move {
        input.choice(["abc", "a"].map(|text| input.literal(text))).await?;
        Ok(input.take_while(|_| true).await)
    };
    assert_eq!(at_every_cut(grammar, "abc").value.unwrap(), "");
    assert_eq!(at_every_cut(grammar, "abd").value.unwrap(), "bd");
}

#[test]
fn a_choice_of_nothing_fails() {
    let grammar = |input: Cursor| input.choice(Vec::<std::future::Ready<Parsed>>::new());
    assert_eq!(at_every_cut(grammar, "a").message(), "line 1, column 1 (offset 0): unexpected `a`");
}

/// `x`s and then `?`; or, deep inside a rival, `x`s and then `!`, or else a `y`.
async fn deep_rivals(input: Input) -> Parsed {
    let long = move |end| async move {
        input.skip_while(|c| c == 'x').await;
        input.literal(end).await
    };
    input.choice((long('?'), input.nested(input.choice((long('!'), input.literal('y')))))).await
}

#[test]
fn an_alternative_deep_inside_a_rival_does_not_hold_the_input() {
    let text = "x".repeat(1000) + "!";
    assert_eq!(at_sizes(Limits::new().retained(10), deep_rivals, text, &[1, 7]).value, Ok(()));

    let mut parser = Parser::new(deep_rivals);
    for _ in 0..100 {
        parser.push([b'x'; 1460]).unwrap();
        assert!(parser.retained() <= 32 << 10);
    }
    assert_eq!(parser.retained(), 0);
}

#[test]
fn deep_rivals_do_not_multiply_around_long_input() {
    async fn group(input: Input, started: &Cell<u32>) -> Parsed {
        if !input.eat('(').await {
            started.update(|count| count + 1);
            return runner(input, "", ".").await;
        }
        let again = || input.nested(group(input, started));
        input.choice((again(), again())).await
    }
    let started = Cell::new(0);
    let mut parser = Parser::new(|input| group(input, &started));
    parser.push("(".repeat(20) + &"x".repeat(100_000) + ".").unwrap();
    assert_eq!(parser.finish(), Ok(()));
    assert_eq!(started.get(), 1 + 20 + 256, "the leader, its rivals, and the most deep ones");
}

#[test]
fn committing_all_lets_a_nested_document_stream_out() {
    async fn list(input: Input) -> Parsed {
        input.literal('[').await?;
        input.commit_all();
        let one = || async { input.literal('1').await.map(|()| input.emit("one")) };
        let element = || input.choice((one(), input.nested(list(input))));
        input.separated(element, || input.literal(',')).await?;
        input.literal(']').await
    }
    let mut parser = Parser::new(|input: Input| input.optional(list(input)));
    parser.push("[1,[[").unwrap();
    assert_eq!(parser.items().count(), 1);
    for _ in 0..5000 {
        parser.push("1,1,").unwrap();
        assert_eq!((parser.items().count(), parser.retained()), (2, 1));
    }
}

#[test]
fn an_endless_loop_in_an_alternative_is_stopped_at_the_same_move_under_every_cut() {
    let idle = |input: Input, moves| async move {
        for _ in 0..moves {
            input.peek().await;
        }
    };
    let grammar = |input: Input| async move {
        idle(input, 1000).await;
        let loser = async {
            idle(input, 70_000).await;
            input.literal("aa").await
        };
        let endless = async {
            input.next().await?;
            input.commit();
            loop {
                idle(input, 1000).await;
                input.emit("round");
            }
        };
        input.choice((loser, endless)).await
    };
    let outcome = at_every_cut(grammar, "ab");
    assert_eq!(outcome.items.len(), 131);
    assert_eq!(outcome.error().kind, ErrorKind::NoProgress);
}
