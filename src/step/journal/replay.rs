//! Taking saved entries one by one, and saying where the code left their path.

use super::book::Book;
use super::entry::{Op, SavedEntry};
use super::pass::Passes;
use crate::step::Site;

pub(super) struct Replay {
    /// The entries still to come, the head last.
    ahead: Vec<SavedEntry>,
    /// Those in which the last entry was taken.
    passes: Passes,
    divergence: Option<Divergence>,
}

impl Replay {
    pub(super) fn of(entries: &[SavedEntry]) -> Self {
        Self {
            ahead: entries.iter().rev().cloned().collect(),
            passes: Passes::default(),
            divergence: None,
        }
    }
}

/// The first place at which the code did not do what the saved behavior did.
#[derive(Debug)]
pub(crate) struct Divergence {
    pub(crate) site: Option<Site>,
    pub(crate) detail: String,
    /// Exit actions that a panic runs are off the path too, but the panic is the cause.
    is_after_panic: bool,
}

impl Book {
    /// Takes the head if `accept` makes something of it. Nothing is taken after a divergence.
    fn take_if<R>(&mut self, site: Site, accept: impl FnOnce(&Op) -> Option<R>) -> Option<R> {
        let passes = self.passes();
        let replay = self.replay.as_mut().filter(|replay| replay.divergence.is_none())?;
        let result = accept(&replay.ahead.last()?.op)?;
        let head = replay.ahead.pop()?;
        replay.passes = passes;
        self.write(site, head.op);
        Some(result)
    }

    /// Like `take_if`, for an operation that can wait, and so does until the head's pass has come.
    pub(super) fn take_if_due<R>(
        &mut self,
        site: Site,
        accept: impl FnOnce(&Op) -> Option<R>,
    ) -> Option<R> {
        let replay = self.replay.as_ref()?;
        if let Some(depth) = replay.ahead.last()?.new_pass
            && self.passes().begun_since(&replay.passes)? > depth
        {
            return None;
        }
        self.take_if(site, accept)
    }

    /// Like `take_if`, for an operation that cannot wait. `found` is that operation.
    pub(super) fn take<R>(
        &mut self,
        site: Site,
        found: &Op,
        accept: impl FnOnce(&Op) -> Option<R>,
    ) -> Option<R> {
        let result = self.take_if(site, accept);
        if result.is_none() {
            self.diverge(
                Some(site),
                format_args!("the code reaches {found}, {}", self.next_saved()),
            );
        }
        result
    }

    fn next_saved(&self) -> String {
        match self.replay.as_ref().and_then(|replay| replay.ahead.last()) {
            Some(SavedEntry { line, op, .. }) => {
                format!("where the saved behavior had {op} (then on line {line})")
            }
            None => "where the saved behavior had gone no further".to_owned(),
        }
    }

    pub(super) fn diverge(&mut self, site: Option<Site>, detail: impl std::fmt::Display) {
        if let Some(replay) = &mut self.replay {
            replay.divergence.get_or_insert_with(|| Divergence {
                site,
                detail: detail.to_string(),
                is_after_panic: std::thread::panicking(),
            });
        }
    }

    pub(super) fn has_more_to_replay(&self) -> bool {
        self.replay.as_ref().is_some_and(|it| it.divergence.is_none() && !it.ahead.is_empty())
    }

    /// Goes over to recording, and tells whether the replay had arrived where the original stood.
    pub(super) fn end_replay(
        &mut self,
        has_ended: bool,
        has_panicked: bool,
    ) -> Result<(), Divergence> {
        let dormant = self.chapters.iter().filter(|it| !it.has_round).find_map(|it| it.owner);
        if has_panicked {
            // Only a divergence that came first explains more than the panic does.
            self.replay.as_mut().and_then(|it| it.divergence.take_if(|it| it.is_after_panic));
        } else if has_ended {
            self.diverge(
                self.last_site,
                "the behavior ends after this, where the saved one was still running",
            );
        } else if self.unsavable().is_some() {
            self.diverge(
                self.last_site,
                "a foreign future waits after this, and the saved behavior had none",
            );
        } else if self.has_more_to_replay() {
            self.diverge(
                self.last_site,
                format_args!("the code goes no further, {}", self.next_saved()),
            );
        } else if let Some((_, site)) = dormant {
            self.diverge(Some(site), "this loop is running, where the saved one was not");
        }
        self.replay.take().and_then(|replay| replay.divergence).map_or(Ok(()), Err)
    }
}
