//! combine's partial mode, which keeps the state of a recursive grammar between chunks.

use combine::error::StreamError;
use combine::parser::byte::byte;
use combine::parser::combinator::{AnyPartialState, any_partial_state};
use combine::parser::range::{range, recognize, take_while, take_while1};
use combine::stream::{PartialStream, RangeStream, StreamErrorFor, decode};
use combine::{Parser, any, choice, look_ahead, many, parser, satisfy, skip_many};
use serde_json::{Map, Value};

use super::tree::{is_numeral, number, unescape};

pub fn parse<'a>(chunks: impl Iterator<Item = &'a [u8]>) -> Value {
    let (mut state, mut unread) = (Default::default(), Vec::new());
    // Something that is not blank ends the spaces after the value.
    for chunk in chunks.chain([&b"\0"[..]]) {
        unread.extend_from_slice(chunk);
        let mut input = PartialStream(unread.as_slice());
        let document = any_partial_state(take_while(is_blank).map(drop).with(value()));
        match decode(document, &mut input, &mut state).expect("the document is JSON") {
            (Some(value), _) => return value,
            (None, read) => _ = unread.drain(..read),
        }
    }
    panic!("the document is not complete")
}

fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b'\r')
}

parser! {
    type PartialState = AnyPartialState;

    // The rules are closures, so that the compiler sees that their state does not borrow the input.
    fn value['a, Input]()(Input) -> Value
    where [Input: RangeStream<Token = u8, Range = &'a [u8]> + 'a]
    {
        let invalid = || StreamErrorFor::<Input>::unexpected_static_message("invalid");
        let blank = || take_while(is_blank).map(drop);
        let mark = |mark| (byte(mark), blank()).map(drop);

        let number = take_while1(is_numeral).and_then(move |text| number(text).ok_or_else(invalid));

        // It finds the end first, so that a string without escapes is one copy.
        let plain = || take_while(|byte| byte >= b' ' && byte != b'"' && byte != b'\\').map(drop);
        let string = || {
            let body = recognize((plain(), skip_many((byte(b'\\'), any(), plain()))));
            let text = body.and_then(move |body| unescaped(body).ok_or_else(invalid));
            (byte(b'"'), text, byte(b'"')).map(|(_, text, _)| text)
        };

        // `sep_by` loses its place when a chunk ends after its first element, so this uses `many`.
        let comma_or = |end| {
            let comma = (mark(b','), look_ahead(satisfy(move |byte| byte != end)));
            comma.map(drop).or(look_ahead(byte(end)).map(drop))
        };
        let elements = many(value().skip(comma_or(b']')));
        let member = (string(), blank(), mark(b':'), value(), comma_or(b'}'));
        let members = many::<Map<_, _>, _, _>(member.map(|(key, _, _, value, _)| (key, value)));
        let bare = choice((
            number.map(Value::Number),
            string().map(Value::String),
            (mark(b'['), elements, byte(b']')).map(|(_, elements, _)| Value::Array(elements)),
            (mark(b'{'), members, byte(b'}')).map(|(_, members, _)| Value::Object(members)),
            (byte(b'n'), range(&b"ull"[..]).map(drop)).map(|_| Value::Null),
            (byte(b't'), range(&b"rue"[..]).map(drop)).map(|_| Value::Bool(true)),
            (byte(b'f'), range(&b"alse"[..]).map(drop)).map(|_| Value::Bool(false)),
        ));
        any_partial_state(bare.skip(blank()))
    }
}

fn unescaped(body: &[u8]) -> Option<String> {
    let mut rest = str::from_utf8(body).ok()?;
    let mut text = String::with_capacity(rest.len());
    while let Some((plain, escape)) = rest.split_once('\\') {
        text += plain;
        rest = &rest[plain.len()..];
        let mut units = Vec::new();
        while let Some(digits) = rest.strip_prefix("\\u") {
            units.push(u16::from_str_radix(digits.get(..4)?, 16).ok()?);
            rest = &digits[4..];
        }
        if units.is_empty() {
            text.push(unescape(*escape.as_bytes().first()?)?);
            rest = &escape[1..];
        }
        text += &String::from_utf16(&units).ok()?;
    }
    Some(text + rest)
}
