//! JSON with no lookahead: `choice` tries each kind of value in turn, in the order of winnow's example.

use behaviors::parse::{Cursor, Parsed};
use serde_json::{Number, Value};

use super::grammar::{blank, string};
use super::tree::is_numeral;

pub async fn value(input: Cursor) -> Parsed<Value> {
    blank(input).await;
    let value = input.choice((
        async move { input.literal("null").await.map(|()| Value::Null) },
        async move { input.literal("true").await.map(|()| Value::Bool(true)) },
        async move { input.literal("false").await.map(|()| Value::Bool(false)) },
        async move { string(input).await.map(Value::String) },
        async move { number(input).await.map(Value::Number) },
        array(input),
        object(input),
    ));
    let value = value.await?;
    blank(input).await;
    Ok(value)
}

fn number(input: Cursor) -> impl Future<Output = Parsed<Number>> {
    let convert = move |numeral: &str| match numeral {
        "" => Err(input.expected("a number")),
        _ => numeral.parse().map_err(|_| input.reject(input.position(), "this is no number")),
    };
    input.capture_while(|c| u8::try_from(c).is_ok_and(is_numeral), convert)
}

async fn array(input: Cursor) -> Parsed<Value> {
    input.literal('[').await?;
    input.commit_all();
    let elements = input.nested(input.separated(|| value(input), || input.literal(','))).await?;
    blank(input).await;
    input.literal(']').await.map(|()| Value::Array(elements))
}

async fn object(input: Cursor) -> Parsed<Value> {
    input.literal('{').await?;
    input.commit_all();
    let members = input.nested(input.separated(|| member(input), || input.literal(','))).await?;
    blank(input).await;
    input.literal('}').await.map(|()| Value::Object(members.into_iter().collect()))
}

async fn member(input: Cursor) -> Parsed<(String, Value)> {
    blank(input).await;
    let key = string(input).await?;
    blank(input).await;
    input.literal(':').await?;
    Ok((key, value(input).await?))
}
