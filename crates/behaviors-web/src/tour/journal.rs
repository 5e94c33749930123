//! Records what a script's steps ended with, and plays that back to the same script.

use super::position::{Entry, Mark, Position};

#[derive(Debug, Default)]
pub(super) struct Journal {
    pub(super) position: Position,
    /// How many entries this run of the script has passed. It is replaying until that is all.
    cursor: usize,
    /// The entry that Back reopened, and its outcome until then.
    reopened: Option<(usize, Mark)>,
}

/// The script asked for something other than what was recorded.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Diverged;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Begun {
    Recorded(Mark),
    /// The step is to be shown. If the user came back to it, this is how it ended before.
    Live {
        earlier: Option<Mark>,
    },
}

impl Journal {
    pub(super) fn resuming(position: Position) -> Self {
        Self { position, cursor: 0, reopened: None }
    }

    pub(super) fn is_replaying(&self) -> bool {
        self.cursor < self.position.entries.len()
    }

    pub(super) fn begin_step(&mut self, id: &str) -> Result<Begun, Diverged> {
        match self.position.entries.get(self.cursor) {
            Some(entry) if entry.id != id || !entry.is_step() => Err(Diverged),
            Some(Entry { mark, .. }) if *mark != Mark::Open => {
                self.cursor += 1;
                Ok(Begun::Recorded(mark.clone()))
            }
            _ => {
                let earlier = self.reopened.take().filter(|(index, _)| *index == self.cursor);
                self.record(id, Mark::Open);
                Ok(Begun::Live { earlier: earlier.map(|(_, mark)| mark) })
            }
        }
    }

    /// Forgets whatever was recorded while the step was shown, which a replay will not run.
    pub(super) fn end_step(&mut self, id: &str, mark: Mark) {
        if let Some(index) = self.latest_showing_of(id) {
            self.cursor = index;
            self.record(id, mark);
        }
    }

    /// Gives the recorded value, if the decision was made, and passes over its steps.
    pub(super) fn begin_decision(&mut self, id: &str) -> Result<Option<String>, Diverged> {
        let mut ahead = self.position.entries.iter().enumerate().skip(self.cursor);
        match ahead.next() {
            None => self.record(id, Mark::Deciding),
            Some((_, entry)) if entry.id != id || entry.mark != Mark::Deciding => {
                return Err(Diverged);
            }
            Some(_) => match ahead.find(|(_, entry)| entry.id == id && !entry.is_step()) {
                Some((index, Entry { mark: Mark::Decided(value), .. })) => {
                    self.cursor = index + 1;
                    return Ok(Some(value.clone()));
                }
                _ => self.cursor += 1,
            },
        }
        Ok(None)
    }

    /// Adds an entry at the cursor, and forgets any that came after.
    pub(super) fn record(&mut self, id: &str, mark: Mark) {
        self.position.entries.truncate(self.cursor);
        self.position.entries.push(Entry { id: id.into(), mark });
        self.cursor += 1;
    }

    pub(super) fn has_happened(&self, effect: &str) -> Result<bool, Diverged> {
        let has_happened = self.position.effects.iter().any(|id| id == effect);
        if !has_happened && self.is_replaying() { Err(Diverged) } else { Ok(has_happened) }
    }

    /// Counts from 1. A repeated step keeps its number.
    pub(super) fn number_of(&self, id: &str) -> usize {
        let mut before = Vec::new();
        let steps = self.position.entries.iter().filter(|entry| entry.is_step());
        for entry in steps.take_while(|entry| entry.id != id) {
            if !before.contains(&&entry.id) {
                before.push(&entry.id);
            }
        }
        before.len() + 1
    }

    /// Where Back leads from the step `id`: the latest other step that was shown.
    pub(super) fn step_before(&self, id: &str) -> Option<usize> {
        self.position.entries.iter().rposition(|entry| entry.was_shown() && entry.id != id)
    }

    pub(super) fn latest_showing_of(&self, id: &str) -> Option<usize> {
        self.position.entries.iter().rposition(|entry| entry.was_shown() && entry.id == id)
    }

    /// Prepares for a run of the script that stops replaying at the entry `index`.
    pub(super) fn rewind_to(&mut self, index: usize) {
        self.position.entries.truncate(index + 1);
        let reopen = |entry: &mut Entry| (index, std::mem::replace(&mut entry.mark, Mark::Open));
        self.reopened = self.position.entries.last_mut().map(reopen);
        self.cursor = 0;
    }
}

impl Entry {
    fn is_step(&self) -> bool {
        !matches!(self.mark, Mark::Deciding | Mark::Decided(_))
    }

    fn was_shown(&self) -> bool {
        self.is_step() && self.mark != Mark::Missing
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRESH: Result<Begun, Diverged> = Ok(Begun::Live { earlier: None });

    fn after(steps: &[(&str, Mark)]) -> Journal {
        let mut journal = Journal::default();
        for (id, mark) in steps {
            assert_eq!(journal.begin_step(id), FRESH);
            journal.end_step(id, mark.clone());
        }
        journal
    }

    #[test]
    fn back_passes_over_missing_steps_and_repeats_of_this_one() {
        let wrong = Mark::Done("wrong".into());
        let mut journal =
            after(&[("a", Mark::Next), ("b", Mark::Missing), ("c", wrong), ("c", Mark::Open)]);
        assert_eq!(journal.number_of("c"), 3);
        journal.rewind_to(journal.step_before("c").unwrap());
        assert_eq!(journal.begin_step("a"), Ok(Begun::Live { earlier: Some(Mark::Next) }));
        assert_eq!(journal.step_before("a"), None);
    }

    #[test]
    fn a_replay_gives_the_outcomes_and_stops_at_the_open_step() {
        let recorded = after(&[("a", Mark::Done("1".into())), ("b", Mark::Open)]).position;
        let mut journal = Journal::resuming(recorded.clone());
        assert_eq!(journal.begin_step("a"), Ok(Begun::Recorded(Mark::Done("1".into()))));
        assert_eq!(journal.begin_step("b"), FRESH);
        assert_eq!(journal.position, recorded);
    }

    #[test]
    fn another_step_decision_or_effect_diverges() {
        let mut journal = Journal::resuming(after(&[("a", Mark::Open)]).position);
        assert_eq!(journal.begin_step("b"), Err(Diverged));
        assert_eq!(journal.begin_decision("a"), Err(Diverged));
        assert_eq!(journal.has_happened("new"), Err(Diverged));
    }

    #[test]
    fn a_decision_replays_whole_until_back_leads_into_it() {
        let mut journal = Journal::default();
        assert_eq!(journal.begin_decision("race"), Ok(None));
        assert_eq!(journal.begin_step("loser"), FRESH);
        journal.record("race", Mark::Decided("timer".into()));

        let mut journal = Journal::resuming(journal.position);
        assert_eq!(journal.begin_decision("race"), Ok(Some("timer".into())));
        assert_eq!(journal.begin_step("after"), FRESH);

        journal.rewind_to(journal.step_before("after").unwrap());
        assert_eq!(journal.begin_decision("race"), Ok(None));
        assert!(matches!(journal.begin_step("loser"), Ok(Begun::Live { .. })));
    }
}
