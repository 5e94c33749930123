//! The checkpoints of one behavior.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};

use super::text::Text;
use crate::state::{Name, Nanos};

/// Names the inside of a behavior, of an open checkpoint or of a round. No two in a process are equal,
/// so a stale one, or one of another behavior, finds nothing.
pub(super) type ScopeId = u64;

/// Smaller ids have other meanings.
const FIRST_ID: ScopeId = 2;

#[derive(Clone)]
pub(crate) enum Slot {
    Open(ScopeId),
    Done(Text),
    Slept(Nanos),
    /// It has finished, with a value that serde refused.
    Unstorable(String),
}

/// The checkpoints of one name, by their number.
pub(super) struct Series {
    pub(super) name: Name,
    /// The later slots have come from a save, and are unclaimed.
    pub(super) begun: usize,
    pub(super) slots: Vec<Slot>,
}

#[derive(Default)]
pub(super) struct Scope {
    id: ScopeId,
    /// In the order of their names.
    pub(super) series: Vec<Series>,
    /// The names that are open in it and in its rounds, in order.
    pub(super) open: Vec<Name>,
    rounds: Vec<ScopeId>,
    /// For a round: the scope around it.
    owner: ScopeId,
    /// For a round: whether it has come from a save, and no running one has claimed it.
    is_stored: bool,
}

impl Scope {
    fn find(&self, name: &str) -> Result<usize, usize> {
        self.series.binary_search_by_key(&name, |series| &series.name)
    }

    pub(super) fn series(&mut self, name: &Name) -> &mut Series {
        let index = self.find(name).unwrap_or_else(|index| {
            self.series.insert(index, Series { name: name.clone(), begun: 0, slots: Vec::new() });
            index
        });
        &mut self.series[index]
    }
}

/// What is wrong with one checkpoint.
pub(crate) struct Problem {
    pub(crate) checkpoint: String,
    pub(crate) reason: String,
}

impl Problem {
    pub(super) fn inside(self, outer: &str) -> Self {
        Self { checkpoint: format!("{outer}/{}", self.checkpoint), ..self }
    }
}

/// Something in a save that the code did not reach as it was loaded. [`Stage::try_start`](crate::Stage::try_start)
/// has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unclaimed {
    /// The role of the actor, if it is on a stage.
    pub actor: Option<String>,
    /// The names that lead to it, such as `hunt/wolf#2`.
    pub checkpoint: String,
    /// Whether it was inside a round, and is gone. Otherwise it is kept, for code that may yet reach it.
    pub is_dropped: bool,
}

impl fmt::Display for Unclaimed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the checkpoint `{}`", self.checkpoint)?;
        self.actor.iter().try_for_each(|actor| write!(f, " of {actor}"))?;
        write!(f, " was not reached, and is {}", if self.is_dropped { "dropped" } else { "kept" })
    }
}

pub(super) struct Tree {
    pub(super) root: ScopeId,
    /// In the order of their ids. The root's is made when it is first needed.
    scopes: Vec<Scope>,
}

fn fresh_id() -> ScopeId {
    static NEXT: AtomicU64 = AtomicU64::new(FIRST_ID);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

pub(super) fn numbered(name: &str, index: usize) -> String {
    if index == 0 { name.to_owned() } else { format!("{name}#{}", index + 1) }
}

impl Tree {
    pub(super) fn new() -> Self {
        Self { root: fresh_id(), scopes: Vec::new() }
    }

    fn place(&self, id: ScopeId) -> Option<usize> {
        self.scopes.binary_search_by_key(&id, |scope| scope.id).ok()
    }

    fn get(&self, id: ScopeId) -> Option<&Scope> {
        self.place(id).map(|place| &self.scopes[place])
    }

    pub(super) fn scope(&mut self, id: ScopeId) -> Option<&mut Scope> {
        if id == self.root && self.scopes.first().is_none_or(|first| first.id != id) {
            self.scopes.insert(0, Scope { id, ..Scope::default() });
        }
        self.place(id).map(|place| &mut self.scopes[place])
    }

    pub(super) fn with_rounds(&self, id: ScopeId) -> impl Iterator<Item = &Scope> {
        let scope = self.get(id);
        let rounds = scope.into_iter().flat_map(|it| &it.rounds).filter_map(|&it| self.get(it));
        scope.into_iter().chain(rounds)
    }

    pub(super) fn add_scope(&mut self) -> ScopeId {
        let id = fresh_id();
        self.scopes.push(Scope { id, ..Scope::default() });
        id
    }

    pub(super) fn add_round(&mut self, owner: ScopeId, is_stored: bool) -> ScopeId {
        let id = fresh_id();
        self.scopes.push(Scope { id, owner, is_stored, ..Scope::default() });
        self.scope(owner).into_iter().for_each(|owner| owner.rounds.push(id));
        id
    }

    /// Whether it has the scope.
    pub(super) fn has(&self, id: ScopeId) -> bool {
        self.place(id).is_some()
    }

    /// Gives a running round all that the first stored one with this name holds.
    pub(super) fn claim(&mut self, round: ScopeId, name: &str) -> Option<()> {
        let running = self.get(round)?;
        let is_apart = |it: &Scope| running.series.iter().all(|own| it.find(&own.name).is_err());
        let fits = |it: &&Scope| it.is_stored && it.find(name).is_ok() && is_apart(it);
        let stored = self.with_rounds(running.owner).find(fits)?.id;
        let claimed = std::mem::take(&mut self.scope(stored)?.series);
        self.remove(stored);
        let series = &mut self.scope(round)?.series;
        series.extend(claimed);
        series.sort_by(|a, b| a.name.cmp(&b.name));
        Some(())
    }

    /// Forgets a scope and all that is inside.
    pub(super) fn remove(&mut self, id: ScopeId) {
        let Some(scope) = self.place(id).map(|place| self.scopes.remove(place)) else { return };
        self.scope(scope.owner).into_iter().for_each(|owner| owner.rounds.retain(|&it| it != id));
        let slots = scope.series.iter().flat_map(|series| &series.slots);
        let inner =
            slots.filter_map(|slot| if let Slot::Open(id) = slot { Some(id) } else { None });
        inner.chain(&scope.rounds).for_each(|&inner| self.remove(inner));
    }

    pub(super) fn drop_stored_rounds(&mut self) {
        while let Some(stored) = self.scopes.iter().rfind(|scope| scope.is_stored) {
            self.remove(stored.id);
        }
    }

    /// Shows `visit` each slot inside `id`: its path, whether it is unclaimed, and whether it is in a stored round.
    pub(super) fn walk(
        &self,
        (id, path, is_stored): (ScopeId, &str, bool),
        visit: &mut dyn FnMut(&Slot, &str, bool, bool),
    ) {
        for home in self.with_rounds(id) {
            for series in &home.series {
                for (index, slot) in series.slots.iter().enumerate() {
                    let path = format!("{path}{}", numbered(&series.name, index));
                    let is_stored = is_stored || home.is_stored;
                    visit(slot, &path, index >= series.begun, is_stored);
                    if let Slot::Open(inner) = *slot {
                        self.walk((inner, &format!("{path}/"), is_stored), visit);
                    }
                }
            }
        }
    }
}
