//! Looking ahead by a whole rule.

use behaviors::parse::{Cursor, ErrorKind, Limits, Parsed};

use crate::{at_every_cut, at_sizes};

async fn lambda_head(input: Cursor<str, &str>) -> Parsed<String> {
    input.emit("lambda");
    input.commit_all();
    let parameters = input.take_until(')').await?;
    input.literal("=>").await.map(|()| parameters)
}

#[test]
fn it_gives_the_value_and_reads_nothing() {
    let grammar = |input| async move {
        let head = Cursor::lookahead(input, lambda_head(input)).await;
        Ok((head, input.take_while(|_| true).await))
    };
    let outcome = at_every_cut(grammar, "a)=>b");
    assert_eq!((outcome.value, outcome.items), (Ok((Some("a".into()), "a)=>b".into())), vec![]));
    assert_eq!(at_every_cut(grammar, "a)+b").value, Ok((None, "a)+b".into())));
}

#[test]
fn it_leaves_no_trace_in_errors_and_commits_nothing() {
    let grammar = |input: Cursor<str, &'static str>| {
        let first = async move {
            input.lookahead(lambda_head(input)).await;
            input.literal('x').await
        };
        input.choice((first, input.literal('y')))
    };
    assert_eq!(
        at_every_cut(grammar, "a)+b").message(),
        "line 1, column 1 (offset 0): expected `x` or `y`, found `a`"
    );
}

#[test]
fn looking_far_ahead_at_every_token_meets_the_work_limit() {
    async fn grammar(input: Cursor) -> Parsed {
        loop {
            input.lookahead(input.skip_until('!')).await;
            input.next().await?;
        }
    }
    let error = at_sizes(Limits::new(), grammar, "a".repeat(1000), &[7]).error();
    assert_eq!(error.kind, ErrorKind::WorkLimit(256));
}
