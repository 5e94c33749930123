//! JSON as RFC 8259 defines it. One character decides each case, so it needs no `choice`.

use behaviors::parse::{Cursor, Parsed};
use serde_json::{Map, Number, Value};

pub async fn document(input: Cursor) -> Parsed<Value> {
    blank(input).await;
    let value = value(input).await?;
    blank(input).await;
    Ok(value)
}

pub async fn value(input: Cursor) -> Parsed<Value> {
    Ok(match input.peek().await {
        Some('{') => Value::Object(input.nested(object(input)).await?),
        Some('[') => Value::Array(input.nested(array(input)).await?),
        Some('"') => Value::String(string(input).await?),
        Some('-' | '0'..='9') => Value::Number(number(input).await?),
        Some('t') => input.literal("true").await.map(|()| Value::Bool(true))?,
        Some('f') => input.literal("false").await.map(|()| Value::Bool(false))?,
        Some('n') => input.literal("null").await.map(|()| Value::Null)?,
        _ => return Err(input.expected("a value")),
    })
}

async fn object(input: Cursor) -> Parsed<Map<String, Value>> {
    let mut members = Map::new();
    input.literal("{").await?;
    blank(input).await;
    if input.eat("}").await {
        return Ok(members);
    }
    loop {
        let key = string(input).await?;
        blank(input).await;
        input.literal(":").await?;
        blank(input).await;
        members.insert(key, value(input).await?);
        blank(input).await;
        if !input.eat(",").await {
            return input.literal("}").await.map(|()| members);
        }
        blank(input).await;
    }
}

async fn array(input: Cursor) -> Parsed<Vec<Value>> {
    let mut elements = Vec::new();
    input.literal("[").await?;
    blank(input).await;
    if input.eat("]").await {
        return Ok(elements);
    }
    loop {
        elements.push(value(input).await?);
        blank(input).await;
        if !input.eat(",").await {
            return input.literal("]").await.map(|()| elements);
        }
        blank(input).await;
    }
}

async fn string(input: Cursor) -> Parsed<String> {
    let is_plain = |c| c >= ' ' && c != '"' && c != '\\';
    input.literal("\"").await?;
    let mut text = input.take_while(is_plain).await;
    while !input.eat("\"").await {
        text.push(escape(input).await?);
        text += &input.take_while(is_plain).await;
    }
    Ok(text)
}

async fn escape(input: Cursor) -> Parsed<char> {
    input.literal("\\").await?;
    if input.eat("u").await {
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

async fn number(input: Cursor) -> Parsed<Number> {
    let number = input.capture(numeral(input), |text| text.parse().ok()).await?;
    number.ok_or_else(|| input.reject(input.position(), "the number before this is out of range"))
}

async fn numeral(input: Cursor) -> Parsed {
    input.next_if(|c| c == '-').await;
    if input.next_if(|c| c == '0').await.is_none() {
        digits(input).await?;
    }
    if input.next_if(|c| c == '.').await.is_some() {
        digits(input).await?;
    }
    if input.next_if(|c| c == 'e' || c == 'E').await.is_some() {
        input.next_if(|c| c == '+' || c == '-').await;
        digits(input).await?;
    }
    Ok(())
}

async fn digits(input: Cursor) -> Parsed {
    input.expect("a digit", |c| c.to_digit(10)).await?;
    input.skip_while(|c| c.is_ascii_digit()).await;
    Ok(())
}

pub fn blank(input: Cursor) -> impl Future<Output = ()> {
    input.skip_while(|c| matches!(c, ' ' | '\t' | '\n' | '\r'))
}
