//! Puts probes on a stage's behaviors, and reads them.

use super::Engine;
use crate::inspect::Probe;
use crate::stage::kind::StageKind;
use crate::state::{BehaviorId, Nanos};

impl<K: StageKind> Engine<K> {
    /// Switches inspection on with a trace of this length, or off.
    pub(in crate::stage) fn inspect(&mut self, id: BehaviorId, history: Option<usize>) {
        self.adopt_newcomers();
        if let Some(index) = self.roster.find(id) {
            self.inspect_at(index, history);
        }
    }

    pub(in crate::stage) fn inspect_all(&mut self, history: Option<usize>) {
        self.history = history;
        self.adopt_newcomers();
        (0..self.roster.end()).for_each(|index| self.inspect_at(index, history));
    }

    pub(super) fn inspect_at(&mut self, index: usize, history: Option<usize>) {
        self.roster.update(index, |_, header| match history {
            Some(history) => header.observe(Probe::new(history, self.now)),
            None => header.stop_observing(),
        });
    }

    pub(in crate::stage) fn read_probe<R>(
        &self,
        id: BehaviorId,
        read: fn(&Probe, Nanos) -> R,
    ) -> Option<R> {
        self.roster.header(self.roster.find(id)?).read_observer(|probe| read(probe, self.now))
    }
}
