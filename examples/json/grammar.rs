//! JSON as RFC 8259 defines it. One character decides each case, so it needs no `choice`.

use behaviors::parse::{Cursor, Parsed};
use serde_json::{Map, Number, Value};

pub async fn document(input: Cursor) -> Parsed<Value> {
    let mut document = Value::Null;
    value(input, &mut document).await?;
    blank(input).await;
    Ok(document)
}

/// Fills `slot`, which is faster than handing a `Value` up through each rule.
pub async fn value(input: Cursor, slot: &mut Value) -> Parsed {
    match blank(input).await {
        Some('{') => input.nested(object(input, slot)).await?,
        Some('[') => input.nested(array(input, slot)).await?,
        Some('"') => *slot = Value::String(string(input).await?),
        Some('-' | '0'..='9') => *slot = Value::Number(number(input).await?),
        Some('t') => input.literal("true").await.map(|()| *slot = Value::Bool(true))?,
        Some('f') => input.literal("false").await.map(|()| *slot = Value::Bool(false))?,
        Some('n') => input.literal("null").await.map(|()| *slot = Value::Null)?,
        _ => return Err(input.expected("a value")),
    }
    Ok(())
}

async fn object(input: Cursor, slot: &mut Value) -> Parsed {
    let mut members = Map::new();
    input.literal('{').await?;
    if blank(input).await != Some('}') {
        loop {
            let key = string(input).await?;
            blank(input).await;
            input.literal(':').await?;
            let mut member = Value::Null;
            value(input, &mut member).await?;
            members.insert(key, member);
            if blank(input).await == Some('}') || !input.eat(',').await {
                break;
            }
            blank(input).await;
        }
    }
    *slot = Value::Object(members);
    input.literal('}').await
}

async fn array(input: Cursor, slot: &mut Value) -> Parsed {
    let mut elements = Vec::new();
    input.literal('[').await?;
    if blank(input).await != Some(']') {
        loop {
            value(input, elements.push_mut(Value::Null)).await?;
            if blank(input).await == Some(']') || !input.eat(',').await {
                break;
            }
        }
    }
    *slot = Value::Array(elements);
    input.literal(']').await
}

pub async fn string(input: Cursor) -> Parsed<String> {
    let is_plain = |c| c >= ' ' && c != '"' && c != '\\';
    input.literal('"').await?;
    let mut text = input.take_while(is_plain).await;
    while !input.eat('"').await {
        text.push(escape(input).await?);
        text += &input.take_while(is_plain).await;
    }
    Ok(text)
}

async fn escape(input: Cursor) -> Parsed<char> {
    input.literal('\\').await?;
    if input.eat('u').await {
        return code_point(input).await;
    }
    let meaning = |c| match c {
        '"' | '\\' | '/' => Some(c),
        'b' => Some('\u{8}'),
        'f' => Some('\u{c}'),
        'n' => Some('\n'),
        'r' => Some('\r'),
        't' => Some('\t'),
        _ => None,
    };
    input.expect("one of `\"\\/bfnrt`", meaning).await
}

/// What follows `\u`. A character beyond the first plane takes two escapes.
async fn code_point(input: Cursor) -> Parsed<char> {
    let start = input.position();
    let mut units = [code_unit(input).await?, 0];
    if (0xD800..0xDC00).contains(&units[0]) && input.eat("\\u").await {
        units[1] = code_unit(input).await?;
    }
    let decoded = char::decode_utf16(units).next().and_then(Result::ok);
    decoded.ok_or_else(|| input.reject(start, "this surrogate has no partner"))
}

async fn code_unit(input: Cursor) -> Parsed<u16> {
    let mut unit = 0;
    for _ in 0..4 {
        unit = unit << 4 | input.expect("a hexadecimal digit", |c| c.to_digit(16)).await? as u16;
    }
    Ok(unit)
}

/// `Number` accepts exactly the numerals of JSON, so it is enough to find the end.
fn number(input: Cursor) -> impl Future<Output = Parsed<Number>> {
    let is_numeral = |c| matches!(c, '0'..='9' | '-' | '+' | '.' | 'e' | 'E');
    let wrong = move |_| input.reject(input.position(), "this number is malformed or out of range");
    input.capture_while(is_numeral, move |numeral| numeral.parse().map_err(wrong))
}

pub fn blank(input: Cursor) -> impl Future<Output = Option<char>> {
    input.skip_while(|c| matches!(c, ' ' | '\t' | '\n' | '\r'))
}
