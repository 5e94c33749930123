//! All of the crate's `unsafe`. Each file offers a safe interface, and each block cites a rule.
//!
//! 1. **A scope id fixes the types.** An id is handed out once, inside a `Scope<E, W>` that is
//!    invariant in both. The record's pointers are read only through a scope with the record's id.
//! 2. **The pointers outlive the id.** [`enter`] writes them from references that it holds until it
//!    has cleared the id again. Otherwise they change only together with the id: to put an outer step
//!    back, or to switch among the layers of a step.
//! 3. **Every reference made from them is counted** as a borrow, and cannot escape the closure that
//!    it is lent to. The world has one writer or any number of readers.
//! 4. **Steps and borrows end in the order of a stack, or the process aborts.** A stackful
//!    coroutine can suspend anywhere, so this is checked and not assumed.
//! 5. **The lent waker is never owned.** It points at the task's extras and is only ever seen by
//!    reference, within a step. Its clones are ordinary `Arc` wakers.
//! 6. **Pinned elements stay put.** A pinned slice gives out its elements only pinned.
//! 7. **A box is reused only when it is empty, and only at its own layout.** A pinned value is dropped
//!    in place first.
//! 8. **A layer is linked only while it is lent.** It comes off the stack from the top and with no borrow
//!    out, and a step ends with none left, or the process aborts.
//! 9. **Only one world of a step is borrowed at a time: the root's, or one part.** A lens may reach its
//!    part through a `RefCell::get_mut`, so even a shared reference to the whole could free it. Each switch
//!    to another world therefore needs all borrows to have ended, and runs the lenses again.

#![allow(unsafe_code)]

mod borrow;
mod box_pool;
mod layers;
mod memory;
mod record;
mod scope;
#[cfg(feature = "save")]
mod stand_in;
mod view;
mod waker;

pub(crate) use borrow::with_lazy_extras;
pub(crate) use box_pool::{BoxPool, vacate};
pub(crate) use layers::{AboutPart, ForJournal, current_id};
pub(crate) use memory::{pinned_element, pinned_elements, pinned_range, prefetch};
#[cfg(feature = "save")]
pub(crate) use record::is_world_borrowed;
pub(crate) use record::{is_busy, is_free, pass, set_aside};
pub(crate) use scope::{Scope, enter};
#[cfg(feature = "save")]
pub(crate) use stand_in::{StandIn, about_part, retell};
pub(crate) use view::Loan;
#[cfg(feature = "save")]
pub(crate) use waker::real_waker_of;
pub(crate) use waker::{LentWaker, is_lent};
