//! One poll of a behavior, and everything that waits and drivers share during it.
//!
//! All of the crate's `unsafe` is in [`record`], [`waker`], [`memory`] and [`shelf`]. Each offers a
//! safe interface, and each of its blocks cites one of these rules.
//!
//! 1. **A scope id fixes the types.** An id is handed out once, inside a `Scope<E, W>` that is
//!    invariant in both. The record's pointers are read only through a scope with the record's id.
//! 2. **The pointers outlive the id.** `record::enter` writes them from references that it holds
//!    until it has cleared the id again. Nothing else writes them, except to put an outer step back.
//! 3. **Every reference made from them is counted** in [`loans`], and cannot escape the closure it is lent to.
//!    The world has one writer or any number of readers.
//! 4. **Steps and borrows end in the order of a stack, or the process aborts.** A stackful
//!    coroutine can suspend anywhere, so this is checked and not assumed.
//! 5. **The lent waker is never owned.** It points at the task's annex and is only ever seen by
//!    reference, within a step. Its clones are ordinary `Arc` wakers.
//! 6. **Pinned elements stay put.** A pinned slice gives out its elements only pinned.
//! 7. **`Exclusive` has no `&self` access** to what it holds.
//! 8. **A box is reused only when it is empty, and only at its own layout.** A pinned value is dropped
//!    in place first.

mod annex;
mod budget;
mod clock;
mod fork;
mod head;
pub(crate) mod journal;
mod ledger;
mod loans;
#[allow(unsafe_code)]
mod memory;
mod misuse;
mod pending;
pub(crate) mod probe;
#[allow(unsafe_code)]
mod record;
mod scope;
mod settle;
#[allow(unsafe_code)]
mod shelf;
mod signal;
mod task;
mod view;
#[allow(unsafe_code)]
mod waker;

pub(crate) use annex::LazyAnnex;
pub(crate) use budget::{BUDGET, spend};
pub(crate) use clock::{NEVER, Nanos, advance, nanos};
pub(crate) use fork::{Asked, Fork, fork};
pub(crate) use head::Head;
pub(crate) use ledger::{Wants, halt_if_stepping, is_freezing, may_end, now, writes};
pub(crate) use memory::{Exclusive, pinned_element, pinned_elements, prefetch};
pub(crate) use misuse::panic_message;
pub(crate) use pending::{Stamp, note, note_deadline, pend};
pub(crate) use record::{current_id, enter, is_busy, set_aside};
pub use scope::BehaviorId;
pub(crate) use scope::Scope;
pub(crate) use shelf::{Shelf, vacate};
pub(crate) use signal::{WakerSlot, lock};
pub(crate) use task::{Input, Task, task};
pub(crate) use view::{View, has_foreign_waits, poll_completely, rouse, watching_conditions};

/// The place in the user's source that a message or a tree points to.
pub(crate) type Site = &'static std::panic::Location<'static>;
