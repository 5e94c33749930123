//! Each limit, and each way in which a grammar could hang.

use behaviors::parse::{Cursor, ErrorKind, Limits, Parsed, Parser};

use crate::json::grammar::document;
use crate::{at_every_cut, at_sizes};

fn arrays(depth: usize) -> String {
    "[".repeat(depth) + &"]".repeat(depth)
}

#[test]
fn the_depth_limit_is_exact_and_adjustable() {
    for depth in [3, 128, 140] {
        let limits = Limits::new().depth(depth);
        assert!(at_sizes(limits, document, arrays(depth), &[1]).value.is_ok());
        let error = at_sizes(limits, document, arrays(depth + 1), &[1]).error();
        assert_eq!(error.kind, ErrorKind::DepthLimit(depth));
    }
}

#[test]
fn without_a_depth_limit_the_stack_limit_still_holds() {
    let unlimited = Limits::new().depth(usize::MAX);
    let on_a_small_stack = std::thread::Builder::new().stack_size(2 << 20);
    let parse = move || at_sizes(unlimited, document, "[".repeat(100_000), &[100]).error().kind;
    assert_eq!(
        on_a_small_stack.spawn(parse).unwrap().join().unwrap(),
        ErrorKind::StackLimit(1 << 20)
    );
}

#[test]
fn so_does_it_for_recursion_through_a_choice_without_nested() {
    async fn brackets(input: Cursor) -> Parsed {
        input.literal("[").await?;
        input.choice((brackets(input), input.literal("]"))).await
    }
    let error = at_sizes(Limits::new(), brackets, "[".repeat(100_000), &[1]).error();
    assert_eq!(error.kind, ErrorKind::StackLimit(1 << 20));
}

#[test]
fn rivals_do_not_double_in_such_a_recursion() {
    async fn brackets(input: Cursor) -> Parsed {
        input.literal("[").await?;
        input.choice((brackets(input), brackets(input), input.literal("."))).await
    }
    assert_eq!(at_sizes(Limits::new(), brackets, "[".repeat(40) + ".", &[7]).value, Ok(()));
}

#[test]
fn the_retained_limit_is_exact_and_points_at_what_is_kept() {
    let limits = Limits::new().retained(10);
    let string = |length| format!("[  \"{}\"]", "x".repeat(length));
    assert!(at_sizes(limits, document, string(10), &[1, 7]).value.is_ok());
    let error = at_sizes(limits, document, string(11), &[1, 7]).error();
    assert_eq!((error.position.offset, error.kind), (4, ErrorKind::RetainedLimit(10)));
    assert!(at_sizes(limits, document, format!("{}1", " ".repeat(1000)), &[1]).value.is_ok());
}

#[test]
fn held_items_count_as_retained_input() {
    let grammar = |input: Cursor<str, char>| {
        let uncommitted =
            input.many(move || async move { input.next().await.map(|c| input.emit(c)) });
        input.choice((uncommitted,))
    };
    let outcome = at_sizes(Limits::new().retained(100), grammar, "x".repeat(200), &[1]);
    assert_eq!(outcome.items, []);
    assert_eq!(outcome.error().kind, ErrorKind::RetainedLimit(100));
}

#[test]
fn quadratic_rereading_meets_the_work_limit() {
    let grammar = |input: Cursor| {
        let far = move || async move {
            input.skip_while(|c| c == 'a').await;
            input.literal("b").await
        };
        input.many(move || input.choice((far(), input.literal("a"))))
    };
    let text = "a".repeat(1000);
    assert_eq!(
        at_sizes(Limits::new(), grammar, &text, &[1]).error().kind,
        ErrorKind::WorkLimit(256)
    );
    assert!(at_sizes(Limits::new().work(1000), grammar, &text, &[1]).value.is_ok());
}

#[test]
fn so_does_a_literal_from_the_input_that_nearly_matches_everywhere() {
    let heredoc = |input: Cursor| async move {
        let delimiter = input.take_while(|c| c != '\n').await;
        while !input.eat(&delimiter).await {
            input.next().await?;
        }
        Ok(())
    };
    let text = |length| format!("{0}b\n{0}{0}b", "a".repeat(length));
    assert_eq!(at_sizes(Limits::new(), heredoc, text(300), &[1]).value, Ok(()));
    let error = at_sizes(Limits::new(), heredoc, text(3000), &[1]).error();
    assert_eq!(error.kind, ErrorKind::WorkLimit(256));
}

#[test]
fn so_does_a_capture_that_stays_unread_again_and_again() {
    async fn grammar(input: Cursor) -> Parsed {
        let refuse = |_: &str| Parsed::<()>::Err(input.expected("luck"));
        while input.capture(input.take(1000), refuse).await.is_err() {}
        Ok(())
    }
    let error = at_sizes(Limits::new(), grammar, "a".repeat(1000), &[1]).error();
    assert_eq!(error.kind, ErrorKind::WorkLimit(256));
}

#[test]
fn left_recursion_is_named() {
    async fn list(input: Cursor) -> Parsed {
        let longer = async {
            input.nested(list(input)).await?;
            input.literal("a").await
        };
        input.choice((longer, input.literal("a"))).await
    }
    assert_eq!(at_every_cut(list, "aa").error().kind, ErrorKind::LeftRecursion);
}

#[test]
fn a_repetition_that_reads_nothing_is_an_error() {
    let maybe = |input: Cursor| input.optional(input.literal("a"));
    let errors = [
        at_every_cut(|it| it.many(move || maybe(it)), "ab").error(),
        at_every_cut(|it| it.separated(move || maybe(it), move || maybe(it)), "ab").error(),
        at_every_cut(|it| it.repeat_until(move || maybe(it), move || it.end()), "ab").error(),
    ];
    for error in errors {
        assert_eq!((error.position.offset, error.kind), (1, ErrorKind::NoProgress));
    }
}

#[test]
fn so_is_a_loop_written_by_hand_even_if_it_ignores_failures() {
    let grammar = |input: Cursor| async move {
        while input.peek().await != Some(')') {
            let _ = input.literal("a").await;
        }
        Ok(())
    };
    let error = at_every_cut(grammar, "aa").error();
    assert_eq!((error.position.offset, error.kind), (2, ErrorKind::NoProgress));
}

#[test]
fn recovery_does_not_catch_a_limit() {
    let grammar = |input: Cursor| async move { Ok(input.recover(document(input), async {}).await) };
    let mut parser = Parser::new(grammar);
    assert_eq!(parser.push(arrays(200)).unwrap_err().kind, ErrorKind::DepthLimit(128));
    assert_eq!(parser.items().count(), 0);
}

#[test]
fn an_endless_loop_is_stopped_after_as_many_rounds_in_every_cutting() {
    async fn grammar(input: Cursor) -> Parsed {
        loop {
            input.skip_while(|c| c == ' ').await;
            input.eat('é').await;
            input.next_if(|c| c == 'a').await;
            input.eat(',').await;
            input.emit(());
        }
    }
    let outcome = at_sizes(Limits::new(), grammar, "  éa, a,  ", &[1, 2, 3]);
    assert_eq!(outcome.error().kind, ErrorKind::NoProgress);
}
