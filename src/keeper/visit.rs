//! One run of one checkpoint.

use super::current::{UNKNOWN, with_findings, with_keeper};
use super::hooks::inside;
use super::tracer;
use super::tree::{Holder, Problem, ScopeId, Slot, numbered};
use crate::state::{Mode, Name, Site};
use crate::step;

/// It keeps its name open until it is dropped.
pub(crate) struct Visit {
    name: Name,
    owner: ScopeId,
    home: ScopeId,
    index: usize,
    /// The scope of its body, or else `owner`.
    inner: ScopeId,
}

impl Visit {
    /// Claims the next slot of this name, and gives what it holds. `None` where no progress is kept.
    pub(crate) fn begin(name: &Name, site: Site) -> Option<(Self, Slot)> {
        with_keeper(|keeper| {
            let (owner, home) = keeper.here()?;
            let tree = &mut keeper.tree;
            tree.scope(home)?;
            if home != owner && tree.has_stored_rounds() {
                tree.claim(home, name, step::mode().contains(Mode::LOADING));
            }
            let holder = Holder { home, is_open: true };
            let held = tree
                .scope(owner)?
                .held
                .entry(name.clone())
                .or_insert(Holder { is_open: false, ..holder });
            if held.is_open || held.home != home {
                in_use(name, site);
            }
            *held = holder;
            let series = tree.scope(home)?.series(name);
            let index = series.begun;
            series.begun += 1;
            if index == series.slots.len() {
                series.slots.push(Slot::Slept(0));
            }
            let slot = series.slots[index].clone();
            if matches!(slot, Slot::Done(_) | Slot::Slept(1..)) {
                step::note_taking();
            }
            let inner = if let Slot::Open(inner) = slot { inner } else { owner };
            Some((Self { name: name.clone(), owner, home, index, inner }, slot))
        })
    }

    /// Gives it a scope for its body, unless it has one from a save.
    pub(crate) fn open(&mut self) {
        if self.inner == self.owner
            && let Some(inner) = with_keeper(|keeper| Some(keeper.tree.add_scope()))
        {
            self.put(Slot::Open(inner));
            self.inner = inner;
        }
    }

    /// Polls a checkpoint's body. Without a visit, no progress is kept inside either.
    #[inline]
    pub(crate) fn around<R>(visit: Option<&Self>, poll: impl FnOnce() -> R) -> R {
        inside(visit.map_or(UNKNOWN, |visit| visit.inner), poll)
    }

    /// Replaces its slot, and forgets what was inside the old one.
    pub(crate) fn put(&self, slot: Slot) {
        with_keeper(|keeper| {
            let slots = &mut keeper.tree.scope(self.home)?.series(&self.name).slots;
            if let Slot::Open(inner) = std::mem::replace(slots.get_mut(self.index)?, slot) {
                keeper.tree.remove(inner);
            }
            Some(())
        });
    }

    /// It has ended, now or before the save.
    pub(crate) fn end(self) {
        tracer::note_checkpoint();
    }

    /// Says that its stored value does not fit: to a load that is listening, or else in a panic.
    #[cold]
    pub(crate) fn refuse(&self, reason: &str, site: Site) {
        let mut checkpoint = numbered(&self.name, self.index);
        let actor = with_keeper(|keeper| {
            keeper.tree.walk((keeper.tree.root, "", false), &mut |slot, path, _, _| {
                if matches!(*slot, Slot::Open(inner) if inner == self.owner) {
                    checkpoint = format!("{path}/{checkpoint}");
                }
            });
            keeper.actor()
        });
        let reason = format!("its stored value does not fit the code at {site}: {reason}");
        let of = actor.as_ref().map_or(String::new(), |actor| format!(" of {actor}"));
        let message = format!("the checkpoint `{checkpoint}`{of}: {reason}");
        let is_heard =
            with_findings(|it| _ = it.unfit.get_or_insert((actor, Problem { checkpoint, reason })));
        assert!(is_heard.is_some(), "{message}");
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        with_keeper(|keeper| {
            let held = &mut keeper.tree.scope(self.owner)?.held;
            held.get_mut(&self.name).filter(|it| it.home == self.home)?.is_open = false;
            (self.home == self.owner).then(|| held.remove(&self.name))
        });
    }
}

#[cold]
fn in_use(name: &str, site: Site) -> ! {
    panic!(
        "the checkpoint `{name}` at {site} began while another of that name was open, or was in another \
         loop's round, and a load could not tell them apart. Give each its own name, or put each inside a \
         checkpoint of its own"
    )
}
