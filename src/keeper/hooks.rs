//! The hooks for loops, for bodies that begin late, and for states.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::current::{NOWHERE, UNKNOWN, with_findings, with_keeper};
use super::tree::{Round, ScopeId};
use crate::raw::pass;
use crate::state::{Alerts, Key, Mode, Site, misuse};
use crate::step;

/// Whether this poll is on a copy of the world, and must leave the behavior as it is.
#[inline]
pub(crate) fn is_saving() -> bool {
    step::mode().contains(Mode::SAVING)
}

/// Polls a body as the inside of `checkpoint`, and so outside any round.
#[inline]
pub(super) fn inside<R>(checkpoint: ScopeId, poll: impl FnOnce() -> R) -> R {
    struct Restore(ScopeId, ScopeId);

    impl Drop for Restore {
        #[inline]
        fn drop(&mut self) {
            pass(|pass| (pass.checkpoint.set(self.0), pass.round.set(self.1)));
        }
    }

    let _restore =
        pass(|pass| Restore(pass.checkpoint.replace(checkpoint), pass.round.replace(NOWHERE)));
    poll()
}

/// Runs parts whose checkpoints are just their bodies.
#[inline]
pub(crate) fn outside<R>(run: impl FnOnce() -> R) -> R {
    inside(UNKNOWN, run)
}

/// The scope of a loop's current round, which it gets only if a checkpoint begins in it.
pub(crate) struct RoundPlace(ScopeId);

impl Default for RoundPlace {
    #[inline]
    fn default() -> Self {
        Self(UNKNOWN)
    }
}

impl RoundPlace {
    /// Polls a round. Unless that `is_forgotten` when it ends, its checkpoints count in the scope around it.
    #[inline]
    pub(crate) fn around<R>(&mut self, is_forgotten: bool, poll: impl FnOnce() -> R) -> R {
        struct Swap<'a>(&'a mut ScopeId, ScopeId);

        impl Drop for Swap<'_> {
            #[inline]
            fn drop(&mut self) {
                *self.0 = pass(|pass| pass.round.replace(self.1));
            }
        }

        let _back = is_forgotten.then(|| {
            let outer = pass(|pass| pass.round.replace(self.0));
            Swap(&mut self.0, outer)
        });
        poll()
    }

    /// A round of a `forever` begins. One that a load begins may take a while to reach its first checkpoint.
    #[inline]
    pub(crate) fn inherit(&mut self) {
        #[cold]
        fn heir() -> Option<ScopeId> {
            with_keeper(|keeper| {
                keeper.owner().map(|owner| keeper.tree.add_round(owner, Round::Heir))
            })
        }

        if step::mode().contains(Mode::LOADING) {
            self.0 = heir().unwrap_or(UNKNOWN);
        }
    }

    #[inline]
    pub(crate) fn forget(&mut self) {
        #[cold]
        fn forget(scope: ScopeId) {
            with_keeper(|keeper| {
                keeper.tree.remove(scope);
                Some(())
            });
        }

        if self.0 != UNKNOWN {
            forget(std::mem::replace(&mut self.0, UNKNOWN));
        }
    }
}

impl Drop for RoundPlace {
    #[inline]
    fn drop(&mut self) {
        self.forget();
    }
}

/// Makes the first poll of a body that a load could not begin, as it was paused or had no token, a part of
/// that load. It holds the root of the keeper that waits for it.
#[derive(Default)]
pub(crate) struct Deferral(ScopeId);

impl Deferral {
    #[inline]
    pub(crate) fn wait_if(&mut self, is_unstarted: impl FnOnce() -> bool) {
        if step::mode().contains(Mode::LOADING) && self.0 == NOWHERE && is_unstarted() {
            self.0 = wait();
        }
    }

    /// Puts a choice off until the other branches and actors have set their states again. It gets another
    /// pass, or on a stage another step.
    #[inline]
    pub(crate) fn holds_back(&mut self) -> bool {
        #[cold]
        fn come_back() {
            match step::stage_bell(Key::for_bell(0)) {
                Some(bell) => bell.ring(),
                None => pass(|pass| pass.alert(Alerts::STALE)),
            }
        }

        let mode = step::mode();
        let is_early = mode.contains(Mode::UNSETTLED_LOAD)
            && (mode.contains(Mode::STAGED) || !mode.contains(Mode::SETTLING));
        if is_early && self.0 == NOWHERE {
            self.0 = wait();
            come_back();
        }
        is_early
    }

    /// The body's first poll lasts as long as the result.
    #[inline]
    pub(crate) fn end(&mut self) -> Option<Loading> {
        (self.0 != NOWHERE).then(|| {
            let outer = pass(|pass| pass.mode.replace(pass.mode.get() | Mode::LOADING));
            Loading { outer, _deferral: std::mem::take(self) }
        })
    }
}

pub(crate) struct Loading {
    outer: Mode,
    _deferral: Deferral,
}

impl Drop for Loading {
    fn drop(&mut self) {
        pass(|pass| pass.mode.update(|mode| (mode - Mode::LOADING) | (self.outer & Mode::LOADING)));
    }
}

#[cold]
fn wait() -> ScopeId {
    let root = with_keeper(|keeper| {
        keeper.tree.add_claimant();
        Some(keeper.tree.root)
    });
    root.unwrap_or(NOWHERE)
}

impl Drop for Deferral {
    #[inline]
    fn drop(&mut self) {
        if self.0 != NOWHERE {
            with_keeper(|keeper| (keeper.tree.root == self.0).then(|| keeper.end_load()));
        }
    }
}

/// Something that a save must reach, and must reach once. It holds the pass of the last save that did.
#[derive(Default)]
pub(crate) struct Tracked(u32);

impl Tracked {
    /// Call this within the behavior's own step, once for each change.
    #[inline]
    pub(crate) fn set(&mut self, is_set: bool, site: Site) {
        #[cold]
        fn set(is_set: bool, site: Site) {
            with_keeper(|keeper| {
                match is_set {
                    true => keeper.tracked.push(site),
                    false => {
                        _ = keeper
                            .tracked
                            .remove(keeper.tracked.iter().rposition(|&it| std::ptr::eq(it, site))?)
                    }
                }
                Some(())
            });
        }

        if step::mode().contains(Mode::KEEPING) {
            set(is_set, site);
        }
    }

    /// A panic in `undo` fails the save, and not the behavior.
    #[cold]
    pub(crate) fn undo_in_copy(&mut self, site: Site, undo: impl FnOnce()) {
        let pass = step::pass_number() as u32;
        if std::mem::replace(&mut self.0, pass) == pass {
            return;
        }
        if let Err(panic) = catch_unwind(AssertUnwindSafe(undo)) {
            with_findings(|it| _ = it.panic.get_or_insert((site, misuse::panic_message(&*panic))));
        }
        with_keeper(|keeper| {
            let rest = keeper.tracked.get_mut(keeper.reached..)?;
            rest.swap(0, rest.iter().position(|&it| std::ptr::eq(it, site))?);
            keeper.reached += 1;
            Some(())
        });
    }
}
