//! Keeping times from different clocks apart.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};
use std::task::Waker;

use crate::raw::is_lent;
use crate::state::{ClockId, NEVER, Nanos, Site, Skew, misuse};
use crate::step::{self, ShownTime};

/// Notes that a time which was read from `clock` is now used on the current one. Returns whether it
/// still means the same.
#[cold]
pub(super) fn carry_over(clock: &mut ClockId) -> bool {
    std::mem::replace(clock, step::clock()).carries_over_to(*clock, step::now())
}

/// Like [`carry_over`], and a `deadline` that would come at another time is a misuse.
#[cold]
pub(super) fn carry_deadline_over(clock: &mut ClockId, deadline: Nanos, site: Site, waker: &Waker) {
    let old = *clock;
    let is_moot = matches!(deadline, 0 | NEVER) || old.is_past_either_way(deadline, step::now());
    if !old.visits(step::clock()) && !carry_over(clock) && !is_moot && !may_be_shared(old, waker) {
        misuse::left_its_clock(site);
    }
}

/// A `shared` wait rightly runs on several clocks. It has another kind of waker than they have.
fn may_be_shared(clock: ClockId, waker: &Waker) -> bool {
    let kind = clock.owner() % WAKER_KINDS;
    step::park(waker) && (kind == 0 || kind != kind_of(waker))
}

/// A clock's owner holds the kind of its waker, since the clock may be gone when a wait leaves it.
const WAKER_KINDS: u32 = 64;

/// Numbers the tables of wakers. The lent one, and any beyond the last number, get 0.
fn kind_of(waker: &Waker) -> u32 {
    static TABLES: [OnceLock<usize>; WAKER_KINDS as usize - 1] = [const { OnceLock::new() }; _];
    let table = std::ptr::from_ref(waker.vtable()).addr();
    let place = || TABLES.iter().position(|known| *known.get_or_init(|| table) == table);
    if is_lent(waker) { 0 } else { place().map_or(0, |place| place as u32 + 1) }
}

/// The marks in a clock's stored word.
const HAS_DIFFERED: u64 = 1;
const HAS_NOT_DIFFERED: u64 = 2;

/// The clock that a combinator shows its body. Until the two first differ, it is the outer one.
pub(super) struct OwnClock {
    shown: ClockId,
    outer: ClockId,
    skew: Skew,
    owner: u32,
}

impl OwnClock {
    pub(super) const NEW: Self =
        Self { shown: ClockId::HOST, outer: ClockId::HOST, skew: Skew::NONE, owner: 0 };

    #[inline]
    pub(super) fn has_ever_differed(&self) -> bool {
        self.owner != 0
    }

    #[inline]
    pub(super) fn show(&mut self, time: Nanos, site: Site, waker: &Waker) -> ShownTime {
        let skew = Skew::between(time, step::now());
        ShownTime::new(self.id(skew, site, waker), time)
    }

    /// For the last poll before the clock stops.
    pub(super) fn show_stopped(&mut self, time: Nanos, site: Site, waker: &Waker) -> ShownTime {
        ShownTime::new(self.id(Skew::stopped_at(time), site, waker), time)
    }

    /// For a clock that has stood still, and so can go on inside any other.
    pub(super) fn adopt_outer(&mut self) {
        self.outer = step::clock();
        self.work_out_shown();
    }

    #[inline]
    pub(super) fn has_moved(&self) -> bool {
        self.outer != step::clock()
    }

    /// Part of the stored format of snapshots. The first release stored none, which reads as 0.
    pub(super) fn to_word(&self) -> u64 {
        if self.has_ever_differed() {
            self.outer.to_word() | HAS_DIFFERED
        } else {
            HAS_NOT_DIFFERED
        }
    }

    /// A replay reads no time, but tells waits whose clock they are on.
    pub(super) fn show_restored(&mut self, word: u64, has_drifted: bool) -> Option<ShownTime> {
        if word == HAS_NOT_DIFFERED || word == 0 && !has_drifted {
            return None;
        }
        match step::clock().as_of(word) {
            Err(_) if self.has_ever_differed() => {}
            Ok(outer) | Err(outer) => self.outer = outer,
        }
        if !self.has_ever_differed() {
            self.differ(Waker::noop());
        }
        self.work_out_shown();
        Some(ShownTime::new(self.shown, step::now()))
    }

    /// Makes it a clock of its own from now on.
    fn differ(&mut self, waker: &Waker) {
        static OWNERS: AtomicU32 = AtomicU32::new(0);
        let serial = OWNERS.fetch_add(1, Ordering::Relaxed) % (ClockId::OWNERS / WAKER_KINDS - 1);
        self.owner = (serial + 1) * WAKER_KINDS + kind_of(waker);
    }

    #[inline]
    fn id(&mut self, skew: Skew, site: Site, waker: &Waker) -> ClockId {
        if (self.outer, self.skew) != (step::clock(), skew) {
            self.renew(skew, site, waker);
        }
        self.shown
    }

    #[cold]
    fn renew(&mut self, mut skew: Skew, site: Site, waker: &Waker) {
        let is_visiting = self.has_ever_differed() && self.outer.visits(step::clock());
        if !is_visiting && !carry_over(&mut self.outer) && self.has_ever_differed() {
            misuse::left_its_clock(site);
        }
        if skew != Skew::NONE && !self.has_ever_differed() {
            self.differ(waker);
            skew = skew.at_first();
        }
        self.skew = skew;
        self.work_out_shown();
    }

    fn work_out_shown(&mut self) {
        self.shown =
            if self.owner == 0 { self.outer } else { self.outer.inside(self.owner, self.skew) };
    }
}
