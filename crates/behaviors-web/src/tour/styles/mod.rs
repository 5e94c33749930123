//! A tour's style sheet. Unlike a `style` element, a constructed sheet needs no `unsafe-inline`.

use std::cell::Cell;

use js_sys::Array;
use wasm_bindgen::JsCast;

use crate::js::{self, StyleSheet, any};

pub(super) struct Styles {
    sheet: StyleSheet,
    has_extra: [Cell<bool>; 2],
}

/// The parts that not every tour has, or downloads the rules of.
pub(super) enum Extra {
    Beacon,
    Bullets,
}

impl Styles {
    pub(super) fn new() -> Self {
        let sheet = StyleSheet::new();
        sheet.replace_rules(include_str!("tour.css"));
        Self { sheet, has_extra: Default::default() }
    }

    pub(super) fn extend(&self, extra: Extra, rules: &str) {
        if !self.has_extra[extra as usize].replace(true) {
            let end = self.sheet.object("cssRules").number("length");
            self.sheet.insert_rule(&format!("@media all {{{rules}}}"), end);
        }
    }

    pub(super) fn adopt(&self, is_wanted: bool) {
        let sheets: Array = any(&js::document()).object("adoptedStyleSheets").unchecked_into();
        match (sheets.index_of(&self.sheet, 0), is_wanted) {
            (-1, true) => drop(sheets.push(&self.sheet)),
            (index @ 0.., false) => any(&sheets).splice(index, 1),
            _ => {}
        }
    }
}
