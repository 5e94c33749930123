//! winnow's partial mode. It starts an unfinished item again with each chunk, so a recursive
//! grammar would take quadratic time. Here the item is one token, and nesting is a state machine
//! written by hand.

use serde_json::Value;
use winnow::combinator::{dispatch, empty, fail, peek, preceded};
use winnow::error::{EmptyError, ErrMode};
use winnow::prelude::*;
use winnow::stream::Partial;
use winnow::token::{any, one_of, take, take_till, take_while};

use super::tree::{Open, Tree, is_numeral, number, unescape};

type Input<'a> = Partial<&'a [u8]>;
type Parsed<T> = ModalResult<T, EmptyError>;

enum Token {
    Mark(u8),
    Text(String),
    Scalar(Value),
}

#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Value,
    ValueOrEnd,
    Key,
    KeyOrEnd,
    Colon,
    CommaOrEnd,
}

pub fn parse<'a>(chunks: impl Iterator<Item = &'a [u8]>) -> Value {
    let (mut tree, mut wanted, mut unread) = (Tree::default(), Wanted::Value, Vec::new());
    // The space ends a number at the very end.
    for chunk in chunks.chain([&b" "[..]]) {
        unread.extend_from_slice(chunk);
        let mut input = Partial::new(unread.as_slice());
        let left = loop {
            if blank(&mut input).is_err() {
                break 0;
            }
            let left = input.len();
            match token(&mut input) {
                Ok(token) => wanted = accept(&mut tree, wanted, token),
                Err(ErrMode::Incomplete(_)) => break left,
                Err(_) => panic!("the document is not JSON"),
            }
        };
        unread.drain(..unread.len() - left);
    }
    tree.root.filter(|_| unread.is_empty()).expect("the document is complete")
}

fn accept(tree: &mut Tree, wanted: Wanted, token: Token) -> Wanted {
    use Wanted::*;
    match (wanted, token, tree.innermost()) {
        (Value | ValueOrEnd, Token::Mark(b'['), _) => {
            tree.open_array();
            return ValueOrEnd;
        }
        (Value | ValueOrEnd, Token::Mark(b'{'), _) => {
            tree.open_object();
            return KeyOrEnd;
        }
        (Key | KeyOrEnd, Token::Text(key), _) => {
            tree.key(key);
            return Colon;
        }
        (Colon, Token::Mark(b':'), _) => return Value,
        (CommaOrEnd, Token::Mark(b','), Some(Open::Array(_))) => return Value,
        (CommaOrEnd, Token::Mark(b','), Some(Open::Object(..))) => return Key,
        (Value | ValueOrEnd, Token::Text(text), _) => tree.value(text.into()),
        (Value | ValueOrEnd, Token::Scalar(value), _) => tree.value(value),
        (CommaOrEnd | ValueOrEnd, Token::Mark(b']'), Some(Open::Array(_)))
        | (CommaOrEnd | KeyOrEnd, Token::Mark(b'}'), Some(Open::Object(..))) => tree.close(),
        _ => panic!("the document is not JSON"),
    }
    CommaOrEnd
}

fn blank(input: &mut Input<'_>) -> Parsed<()> {
    take_while(0.., (b' ', b'\t', b'\n', b'\r')).void().parse_next(input)
}

fn token(input: &mut Input<'_>) -> Parsed<Token> {
    dispatch! { peek(any);
        b'{' | b'}' | b'[' | b']' | b',' | b':' => any.map(Token::Mark),
        b'"' => string.map(Token::Text),
        b'-' | b'0'..=b'9' => take_while(1.., is_numeral).verify_map(number).map(|it| Token::Scalar(it.into())),
        b't' => "true".map(|_| Token::Scalar(true.into())),
        b'f' => "false".map(|_| Token::Scalar(false.into())),
        b'n' => "null".map(|_| Token::Scalar(Value::Null)),
        _ => fail,
    }
    .parse_next(input)
}

fn string(input: &mut Input<'_>) -> Parsed<String> {
    let plain = || take_till(0.., (b'"', b'\\', ..b' ')).verify_map(|it| str::from_utf8(it).ok());
    let mut text = preceded(b'"', plain()).parse_next(input)?.to_owned();
    while one_of(b"\"\\").parse_next(input)? == b'\\' {
        let mut escape = dispatch! { any;
            b'u' => code_point,
            letter => empty.verify_map(move |()| unescape(letter)),
        };
        text.push(escape.parse_next(input)?);
        text += plain().parse_next(input)?;
    }
    Ok(text)
}

fn code_point(input: &mut Input<'_>) -> Parsed<char> {
    let unit =
        || take(4usize).verify_map(|it| u16::from_str_radix(str::from_utf8(it).ok()?, 16).ok());
    let first = unit().parse_next(input)?;
    let is_pair = (0xD800..0xDC00).contains(&first);
    let second = if is_pair { preceded("\\u", unit()).parse_next(input)? } else { 0 };
    empty.verify_map(|()| char::decode_utf16([first, second]).next()?.ok()).parse_next(input)
}
