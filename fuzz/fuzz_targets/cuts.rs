//! The check that the targets for text make.

use std::fmt::Debug;

use behaviors::parse::{Cursor, Error, Limits, Parsed, Parser};

/// Parses `input` whole and in chunks, under the default limits and under tight ones. The cut must
/// change nothing. Returns the value under the default limits.
pub fn parse<Item, T, G>(grammar: impl Fn(Cursor<str, Item>) -> G, input: &[u8]) -> Result<T, Error>
where
    Item: Debug + PartialEq,
    T: Debug + PartialEq,
    G: Future<Output = Parsed<T>>,
{
    let run = |limits, size| {
        let mut parser = Parser::with_limits(limits, &grammar);
        let pushed = input.chunks(size).try_for_each(|chunk| parser.push(chunk));
        let value = pushed.and_then(|()| parser.finish());
        (parser.items().collect::<Vec<_>>(), value)
    };
    let tight = Limits::new().depth(6).retained(4 + input.len() % 29).work(1);
    assert_eq!(run(tight, 2 + input.len() % 11), run(tight, usize::MAX));

    let whole = run(Limits::new(), usize::MAX);
    assert_eq!(run(Limits::new(), 1 + input.len() / 512), whole);
    whole.1
}
