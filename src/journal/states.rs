//! Whether each `during` is set.
//!
//! A replay sets those that are not inside anything frozen. That is wrong for one which was left
//! unpolled through a freeze or a resume, so a snapshot lists these.

use super::current::{is_recorded, with_journal, with_log};
use super::entry::{Op, SavedEntry};
use super::log::{Entry, Log, StateNote};

/// Where a `during`'s note is: its section, and its place in that.
#[derive(Default)]
pub(crate) struct StateId(Option<(u32, u32)>);

impl StateId {
    /// Notes whether the state is to be set after this poll. A replay may answer otherwise.
    #[inline]
    pub(crate) fn note(&mut self, is_set: bool) -> bool {
        if is_recorded() { self.write(is_set).unwrap_or(is_set) } else { is_set }
    }

    #[cold]
    fn write(&mut self, is_set: bool) -> Option<bool> {
        with_journal(|journal| {
            let log = &mut journal.log;
            if self.0.is_none() && log.is_listening() {
                let notes = &mut log.sections[log.current].states;
                self.0 = u32::try_from(log.current).ok().zip(u32::try_from(notes.len()).ok());
                notes.push(StateNote { serial: log.states_begun, ..StateNote::default() });
                log.states_begun += 1;
            }
            let (section, index) = self.0?;
            let note = log.sections.get_mut(section as usize)?.states.get_mut(index as usize)?;
            let saved = journal.replay.as_ref().and_then(|replay| {
                let index = replay.states.binary_search_by_key(&note.serial, |it| it.0).ok()?;
                Some(replay.states[index].1)
            });
            note.is_set = Some(saved.unwrap_or(is_set));
            if note.pausables[..] != log.pausables {
                note.pausables = log.pausables[..].into();
            }
            note.is_set
        })?
    }

    /// Notes that the `during` is over.
    #[inline]
    pub(crate) fn release(&mut self) {
        if let Some((section, index)) = self.0.take().filter(|_| is_recorded()) {
            with_log(|log| {
                log.sections
                    .get_mut(section as usize)?
                    .states
                    .get_mut(index as usize)?
                    .is_set
                    .take()
            });
        }
    }
}

/// The entry that lists the states which a replay of `live` would get wrong, if there are any.
pub(super) fn unusual(log: &Log, live: &[&Entry]) -> Option<SavedEntry> {
    let is_frozen = |pausable: &u64| {
        let index = live.binary_search_by_key(pausable, |entry| entry.number);
        index.is_ok_and(
            |it| matches!(&live[it].op, Op::Begin { state, .. } if state.starts_with(&[1])),
        )
    };
    let notes = || log.sections.iter().flat_map(|section| &section.states);
    let mut unusual: Vec<_> = notes()
        .filter_map(|note| Some((note, note.is_set?)))
        .filter(|(note, is_set)| *is_set == note.pausables.iter().any(is_frozen))
        .map(|(note, is_set)| (notes().filter(|it| it.serial < note.serial).count() as u64, is_set))
        .collect();
    unusual.sort_unstable();
    (!unusual.is_empty()).then_some(SavedEntry {
        line: 0,
        place: Default::default(),
        new_pass: None,
        op: Op::States { unusual },
    })
}
