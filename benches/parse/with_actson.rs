//! actson, a push parser written by hand as a state table.

use actson::feeder::PushJsonFeeder;
use actson::{JsonEvent, JsonParser};
use serde_json::Value;

use super::tree::Tree;

pub fn parse<'a>(mut chunks: impl Iterator<Item = &'a [u8]>) -> Value {
    let mut parser = JsonParser::new(PushJsonFeeder::new());
    let mut tree = Tree::default();
    let mut unfed: &[u8] = &[];
    while let Some(event) = parser.next_event().expect("the document is JSON") {
        let text = || parser.current_str().expect("the document is UTF-8");
        match event {
            JsonEvent::NeedMoreInput => {
                match if unfed.is_empty() { chunks.next() } else { Some(unfed) } {
                    Some(chunk) => unfed = &chunk[parser.feeder.push_bytes(chunk)..],
                    None => parser.feeder.done(),
                }
            }
            JsonEvent::StartObject => tree.open_object(),
            JsonEvent::StartArray => tree.open_array(),
            JsonEvent::EndObject | JsonEvent::EndArray => tree.close(),
            JsonEvent::FieldName => tree.key(text().to_owned()),
            JsonEvent::ValueString => tree.value(text().into()),
            JsonEvent::ValueInt | JsonEvent::ValueFloat => {
                tree.value(Value::Number(text().parse().expect("the number is in range")));
            }
            JsonEvent::ValueTrue => tree.value(true.into()),
            JsonEvent::ValueFalse => tree.value(false.into()),
            JsonEvent::ValueNull => tree.value(Value::Null),
        }
    }
    tree.root.expect("the document has a value")
}
