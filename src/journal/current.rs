//! How the hooks reach the journal of the behavior that is stepping.

use std::cell::RefCell;
use std::mem::ManuallyDrop;

use super::entry::{Number, Op};
use super::kept::AnyKept;
use super::log::{Log, Unsavable};
use super::order::Order;
use super::replay::Replay;
use crate::raw::pass;
use crate::state::{Kind, Mode, Site};
use crate::step;

pub(super) struct Journal {
    pub(super) log: Log,
    pub(super) replay: Option<Replay>,
    pub(super) order: Order,
}

/// What is lent is returned, so there is nothing to drop. A destructor would cost a test at each use.
type Lent<T> = ManuallyDrop<RefCell<Option<Box<T>>>>;

thread_local! {
    pub(super) static JOURNAL: Lent<Journal> = const { ManuallyDrop::new(RefCell::new(None)) };
    pub(super) static KEPT: Lent<dyn AnyKept> = const { ManuallyDrop::new(RefCell::new(None)) };
}

/// `None` if no recorded behavior is stepping.
#[inline]
pub(super) fn with_journal<R>(access: impl FnOnce(&mut Journal) -> R) -> Option<R> {
    let access = |journal: &mut Journal| {
        if pass(|pass| pass.waker_was_used.get()) {
            journal.hear_of_foreign();
        }
        access(journal)
    };
    JOURNAL.try_with(|journal| journal.borrow_mut().as_deref_mut().map(access)).ok()?
}

#[inline]
pub(super) fn with_log<R>(access: impl FnOnce(&mut Log) -> R) -> Option<R> {
    with_journal(|journal| access(&mut journal.log))
}

/// `None` outside a replay.
pub(super) fn with_replay<R>(access: impl FnOnce(&mut Replay, &mut Log) -> Option<R>) -> Option<R> {
    with_journal(|journal| access(journal.replay.as_mut()?, &mut journal.log))?
}

pub(crate) fn diverge(site: Site, detail: &str) {
    with_journal(|journal| journal.replay.as_mut().map(|it| it.diverge(Some(site), detail)));
}

#[inline]
pub(super) fn with_kept<R>(access: impl FnOnce(&mut dyn AnyKept) -> Option<R>) -> Option<R> {
    KEPT.try_with(|kept| access(kept.borrow_mut().as_deref_mut()?)).ok()?
}

impl Journal {
    /// Only foreign futures clone or wake the lent waker. Nothing has been written since they did.
    #[cold]
    fn hear_of_foreign(&mut self) {
        // Otherwise the step is that of an unrecorded behavior inside this one.
        if is_recorded() {
            pass(|pass| pass.waker_was_used.set(false));
            self.log.give_up(self.log.current, Unsavable::Foreign { after: self.log.last_site });
        }
    }

    /// Writes a `Begin`, or in a replay takes it.
    pub(super) fn begin(&mut self, kind: Kind, argument: u64, site: Site) -> Option<Number> {
        let op = Op::begin(kind, argument);
        let Some(replay) = &mut self.replay else { return Some(self.log.write(site, op)) };
        replay.take(&mut self.log, site, &op, |head| match *head {
            Op::Begin { kind: saved, argument: given, .. } => {
                ((saved, given) == (kind, argument)).then_some(())
            }
            _ => None,
        })?;
        Some(self.log.next - 1)
    }
}

#[inline]
pub(crate) fn is_recorded() -> bool {
    step::mode().contains(Mode::RECORDED)
}

#[inline]
pub(crate) fn is_replaying() -> bool {
    step::mode().contains(Mode::REPLAYING)
}

/// Runs a callback, and notes meanwhile whether a replay will run it too. Only then is what it does
/// with its `Cx` written down.
#[inline]
pub(super) fn callback<R>(will_be_repeated: bool, run: impl FnOnce() -> R) -> R {
    let mode = if will_be_repeated { Mode::REPEATED } else { Mode::empty() };
    step::with_flags(Mode::REPEATED, mode, run)
}

/// Runs a callback that a replay will skip.
#[inline]
pub(crate) fn unrepeated<R>(run: impl FnOnce() -> R) -> R {
    if is_recorded() { callback(false, run) } else { run() }
}
