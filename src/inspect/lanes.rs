//! Sorts a trace's states into lanes: one for each branch that runs beside another.
//!
//! Only a fork with named states in two or more branches makes lanes, and its first such branch
//! stays in the lane around it. So `idle.unless(…)` and a bare `jump` share a lane.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::probe::{Log, State};
use crate::state::{Site, StateKey};

pub(super) struct Lanes {
    lane_of: HashMap<StateKey, usize>,
    pub(super) count: usize,
}

impl Lanes {
    pub(super) fn new(log: &Log) -> Self {
        let states: BTreeMap<StateKey, &State> =
            log.all_entries().map(|it| (it.state.key, &*it.state)).collect();
        let mut named_branches = HashMap::<Site, BTreeSet<usize>>::new();
        for &(fork, branch) in states.values().flat_map(|state| &state.path) {
            named_branches.entry(fork).or_default().insert(branch);
        }
        let route = |state: &State| {
            let splits = state.path.iter().filter(|(fork, _)| named_branches[fork].len() > 1);
            let mut route: Vec<(usize, Site)> = splits
                .map(|&(fork, branch)| (named_branches[fork].range(..branch).count(), fork))
                .collect();
            while route.pop_if(|(rank, _)| *rank == 0).is_some() {}
            route
        };
        let routes: Vec<_> = states.values().map(|state| route(state)).collect();
        let in_order: Vec<_> = routes.iter().collect::<BTreeSet<_>>().into_iter().collect();
        let lanes = routes.iter().map(|route| in_order.partition_point(|it| *it < route));
        Self { lane_of: states.keys().copied().zip(lanes).collect(), count: in_order.len() }
    }

    pub(super) fn of(&self, state: &State) -> usize {
        self.lane_of[&state.key]
    }

    /// The state around `state`, if it lies in the same lane.
    pub(super) fn parent_in_lane(&self, state: &State) -> Option<StateKey> {
        state.parent.filter(|parent| self.lane_of.get(parent) == Some(&self.of(state)))
    }
}
