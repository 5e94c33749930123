//! How a step is to be drawn over the page.

use super::options::{Align, Side};
use super::targets::Targets;

pub(super) struct View {
    pub(super) targets: Targets,
    pub(super) class: String,
    pub(super) side: Side,
    pub(super) align: Align,
    pub(super) is_inert: bool,
    pub(super) is_dimmed: bool,
}

impl Default for View {
    fn default() -> Self {
        Self {
            targets: Targets::default(),
            class: String::new(),
            side: Side::default(),
            align: Align::default(),
            is_inert: false,
            is_dimmed: true,
        }
    }
}
