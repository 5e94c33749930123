//! The grammar of `by_choice` in winnow, on text that is all there. It has the default error type,
//! with none of the contexts that would say what was expected.

use serde_json::Value;
use winnow::combinator::{alt, cut_err, delimited, preceded, separated, terminated};
use winnow::prelude::*;
use winnow::token::{any, take, take_till, take_while};

use super::tree::{is_numeral, unescape};

pub fn parse(document: &[u8]) -> Value {
    value.parse(str::from_utf8(document).expect("JSON is UTF-8")).expect("the document is JSON")
}

fn value(input: &mut &str) -> ModalResult<Value> {
    let numeral = take_while(1.., |c| u8::try_from(c).is_ok_and(is_numeral));
    let kinds = alt((
        "null".map(|_| Value::Null),
        "true".map(|_| Value::Bool(true)),
        "false".map(|_| Value::Bool(false)),
        string.map(Value::String),
        numeral.parse_to().map(Value::Number),
        array,
        object,
    ));
    delimited(blank, kinds, blank).parse_next(input)
}

fn array(input: &mut &str) -> ModalResult<Value> {
    let elements = terminated(separated(0.., value, ','), (blank, ']'));
    preceded('[', cut_err(elements)).map(Value::Array).parse_next(input)
}

fn object(input: &mut &str) -> ModalResult<Value> {
    let member = (delimited(blank, string, (blank, ':')), value);
    let members = terminated(separated(0.., member, ','), (blank, '}'));
    let collect = |members: Vec<_>| Value::Object(members.into_iter().collect());
    preceded('{', cut_err(members)).map(collect).parse_next(input)
}

fn string(input: &mut &str) -> ModalResult<String> {
    let plain = || take_till(0.., ('"', '\\', ..' '));
    let mut text = String::from(preceded('"', plain()).parse_next(input)?);
    while any.verify(|&c| c == '"' || c == '\\').parse_next(input)? == '\\' {
        let letter = any.verify_map(|c| unescape(u8::try_from(c).ok()?));
        text.push(alt((letter, preceded('u', code_point))).parse_next(input)?);
        text += plain().parse_next(input)?;
    }
    Ok(text)
}

fn code_point(input: &mut &str) -> ModalResult<char> {
    let unit = || take(4usize).try_map(|digits| u16::from_str_radix(digits, 16));
    let single = unit().verify_map(|unit| char::from_u32(unit.into()));
    let pair = (unit(), preceded("\\u", unit()));
    let pair = pair.verify_map(|(high, low)| char::decode_utf16([high, low]).next()?.ok());
    alt((single, pair)).parse_next(input)
}

fn blank(input: &mut &str) -> ModalResult<()> {
    take_while(0.., (' ', '\t', '\n', '\r')).void().parse_next(input)
}
