//! A *step* gives a behavior one input, or none. It makes *passes*, each a poll from the top, until
//! the behavior's conditions have settled.

mod asks;
mod blame;
mod board;
mod budget;
mod exit;
mod foreign;
mod header;
mod lazy;
mod observe;
mod settle;
mod task;
mod view;

pub(crate) use asks::{apart, ask, asked, has_plain_context, noting_signals, settled, withdraw};
pub(crate) use blame::{Label, blame_exit, blaming};
pub(crate) use board::{note_key, stage_bell, swap_board, with_board};
#[cfg(feature = "save")]
pub(crate) use budget::note_progress;
pub(crate) use budget::{count_poll, spend};
pub(crate) use exit::{cancelling, exit, note_foreign_exit, raise_exit_panic};
pub(crate) use foreign::{park, poll_wholly, sweeps, wakes};
pub(crate) use header::TaskHeader;
pub(crate) use lazy::Lazy;
pub(crate) use observe::{OpenNode, tell};
pub(crate) use task::{Delivery, Task, task};
pub(crate) use view::{
    ShownTime, clock, freezing, halt_if_stepping, has_alert, hiding_input, is_freezing, may_end,
    mode, note_taking, now, pass_number, showing_keyed, takings, with_flags, writes,
};
