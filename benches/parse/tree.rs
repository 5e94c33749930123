//! What the peers share: conversions, and a builder for those that leave nesting to their user.

use serde_json::{Map, Number, Value};

#[derive(Default)]
pub struct Tree {
    open: Vec<Open>,
    pub root: Option<Value>,
}

pub enum Open {
    Array(Vec<Value>),
    Object(Map<String, Value>, String),
}

impl Tree {
    pub fn open_array(&mut self) {
        self.open.push(Open::Array(Vec::new()));
    }

    pub fn open_object(&mut self) {
        self.open.push(Open::Object(Map::new(), String::new()));
    }

    pub fn innermost(&self) -> Option<&Open> {
        self.open.last()
    }

    pub fn key(&mut self, text: String) {
        if let Some(Open::Object(_, key)) = self.open.last_mut() {
            *key = text;
        }
    }

    #[inline]
    pub fn value(&mut self, value: Value) {
        match self.open.last_mut() {
            Some(Open::Array(elements)) => elements.push(value),
            Some(Open::Object(members, key)) => _ = members.insert(std::mem::take(key), value),
            None => self.root = Some(value),
        }
    }

    pub fn close(&mut self) {
        match self.open.pop().expect("the peer has checked the nesting") {
            Open::Array(elements) => self.value(Value::Array(elements)),
            Open::Object(members, _) => self.value(Value::Object(members)),
        }
    }
}

/// The character of a one-letter escape.
pub fn unescape(letter: u8) -> Option<char> {
    let index = b"\"\\/bfnrt".iter().position(|&it| it == letter)?;
    Some(char::from(b"\"\\/\x08\x0c\n\r\t"[index]))
}

pub fn is_numeral(byte: u8) -> bool {
    matches!(byte, b'0'..=b'9' | b'-' | b'+' | b'.' | b'e' | b'E')
}

/// The conversion checks the form, so a peer need only find the end.
pub fn number(numeral: &[u8]) -> Option<Number> {
    str::from_utf8(numeral).ok()?.parse().ok()
}
