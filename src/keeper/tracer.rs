//! Finding the work that a load would do again.
//!
//! A load runs each open checkpoint and each unfinished round from its top. So whatever was done in
//! one that is still there when the host could save would be repeated.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use super::current::{Keeper, with_keeper};
use super::tree::ScopeId;
use crate::state::{ForkKind, Kind, Mode, Nanos, Site};
use crate::step;

/// What a load would do again. [`find_repeats`](crate::save::find_repeats) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum RepeatKind {
    /// A `with`, `write`, `update` or `defer`, a request to a stage, or the spawn of a child.
    Write,
    /// A wait for an event that has come already.
    Event,
    /// A race that has been decided, and could now go the other way.
    Race,
}

#[derive(Clone, Copy)]
struct Effect {
    /// The root of its behavior, and the scope that it was done in.
    place: (ScopeId, ScopeId),
    site: Site,
    kind: RepeatKind,
}

#[derive(Default)]
struct Tracer {
    /// Those whose scopes were still there after the last step of their behavior.
    exposed: Vec<Effect>,
    found: BTreeSet<(Site, RepeatKind)>,
    /// The time of the last step, if there has been one.
    now: Option<Nanos>,
    /// The scope and the pass in which a wait has last ended, and in which a checkpoint has.
    wait_ends: Vec<(ScopeId, u64)>,
    checkpoint_end: Option<(ScopeId, u64)>,
}

thread_local! {
    static IS_ON: Cell<bool> = const { Cell::new(false) };
    static TRACER: RefCell<Tracer> = RefCell::default();
}

/// Runs `play`, and returns what the behaviors that it stepped would repeat, if it stepped any.
pub(crate) fn tracing(play: impl FnOnce()) -> Option<BTreeSet<(Site, RepeatKind)>> {
    struct Restore(bool, Tracer);

    impl Drop for Restore {
        fn drop(&mut self) {
            IS_ON.set(self.0);
            TRACER.set(std::mem::take(&mut self.1));
        }
    }

    let _restore = Restore(IS_ON.replace(true), TRACER.take());
    play();
    let Tracer { now, found, .. } = TRACER.take();
    now.map(|_| found)
}

impl Keeper {
    #[inline]
    pub(crate) fn is_traced() -> bool {
        IS_ON.get()
    }

    /// Comes before a traced step. Where time has passed, another cut of it would have let the host save.
    pub(crate) fn begin_traced_step(now: Nanos) {
        if TRACER.with_borrow_mut(|tracer| tracer.now.replace(now)) != Some(now) {
            end_call();
        }
    }

    pub(crate) fn end_traced_step(&self, has_finished: bool) {
        let is_forgotten = |&Effect { place: (root, scope), .. }: &Effect| {
            root == self.tree.root && (has_finished || !self.tree.has(scope))
        };
        TRACER.with_borrow_mut(|tracer| {
            tracer.exposed.retain(|effect| !is_forgotten(effect));
            (tracer.wait_ends, tracer.checkpoint_end) = Default::default();
        });
    }
}

/// The host could save now.
#[inline]
pub(crate) fn end_call() {
    if IS_ON.get() {
        TRACER.with_borrow_mut(|it| {
            it.found.extend(it.exposed.drain(..).map(|it| (it.site, it.kind)))
        });
    }
}

#[inline]
fn is_traced() -> bool {
    step::mode().contains(Mode::TRACED)
}

#[cold]
fn trace(note: &dyn Fn(&mut Tracer, (ScopeId, ScopeId))) {
    if let Some(place) = with_keeper(|keeper| Some((keeper.tree.root, keeper.here()?.1))) {
        TRACER.with_borrow_mut(|tracer| note(tracer, place));
    }
}

#[inline]
pub(crate) fn note_write(site: Site) {
    if is_traced() {
        trace(&|tracer, place| {
            tracer.exposed.push(Effect { place, site, kind: RepeatKind::Write })
        });
    }
}

/// A wait has ended.
#[inline]
pub(crate) fn note_wait(kind: Kind, site: &Site) {
    if is_traced() {
        trace(&|tracer, place| {
            tracer.wait_ends.push((place.1, step::pass_number()));
            if matches!(kind, Kind::Wait | Kind::Event | Kind::EventIf | Kind::Next) {
                tracer.exposed.push(Effect { place, site, kind: RepeatKind::Event });
            }
        });
    }
}

pub(super) fn note_checkpoint() {
    if is_traced() {
        trace(&|tracer, place| tracer.checkpoint_end = Some((place.1, step::pass_number())));
    }
}

/// A fork has ended. A race that a checkpoint alone has won is won by it again.
#[inline]
pub(crate) fn note_race(kind: ForkKind, site: &Site) {
    if is_traced() && matches!(kind, ForkKind::First | ForkKind::Unless | ForkKind::Timeout) {
        trace(&|tracer, place| {
            let moment = (place.1, step::pass_number());
            if tracer.checkpoint_end != Some(moment) || tracer.wait_ends.contains(&moment) {
                tracer.exposed.push(Effect { place, site, kind: RepeatKind::Race });
            }
        });
    }
}
