//! Taking saved entries one by one, and saying where the code left their path.

use std::fmt::Display;

use super::entry::{Number, Op, SavedEntry};
use super::log::Log;
use super::passes::Passes;
use crate::state::Site;

/// How many branches a `select!` is taken to have at most.
const MAX_SHUFFLED: usize = 64;

#[derive(Default)]
pub(super) struct Replay {
    /// The entries still to come, the head last.
    ahead: Vec<SavedEntry>,
    /// Those in which the last entry was taken.
    passes: Passes,
    divergence: Option<Divergence>,
    /// The `during`s that [`Op::States`] speaks of, in order.
    pub(super) states: Vec<(u64, bool)>,
    /// The parts that have been polled, and whose next entry was not at the head.
    pub(super) waiting: Vec<Number>,
    /// By how many lines the code of the last entry has moved since it was saved.
    shift: u32,
    /// Which entry was at the head when a wait first [let others go first](Self::defers).
    deferred_at: Option<Number>,
    defers_no_more: bool,
}

/// The first place at which the code did not do what the saved behavior did.
#[derive(Debug)]
pub(crate) struct Divergence {
    pub(crate) site: Option<Site>,
    pub(crate) detail: String,
    /// Exit actions that a panic runs are off the path too, but the panic is the cause.
    is_after_panic: bool,
}

impl Replay {
    pub(super) fn of(entries: &[SavedEntry]) -> Self {
        let (states, entries) = match entries {
            [rest @ .., SavedEntry { op: Op::States { unusual }, .. }] => (unusual.clone(), rest),
            _ => (Vec::new(), entries),
        };
        Self { ahead: entries.iter().rev().cloned().collect(), states, ..Self::default() }
    }

    /// There is none after a divergence.
    pub(super) fn head(&self) -> Option<&SavedEntry> {
        self.ahead.last().filter(|_| self.divergence.is_none())
    }

    /// Takes the head if `accept` makes something of it, and writes it into `log`.
    fn take_if<R>(
        &mut self,
        log: &mut Log,
        site: Site,
        accept: impl FnOnce(&Op) -> Option<R>,
    ) -> Option<R> {
        let result = accept(&self.head()?.op)?;
        let head = self.ahead.pop()?;
        (self.passes, self.shift) = (log.passes(), site.line().wrapping_sub(head.line));
        self.defers_no_more = false;
        log.write(site, head.op);
        Some(result)
    }

    /// Like `take_if`, for the part `of`, which can wait, and so does until the head's pass has come.
    pub(super) fn take_if_due<R>(
        &mut self,
        log: &mut Log,
        (of, site): (Number, Site),
        accept: impl FnOnce(&Op) -> Option<R>,
    ) -> Option<R> {
        let is_due = self.head()?.new_pass.is_none_or(|depth| {
            log.passes().begun_since(&self.passes).is_some_and(|begun| begun <= depth)
        });
        let result = if is_due { self.take_if(log, site, accept) } else { None };
        if result.is_none() {
            self.waiting.push(of);
        }
        result
    }

    /// Like `take_if`, for an operation that cannot wait. `found` is that operation.
    pub(super) fn take<R>(
        &mut self,
        log: &mut Log,
        site: Site,
        found: &Op,
        accept: impl FnOnce(&Op) -> Option<R>,
    ) -> Option<R> {
        let result = self.take_if(log, site, accept);
        if result.is_none() {
            self.diverge(Some(site), format_args!("the code reaches {found}, {}", self.next()));
        }
        result
    }

    /// Whether a wait that is about to begin should let the others under its foreign combinator go
    /// first. A `select!` that ended as it began has left only its lines to tell its order by.
    pub(super) fn defers(&mut self, log: &Log, site: Site) -> bool {
        let is_elsewhere = |head: &SavedEntry| head.line.wrapping_add(self.shift) != site.line();
        let mut ops = self.ahead.iter().rev().take(MAX_SHUFFLED).map(|entry| &entry.op);
        let defers = !self.defers_no_more
            && self.head().is_some_and(is_elsewhere)
            && matches!(
                ops.find(|op| !matches!(op, Op::Begin { .. })),
                Some(Op::End { in_first_poll: true, .. })
            );
        if defers {
            self.deferred_at.get_or_insert(log.next);
        }
        defers
    }

    /// Whether a wait has deferred, and must be polled again. If nothing went first, lines have moved.
    pub(super) fn retries(&mut self, log: &Log) -> bool {
        self.deferred_at.take().map(|at| self.defers_no_more = at == log.next).is_some()
    }

    fn next(&self) -> String {
        match self.ahead.last() {
            Some(SavedEntry { line, op, .. }) => {
                format!("where the saved behavior had {op} (then on line {line})")
            }
            None => "where the saved behavior had gone no further".to_owned(),
        }
    }

    pub(super) fn diverge(&mut self, site: Option<Site>, detail: impl Display) {
        self.divergence.get_or_insert_with(|| Divergence {
            site,
            detail: detail.to_string(),
            is_after_panic: std::thread::panicking(),
        });
    }

    /// Tells whether it has arrived where the original stood.
    pub(super) fn end(
        mut self,
        log: &Log,
        has_ended: bool,
        has_panicked: bool,
    ) -> Result<(), Divergence> {
        let last = log.last_site;
        let dormant = log.sections.iter().filter(|it| !it.has_round).find_map(|it| it.owner);
        if has_panicked {
            // Only a divergence that came first explains more than the panic does.
            self.divergence.take_if(|it| it.is_after_panic);
        } else if has_ended {
            self.diverge(
                last,
                "the behavior ends after this, where the saved one was still running",
            );
        } else if log.unsavable().is_some() {
            self.diverge(
                last,
                "a foreign future waits after this, and the saved behavior had none",
            );
        } else if self.head().is_some() {
            self.diverge(last, format_args!("the code goes no further, {}", self.next()));
        } else if let Some((_, site)) = dormant {
            self.diverge(Some(site), "this loop is running, where the saved one was not");
        }
        self.divergence.map_or(Ok(()), Err)
    }
}
