//! How the hooks reach the keeper of the behavior that is stepping.

use std::cell::RefCell;
use std::mem::ManuallyDrop;

use smallvec::SmallVec;

use super::stored::Step;
use super::text::Text;
use super::tree::{Problem, Round, ScopeId, Slot, Tree, Unclaimed};
use crate::raw::pass;
use crate::state::{Mode, Site};
use crate::step;

/// What the pass says outside any checkpoint, and outside any round.
pub(super) const NOWHERE: ScopeId = 0;
/// What it says in a round that has no scope yet, and in place of a checkpoint where none is kept.
pub(super) const UNKNOWN: ScopeId = 1;

pub(crate) struct Keeper {
    pub(crate) role: Option<Text>,
    pub(super) tree: Tree,
    /// The states that are set and the kept sleeps that are running, all of which a save must reach.
    pub(super) tracked: SmallVec<[Site; 3]>,
    /// How many of them, from the first on, the save in progress has reached.
    pub(super) reached: usize,
    /// Whether it has told a load what is unclaimed.
    has_reported: bool,
    /// Whether it comes from a save together with others, which may have states to set and tokens to queue for.
    pub(crate) is_loaded_with_others: bool,
}

thread_local! {
    // What is lent is returned, so there is nothing to drop.
    static KEEPER: ManuallyDrop<RefCell<Option<Box<Keeper>>>> = const { ManuallyDrop::new(RefCell::new(None)) };
    static FINDINGS: RefCell<Option<Findings>> = const { RefCell::new(None) };
}

/// `None` unless a behavior that keeps progress is stepping.
#[inline]
pub(super) fn with_keeper<R>(access: impl FnOnce(&mut Keeper) -> Option<R>) -> Option<R> {
    step::mode().contains(Mode::KEEPING).then_some(())?;
    KEEPER.with(|keeper| access(keeper.borrow_mut().as_mut()?))
}

impl Keeper {
    pub(crate) fn new(role: Option<Text>, steps: &[Step]) -> Box<Self> {
        Box::new(Self {
            role,
            tree: Tree::of(steps),
            tracked: SmallVec::new(),
            reached: 0,
            has_reported: false,
            is_loaded_with_others: false,
        })
    }

    pub(crate) fn to_steps(&self) -> Result<Vec<Step>, Problem> {
        self.tree.to_steps()
    }

    pub(crate) fn actor(&self) -> Option<String> {
        self.role.as_ref().map(|role| role.as_str().to_owned())
    }

    /// Readies it for a save, and returns whether that has anything to reach.
    pub(crate) fn begin_save(&mut self) -> bool {
        self.reached = 0;
        !self.tracked.is_empty()
    }

    pub(crate) fn unreached(&self) -> Option<Site> {
        self.tracked.get(self.reached).copied()
    }

    /// Lends `keeper` to the hooks while `step` runs.
    #[inline]
    pub(crate) fn lend<R>(keeper: &mut Option<Box<Self>>, step: impl FnOnce() -> R) -> R {
        struct Swap<'a>(&'a mut Option<Box<Keeper>>);

        impl Drop for Swap<'_> {
            #[inline]
            fn drop(&mut self) {
                KEEPER.with(|lent| std::mem::swap(&mut *lent.borrow_mut(), self.0));
            }
        }

        drop(Swap(keeper));
        let _back = Swap(keeper);
        step()
    }

    /// Whether its first step has rounds to claim.
    pub(crate) fn has_stored_rounds(&self) -> bool {
        self.tree.has_stored_rounds()
    }

    /// Follows the first step, and the first poll of each body that it has put off.
    pub(crate) fn end_load(&mut self) {
        if self.tree.has_one_claimant() {
            self.report(true);
        }
        self.tree.lose_claimant();
    }

    /// Tells a load that is listening what is unclaimed, unless that has been told.
    pub(crate) fn report(&mut self, drops_rounds: bool) {
        if std::mem::replace(&mut self.has_reported, true) || self.tree.is_empty() {
            return;
        }
        with_findings(|findings| {
            self.tree.walk(
                (self.tree.root, "", false),
                &mut |slot, path, is_unclaimed, is_stored| {
                    if is_unclaimed && !matches!(slot, Slot::Open(_)) {
                        let (checkpoint, is_dropped) = (path.to_owned(), is_stored && drops_rounds);
                        findings.unclaimed.push(Unclaimed {
                            actor: self.actor(),
                            checkpoint,
                            is_dropped,
                        });
                    }
                },
            );
        });
    }

    /// The checkpoint around the part being polled.
    pub(super) fn owner(&mut self) -> Option<ScopeId> {
        let checkpoint = pass(|pass| pass.checkpoint.get());
        let owner = if checkpoint == NOWHERE { self.tree.root } else { checkpoint };
        self.tree.scope(owner).map(|_| owner)
    }

    /// That checkpoint, and the scope for what begins there.
    pub(super) fn here(&mut self) -> Option<(ScopeId, ScopeId)> {
        let (owner, round) = (self.owner()?, pass(|pass| pass.round.get()));
        if round == UNKNOWN {
            pass(|pass| pass.round.set(self.tree.add_round(owner, Round::Own)));
        }
        Some((owner, if round == NOWHERE { owner } else { pass(|pass| pass.round.get()) }))
    }
}

/// What the behaviors that are stepped for a load or a save have to say.
#[derive(Default)]
pub(crate) struct Findings {
    pub(crate) unclaimed: Vec<Unclaimed>,
    /// The first stored value that did not fit, and whose it is.
    pub(crate) unfit: Option<(Option<String>, Problem)>,
    /// The first panic of a state that was unset in the copy.
    pub(super) panic: Option<(Site, String)>,
}

pub(super) fn with_findings<R>(access: impl FnOnce(&mut Findings) -> R) -> Option<R> {
    FINDINGS.with_borrow_mut(|findings| findings.as_mut().map(access))
}

/// Runs `call`, in which behaviors report to the findings what they would otherwise panic for.
pub(crate) fn checking<R>(call: impl FnOnce() -> R) -> (R, Findings) {
    struct Restore(Option<Findings>);

    impl Drop for Restore {
        fn drop(&mut self) {
            FINDINGS.set(self.0.take());
        }
    }

    let _restore = Restore(FINDINGS.replace(Some(Findings::default())));
    (call(), FINDINGS.take().unwrap_or_default())
}

pub(crate) fn take_panic() -> Option<(Site, String)> {
    with_findings(|findings| findings.panic.take())?
}
