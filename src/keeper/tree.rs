//! The checkpoints of one behavior.

use std::collections::{BTreeSet, HashMap};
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
#[derive(Default)]
pub(super) struct Series {
    /// The later slots have come from a save, and are unclaimed.
    pub(super) begun: usize,
    pub(super) slots: Vec<Slot>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Round {
    /// It is no round, or one with no claim on a save.
    #[default]
    Own,
    /// It has come from a save, and no running one has claimed it.
    Stored,
    /// The first round of a `forever` after a load, which may claim a stored one for as long as it runs.
    Heir,
}

/// Who is using a name. A checkpoint does so while it is open, and a round until it ends.
#[derive(Clone, Copy)]
pub(super) struct Holder {
    pub(super) home: ScopeId,
    pub(super) is_open: bool,
}

#[derive(Default)]
pub(super) struct Scope {
    pub(super) series: HashMap<Name, Series>,
    /// These three are about the names in it and in its rounds.
    pub(super) held: HashMap<Name, Holder>,
    stored: HashMap<Name, ScopeId>,
    rounds: BTreeSet<ScopeId>,
    /// For a round: the scope around it.
    owner: ScopeId,
    round: Round,
}

impl Scope {
    pub(super) fn series(&mut self, name: &Name) -> &mut Series {
        self.series.entry(name.clone()).or_default()
    }

    /// Each slot with its name, its number and whether it is unclaimed, in an order that never varies.
    pub(super) fn slots(&self) -> impl Iterator<Item = (&Name, usize, &Slot, bool)> {
        let mut series = Vec::from_iter(&self.series);
        series.sort_unstable_by_key(|&(name, _)| name);
        series.into_iter().flat_map(|(name, series)| {
            series
                .slots
                .iter()
                .enumerate()
                .map(move |(index, slot)| (name, index, slot, index >= series.begun))
        })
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
    /// Whether it was inside a round, and is gone. Otherwise it is kept for code that may yet reach it: for
    /// good, or inside a round until the loops and the paused bodies that the load has begun have had their turn.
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
    /// The root's is made when it is first needed.
    scopes: HashMap<ScopeId, Scope>,
    stored_rounds: usize,
    /// The first step, the bodies that it could not begin, and the heirs. When none is left, stored rounds go.
    claimants: usize,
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
        Self { root: fresh_id(), scopes: HashMap::new(), stored_rounds: 0, claimants: 1 }
    }

    pub(super) fn has(&self, id: ScopeId) -> bool {
        self.scopes.contains_key(&id)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.scopes.is_empty()
    }

    pub(super) fn has_stored_rounds(&self) -> bool {
        self.stored_rounds > 0
    }

    pub(super) fn scope(&mut self, id: ScopeId) -> Option<&mut Scope> {
        if id == self.root {
            Some(self.scopes.entry(id).or_default())
        } else {
            self.scopes.get_mut(&id)
        }
    }

    /// Running rounds come before stored ones, which the next load so passes over.
    pub(super) fn with_rounds(&self, id: ScopeId) -> impl Iterator<Item = &Scope> {
        let scope = self.scopes.get(&id);
        let rounds = move |is_stored| {
            let all = scope.into_iter().flat_map(|it| &it.rounds).map(|id| &self.scopes[id]);
            all.filter(move |it| (it.round == Round::Stored) == is_stored && !it.series.is_empty())
        };
        scope.into_iter().chain(rounds(false)).chain(rounds(true))
    }

    pub(super) fn add_scope(&mut self) -> ScopeId {
        let id = fresh_id();
        self.scopes.insert(id, Scope::default());
        id
    }

    pub(super) fn add_round(&mut self, owner: ScopeId, round: Round) -> ScopeId {
        let id = fresh_id();
        self.scopes.insert(id, Scope { owner, round, ..Scope::default() });
        self.scope(owner).map(|owner| owner.rounds.insert(id));
        self.stored_rounds += usize::from(round == Round::Stored);
        self.claimants += usize::from(round == Round::Heir);
        id
    }

    /// Adds a slot from a save to `home`, which is `owner` or one of its rounds.
    pub(super) fn add_stored(
        &mut self,
        (owner, home): (ScopeId, ScopeId),
        name: &Name,
        slot: Slot,
    ) {
        self.scope(home).expect("it has just been made").series(name).slots.push(slot);
        self.scope(owner)
            .filter(|_| home != owner)
            .map(|it| *it.stored.entry(name.clone()).or_insert(home));
    }

    /// Gives a running round all that the stored one with this name holds, if it has a right to that.
    pub(super) fn claim(&mut self, round: ScopeId, name: &str, is_loading: bool) -> Option<()> {
        let running = self.scopes.get(&round).filter(|it| is_loading || it.round == Round::Heir)?;
        let owner = self.scopes.get(&running.owner)?;
        let id = *owner.stored.get(name)?;
        let is_free = |name| owner.held.get(name).is_none_or(|it| it.home == running.owner);
        self.scopes.get(&id)?.series.keys().all(is_free).then_some(())?;
        let claimed = std::mem::take(&mut self.scope(id)?.series);
        self.remove(id);
        let running = self.scope(round)?;
        running.series.extend(claimed);
        if std::mem::take(&mut running.round) == Round::Heir {
            self.lose_claimant();
        }
        Some(())
    }

    /// Forgets a scope and all that is inside.
    pub(super) fn remove(&mut self, id: ScopeId) {
        let Some(scope) = self.scopes.remove(&id) else { return };
        if let Some(owner) = self.scopes.get_mut(&scope.owner) {
            owner.rounds.remove(&id);
            for name in scope.series.keys() {
                if owner.held.get(name).is_some_and(|it| it.home == id) {
                    owner.held.remove(name);
                }
            }
        }
        let slots = scope.series.values().flat_map(|series| &series.slots);
        let inner =
            slots.filter_map(|slot| if let Slot::Open(id) = slot { Some(id) } else { None });
        inner.chain(&scope.rounds).for_each(|&inner| self.remove(inner));
        match scope.round {
            Round::Own => {}
            Round::Stored => self.stored_rounds -= 1,
            Round::Heir => self.lose_claimant(),
        }
    }

    pub(super) fn add_claimant(&mut self) {
        self.claimants += 1;
    }

    pub(super) fn has_one_claimant(&self) -> bool {
        self.claimants == 1
    }

    pub(super) fn lose_claimant(&mut self) {
        self.claimants -= 1;
        if self.claimants == 0 && self.has_stored_rounds() {
            let stored = self.scopes.iter().filter(|(_, scope)| scope.round == Round::Stored);
            Vec::from_iter(stored.map(|(&id, _)| id)).into_iter().for_each(|id| self.remove(id));
        }
    }

    /// Shows `visit` each slot inside `id`: its path, whether it is unclaimed, and whether it is in a stored round.
    pub(super) fn walk(
        &self,
        (id, path, is_stored): (ScopeId, &str, bool),
        visit: &mut dyn FnMut(&Slot, &str, bool, bool),
    ) {
        for home in self.with_rounds(id) {
            for (name, index, slot, is_unclaimed) in home.slots() {
                let path = format!("{path}{}", numbered(name, index));
                let is_stored = is_stored || home.round == Round::Stored;
                visit(slot, &path, is_unclaimed, is_stored);
                if let Slot::Open(inner) = *slot {
                    self.walk((inner, &format!("{path}/"), is_stored), visit);
                }
            }
        }
    }
}
