//! Telling the observer of an inspected behavior what is being polled.

use super::view::mode;
use crate::raw::with_lazy_extras;
use crate::state::{Mode, Note, Opened};

/// One test while inspection is off.
#[inline]
pub(crate) fn tell<'a>(note: impl FnOnce() -> Note<'a>) -> Opened {
    if mode().contains(Mode::INSPECTED) { send(note()) } else { Opened::default() }
}

#[cold]
#[inline(never)]
fn send(note: Note<'_>) -> Opened {
    with_lazy_extras(|extras| extras.get()?.tell(note)).flatten().unwrap_or_default()
}

/// A node of the tree whose children are being polled. It has no depth while inspection is off.
#[derive(Clone, Copy)]
pub(crate) struct OpenNode(pub(crate) Option<usize>);

impl OpenNode {
    #[inline]
    pub(crate) fn new<'a>(note: impl FnOnce() -> Note<'a>) -> Self {
        Self(tell(note).depth)
    }

    #[inline]
    pub(crate) fn close(self, note: impl FnOnce(usize) -> Note<'static>) {
        if let Some(depth) = self.0 {
            send(note(depth));
        }
    }

    /// Closes it, with or without all that is in it.
    #[inline]
    pub(crate) fn keep_if(self, is_kept: bool) {
        self.close(|depth| if is_kept { Note::Keep { depth } } else { Note::Discard { depth } });
    }
}
