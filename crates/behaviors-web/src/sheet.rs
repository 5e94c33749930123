//! A style sheet of ours. Unlike a `style` element, a constructed sheet needs no `unsafe-inline`.

use std::cell::Cell;

use js_sys::Array;
use wasm_bindgen::JsCast;
use web_sys::Element;

use crate::js::{Any, StyleSheet, any};

/// It leaves the page when it is dropped.
pub(crate) struct Sheet {
    rules: StyleSheet,
    /// The document or shadow root that has adopted it.
    tree: Cell<Option<Any>>,
}

impl Sheet {
    pub(crate) fn new(css: &str) -> Self {
        let rules = StyleSheet::new();
        rules.replace_rules(css);
        Self { rules, tree: Cell::new(None) }
    }

    pub(crate) fn extend(&self, css: &str) {
        let end = self.rules.object("cssRules").number("length");
        self.rules.insert_rule(&format!("@media all {{{css}}}"), end);
    }

    /// Moves the sheet to the tree that `element` is in.
    pub(crate) fn apply_to(&self, element: &Element) {
        let tree = any(element).root_node();
        if let Some(sheets) = adopted_by(&tree)
            && sheets.index_of(&self.rules, 0) < 0
        {
            self.withdraw();
            sheets.push(&self.rules);
            self.tree.set(Some(tree));
        }
    }

    pub(crate) fn withdraw(&self) {
        if let Some(sheets) = self.tree.take().as_ref().and_then(adopted_by)
            && let index @ 0.. = sheets.index_of(&self.rules, 0)
        {
            any(&sheets).splice(index, 1);
        }
    }
}

impl Drop for Sheet {
    fn drop(&mut self) {
        self.withdraw();
    }
}

fn adopted_by(tree: &Any) -> Option<Array> {
    tree.maybe("adoptedStyleSheets").map(JsCast::unchecked_into)
}
