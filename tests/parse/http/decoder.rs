//! A parser under `FramedRead`.

use behaviors::parse::{BoxedParser, Cursor, Error, Parsed, Parser};
use futures::StreamExt;
use futures::executor::block_on;
use tokio::io::AsyncReadExt;
use tokio_util::bytes::BytesMut;
use tokio_util::codec::{Decoder, FramedRead};

async fn numbers(input: Cursor<str, u8>) -> Parsed {
    loop {
        let number = input.recover(input.decimal(), async {}).await;
        number.into_iter().for_each(|number| input.emit(number));
        if !input.eat(',').await {
            input.emit(0);
            return Ok(());
        }
    }
}

fn parser() -> BoxedParser<str, u8> {
    Parser::new(numbers).boxed()
}

/// The frames, with each error's offset. They must be the same wherever the reads are cut.
fn frames(text: &str) -> Vec<String> {
    let read = |cut| {
        let (first, second) = text.as_bytes().split_at(cut);
        let frames = FramedRead::new(first.chain(second), parser()).map(|frame| match frame {
            Ok(Ok(number)) => number.to_string(),
            Ok(Err(error)) => format!("recovered at {}", error.position.offset),
            Err(error) => {
                format!("ended at {}", error.downcast::<Error>().unwrap().position.offset)
            }
        });
        block_on(frames.collect::<Vec<_>>())
    };
    (1..text.len()).for_each(|cut| assert_eq!(read(cut), read(0), "cut at {cut}"));
    read(0)
}

#[test]
fn every_item_comes_before_the_error_of_the_same_chunk() {
    assert_eq!(frames("1,,2;3"), ["1", "recovered at 2", "2", "0", "ended at 4"]);
}

#[test]
fn the_end_of_the_input_may_give_several_items() {
    assert_eq!(frames("1,23"), ["1", "23", "0"]);
}

#[test]
fn the_end_may_be_decoded_again_even_after_the_value_is_taken() {
    let (mut parser, mut buffer) = (parser(), BytesMut::from("7"));
    let mut at_end = |parser: &mut BoxedParser<str, u8>| parser.decode_eof(&mut buffer).unwrap();
    assert_eq!([(); 4].map(|()| at_end(&mut parser)), [Some(Ok(7)), Some(Ok(0)), None, None]);
    assert_eq!(parser.finish(), Ok(()));
    assert_eq!(at_end(&mut parser), None);

    let mut late = BytesMut::from("8");
    assert!(parser.decode(&mut late).unwrap_err().to_string().contains("after its end"));
    assert_eq!(late, "8");
}
