//! The shape of the public types, and the storage of `nested`.

use std::fmt::Debug;
use std::hash::Hash;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use behaviors::parse::*;
use futures::stream;

use crate::at_every_cut;

#[test]
fn the_types_have_the_traits_that_users_rely_on() {
    fn plain<T: Send + Sync + Unpin + Debug>() {}
    fn value<T: Send + Sync + Unpin + Debug + Clone + Eq>() {}
    fn error<T: std::error::Error + Send + Sync + 'static>() {}
    fn copy<T: Copy>() {}
    fn key<T: Copy + Ord + Hash>() {}
    type Rule = futures::future::BoxFuture<'static, Parsed>;
    type Chunks = stream::Empty<io::Result<Vec<u8>>>;

    plain::<(Cursor<[Rc<u8>], Rc<u8>>, Fail, Operator<str, Rc<u8>>)>();
    plain::<(BoxedParser, BoxedParser<[u8], std::cell::Cell<u8>, String>)>();
    plain::<(Reading<str, (), Rule, io::Empty>, Streaming<str, (), Rule, Chunks>)>();
    value::<(Error, ErrorKind, Limits, Position, ReadError<u8>)>();
    error::<Error>();
    error::<ReadError>();
    copy::<(Cursor<[String], String>, Limits)>();
    key::<Position>();
}

#[test]
fn a_parse_error_becomes_an_io_error() {
    let parser = Parser::new(|input: Cursor| input.literal('a'));
    let error = io::Error::from(parser.read(&b"b"[..]).finish().unwrap_err());
    assert_eq!(error.kind(), io::ErrorKind::InvalidData);
    assert_eq!(error.downcast::<Error>().unwrap().position.offset, 0);
}

#[test]
fn a_literal_can_be_written_in_each_way() {
    async fn text(input: Cursor, borrowed: &str) -> Parsed {
        let owned = borrowed.to_owned();
        input.literal('é').await?;
        input.literal(borrowed).await?;
        input.literal(&owned).await?;
        input.literal(owned).await?;
        input.literal('🙂').await
    }
    let name = String::from("ab");
    assert_eq!(at_every_cut(|input| text(input, &name), "éababab🙂").value, Ok(()));
    let error = at_every_cut(|input| text(input, &name), "éababab!").error();
    assert_eq!(error.kind.to_string(), "expected `🙂`, found `!`");

    let bytes = |input: Cursor<[u8]>| async move {
        input.literal(b'a').await?;
        input.literal(b"bc").await?;
        input.literal("de").await?;
        input.literal([0, 1]).await?;
        input.literal(vec![2]).await?;
        input.literal(&b"fgh"[..2]).await
    };
    assert_eq!(at_every_cut(bytes, b"abcde\0\x01\x02fg").value, Ok(()));
}

/// A rule of about `SIZE` bytes that holds a `T` across a wait, and checks where that is.
async fn holding<T: Default, const SIZE: usize>(input: Cursor) -> Parsed {
    let (aligned, filler) = (T::default(), [7u8; SIZE]);
    input.next().await?;
    assert!(std::hint::black_box(&raw const aligned).is_aligned());
    assert_eq!(filler, [7; SIZE]);
    Ok(())
}

#[test]
fn nested_rules_of_any_size_and_alignment_take_turns() {
    #[derive(Default)]
    #[repr(align(64))]
    struct Wide(#[expect(dead_code)] u8);

    macro_rules! sizes {
        ($input:ident: $($size:literal)*) => {$(
            $input.nested(holding::<u8, $size>($input)).await?;
            $input.nested($input.nested(holding::<Wide, $size>($input))).await?;
            $input.nested(std::future::ready(())).await;
            $input.nested(std::future::poll_fn(|_| std::task::Poll::Ready(()))).await;
        )*};
    }
    let grammar = |input: Cursor| {
        input.many(move || async move {
            sizes!(input: 0 8 16 24 32 40 48 56 64 72 80 88 96 104 112 832);
            Ok(())
        })
    };
    assert_eq!(at_every_cut(grammar, "x".repeat(64)).value, Ok(vec![(), ()]));
}

#[test]
fn a_nested_rule_is_dropped_once_even_if_that_panics() {
    struct Bomb(#[expect(dead_code)] Rc<()>);
    impl Drop for Bomb {
        fn drop(&mut self) {
            panic!("mine");
        }
    }
    let owners = Rc::new(());
    let bomb = Bomb(Rc::clone(&owners));
    let rule = std::future::poll_fn(move |_| {
        let _held = &bomb;
        std::task::Poll::Ready(Ok(()))
    });
    let parser = Parser::new(|input: Cursor| input.nested(rule));
    assert!(catch_unwind(AssertUnwindSafe(|| parser.parse(""))).is_err());
    assert_eq!(Rc::strong_count(&owners), 1);
}
