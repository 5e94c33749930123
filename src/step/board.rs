//! How a part reaches the board of the stage that is stepping it.

use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::sync::Arc;

use super::view::mode;
use crate::raw::current_id;
use crate::state::{BehaviorId, Bell, Board, Key, Mode, lock};

thread_local! {
    // What is lent is returned, so there is nothing to drop.
    static BOARD: ManuallyDrop<RefCell<Option<Arc<Board>>>> =
        const { ManuallyDrop::new(RefCell::new(None)) };
}

/// A stage calls this as a host call begins, and again as it ends.
#[inline]
pub(crate) fn swap_board(board: &mut Option<Arc<Board>>) {
    BOARD.with(|lent| std::mem::swap(&mut *lent.borrow_mut(), board));
}

/// Gives `access` the board and the stepping behavior. `None` unless that is a member of a stage.
#[inline]
pub(crate) fn with_board<R>(access: impl FnOnce(&Arc<Board>, BehaviorId) -> R) -> Option<R> {
    let id = current_id().filter(|_| mode().contains(Mode::STAGED))?;
    BOARD.with(|lent| lent.borrow().as_ref().map(|board| access(board, id)))
}

/// A part that waits for the bell must [`note_key`] in each poll.
pub(crate) fn stage_bell(key: Key) -> Option<Bell> {
    with_board(|board, id| Bell::Staged(Arc::downgrade(board), id, key))
}

/// Says that a signal or an event with this key concerns the part being polled.
#[inline]
pub(crate) fn note_key(key: Key) {
    #[cold]
    fn note(key: Key) {
        with_board(|board, _| lock(&board.noted).push(key));
    }

    if mode().contains(Mode::NOTING_KEYS) {
        note(key);
    }
}
