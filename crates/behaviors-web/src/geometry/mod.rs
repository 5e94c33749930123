//! Where things are on the screen, and how to bring them there.

pub(crate) mod measure;
pub(crate) mod panes;
mod rect;
pub(crate) mod scrolling;

pub(crate) use rect::{Rect, Size};
