//! A tour's style sheet.

use std::cell::Cell;

use crate::sheet::Sheet;

pub(super) struct Styles {
    pub(super) sheet: Sheet,
    has_extra: [Cell<bool>; 2],
}

/// The parts that not every tour has, or downloads the rules of.
pub(super) enum Extra {
    Beacon,
    Bullets,
}

impl Styles {
    pub(super) fn new() -> Self {
        Self { sheet: Sheet::new(include_str!("tour.css")), has_extra: Default::default() }
    }

    pub(super) fn extend(&self, extra: Extra, rules: &str) {
        if !self.has_extra[extra as usize].replace(true) {
            self.sheet.extend(rules);
        }
    }
}
