//! The hooks for an inbox.
//!
//! An item that waits has an entry in the inbox's section. When it is taken, its event moves to the
//! entry of that `next`, and so is forgotten along with the round that took it.

use super::current::{is_recorded, is_replaying, with_log};
use super::entry::{Number, Op};
use super::parts::EntryId;
use super::waits::keep_event;
use crate::state::{Outcome, Site};

/// Where an item's entry is: its section and its number.
#[derive(Default)]
pub(crate) struct Arrival(Option<(usize, Number)>);

impl Arrival {
    /// Notes that this step's event has gone into `inbox`.
    #[inline]
    pub(crate) fn write(inbox: &EntryId, site: Site) -> Self {
        Self(inbox.number().and_then(|of| {
            let op = Op::End { of, in_first_poll: false, outcome: keep_event(site) };
            with_log(|log| (log.current, log.write(site, op)))
        }))
    }

    /// In a replay, the next arrival in `inbox` if its time has come.
    pub(crate) fn replay(inbox: &EntryId) -> Option<(Self, Outcome)> {
        is_replaying().then_some(())?;
        let place = with_log(|log| (log.current, log.next));
        Some((Self(place), inbox.take_end(false)?))
    }

    /// The outcome of the `next` that takes the item.
    #[inline]
    pub(crate) fn take(self) -> Outcome {
        let take = |(section, number)| {
            with_log(|log| {
                let mut op = log.remove(section, number)?;
                match op {
                    Op::End { outcome, .. } if is_recorded() => return Some(outcome),
                    _ => log.events.give_back(op.event()),
                }
                None
            })?
        };
        self.0.and_then(take).unwrap_or(Outcome::Nothing)
    }
}
