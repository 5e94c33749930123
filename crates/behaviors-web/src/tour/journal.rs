//! Records what a script's steps ended with, and plays that back to the same script.

use super::position::{Entry, Mark, Position, Status};

#[derive(Debug, Default)]
pub(super) struct Journal {
    pub(super) position: Position,
    /// How many entries this run of the script has passed. It is replaying until that is all.
    cursor: usize,
    /// Each step once, sorted by id.
    steps: Vec<Numbered>,
    /// What was recorded for the step being shown, if Back or a resume has returned to it.
    pub(super) earlier: Option<Mark>,
}

#[derive(Clone, Copy, Debug)]
struct Numbered {
    first_entry: usize,
    number: usize,
}

/// The script asked for something other than what was recorded.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Diverged;

impl Journal {
    pub(super) fn resuming(position: Position) -> Self {
        let mut journal = Self { position, ..Self::default() };
        (0..journal.position.entries.len()).for_each(|index| journal.count(index));
        journal
    }

    /// The id that a replay expects next.
    pub(super) fn awaited(&self) -> Option<&str> {
        self.position.entries.get(self.cursor).map(|entry| &*entry.id)
    }

    /// Whether Back has led to the step being shown.
    pub(super) fn is_revisit(&self) -> bool {
        matches!(self.earlier, Some(Mark::Again(_)))
    }

    /// A tour that found none of its targets, on the wrong page perhaps, is not used up.
    pub(super) fn end(&mut self, status: Status) {
        let entries = std::mem::take(&mut self.position.entries);
        self.steps.clear();
        if entries.iter().any(Entry::was_shown) || !entries.iter().any(Entry::is_step) {
            self.position = Position { status, ..Position::default() };
        }
    }

    pub(super) fn is_replaying(&self) -> bool {
        self.cursor < self.position.entries.len()
    }

    /// Gives the recorded outcome, or `None` if the step is to be shown.
    pub(super) fn begin_step(&mut self, id: &str) -> Result<Option<Mark>, Diverged> {
        match self.position.entries.get(self.cursor) {
            Some(entry) if entry.id != id || !entry.is_step() => Err(Diverged),
            Some(Entry { mark, .. }) if !matches!(mark, Mark::Open | Mark::Again(_)) => {
                self.cursor += 1;
                Ok(Some(mark.clone()))
            }
            entry => {
                self.earlier = entry.map(|entry| entry.mark.clone());
                self.record(id, self.earlier.clone().unwrap_or(Mark::Open));
                Ok(None)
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
        self.truncate(self.cursor);
        self.position.entries.push(Entry { id: id.into(), mark });
        self.count(self.position.entries.len() - 1);
        self.cursor += 1;
    }

    pub(super) fn has_happened(&self, effect: &str) -> Result<bool, Diverged> {
        let has_happened = self.position.effects.iter().any(|id| id == effect);
        if !has_happened && self.is_replaying() { Err(Diverged) } else { Ok(has_happened) }
    }

    /// Counts from 1. A repeated step keeps its number.
    pub(super) fn number_of(&self, id: &str) -> usize {
        self.search(id).map_or(self.steps.len() + 1, |at| self.steps[at].number)
    }

    /// The latest showing of each step, in the order of their numbers.
    pub(super) fn latest_showings(&self) -> Vec<Option<usize>> {
        let mut showings = vec![None; self.steps.len()];
        for (index, entry) in self.position.entries.iter().enumerate() {
            if entry.was_shown() {
                showings[self.number_of(&entry.id) - 1] = Some(index);
            }
        }
        showings
    }

    fn search(&self, id: &str) -> Result<usize, usize> {
        self.steps.binary_search_by_key(&id, |step| &self.position.entries[step.first_entry].id)
    }

    /// Gives the entry's step the next number, unless it has one.
    fn count(&mut self, index: usize) {
        let entry = &self.position.entries[index];
        if entry.is_step()
            && let Err(at) = self.search(&entry.id)
        {
            self.steps.insert(at, Numbered { first_entry: index, number: self.steps.len() + 1 });
        }
    }

    fn truncate(&mut self, length: usize) {
        self.position.entries.truncate(length);
        self.steps.retain(|step| step.first_entry < length);
    }

    /// Where Back leads from the step `id`: the latest other step that was shown.
    pub(super) fn step_before(&self, id: &str) -> Option<usize> {
        self.position.entries.iter().rposition(|entry| entry.was_shown() && entry.id != id)
    }

    pub(super) fn latest_showing_of(&self, id: &str) -> Option<usize> {
        self.position.entries.iter().rposition(|entry| entry.was_shown() && entry.id == id)
    }

    /// Prepares for a run of the script that stops replaying at the entry `index`, and gives its id.
    pub(super) fn rewind_to(&mut self, index: usize) -> String {
        self.truncate(index + 1);
        self.restart();
        let Some(Entry { id, mark }) = self.position.entries.last_mut() else {
            return String::new();
        };
        *mark = Mark::Again(match mark {
            Mark::Done(value) => Some(std::mem::take(value)),
            _ => None,
        });
        id.clone()
    }

    /// Prepares for a run of the script that replays all that is recorded.
    pub(super) fn restart(&mut self) {
        self.cursor = 0;
    }
}

impl Entry {
    fn is_step(&self) -> bool {
        !matches!(self.mark, Mark::Deciding | Mark::Decided(_))
    }

    fn was_shown(&self) -> bool {
        self.is_step() && !matches!(self.mark, Mark::Missing)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRESH: Result<Option<Mark>, Diverged> = Ok(None);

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
        assert_eq!(journal.latest_showings(), [Some(0), None, Some(3)]);
        journal.rewind_to(journal.step_before("c").unwrap());
        assert_eq!(journal.begin_step("a"), FRESH);
        assert_eq!(journal.earlier, Some(Mark::Again(None)));
        assert_eq!(journal.step_before("a"), None);
        assert_eq!(journal.number_of("c"), 2);
    }

    #[test]
    fn a_replay_gives_the_outcomes_and_stops_at_the_open_step() {
        let recorded = after(&[("a", Mark::Done("1".into())), ("b", Mark::Open)]).position;
        let mut journal = Journal::resuming(recorded.clone());
        assert_eq!(journal.begin_step("a"), Ok(Some(Mark::Done("1".into()))));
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
        assert_eq!(journal.begin_step("loser"), FRESH);
    }
}
