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
    let (old, new) = (*clock, step::clock());
    let is_moot = matches!(deadline, 0 | NEVER) || old.is_past_either_way(deadline, step::now());
    let carries_over = old.carries_over_to(new, step::now());
    // A `shared` wait rightly runs on several clocks. Unlike one that moves, it shows that before any
    // harm is done: it comes out of a clock at no cost, or goes into one that may be drifting.
    let is_another = old.owner() != new.owner() || new.is_inside(old);
    let comes_out = is_another && carries_over && old.owner() != 0;
    let goes_in = is_another && new.may_drift() && !old.is_inside(new);
    let is_shared = old.is_shared()
        || comes_out && has_another_waker(old, waker)
        || goes_in && has_another_waker(new, waker);
    if !carries_over && !is_moot && !is_shared {
        misuse::left_its_clock(site);
    }
    *clock = new.shared_if(is_shared);
}

/// Whether a foreign combinator stands between `clock` and the wait.
fn has_another_waker(clock: ClockId, waker: &Waker) -> bool {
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
    pub(super) fn forget_outer(&mut self) {
        self.outer = ClockId::HOST;
    }

    /// What a snapshot keeps of the clock around it.
    pub(super) fn outer(&self) -> ClockId {
        if self.has_ever_differed() { self.outer } else { ClockId::HOST }
    }

    /// A replay reads no time, but tells waits whose clock they are on. `outer` is a stored word.
    pub(super) fn show_restored(&mut self, outer: u64) -> ShownTime {
        self.outer = step::clock().as_of(outer);
        self.differ(Waker::noop());
        ShownTime::new(self.shown, step::now())
    }

    /// Makes it a clock of its own from now on.
    pub(super) fn differ(&mut self, waker: &Waker) {
        static OWNERS: AtomicU32 = AtomicU32::new(0);
        if !self.has_ever_differed() {
            let serial =
                OWNERS.fetch_add(1, Ordering::Relaxed) % (ClockId::OWNERS / WAKER_KINDS - 1);
            self.owner = (serial + 1) * WAKER_KINDS + kind_of(waker);
        }
        self.shown = self.outer.inside(self.owner, self.skew);
    }

    #[inline]
    fn id(&mut self, skew: Skew, site: Site, waker: &Waker) -> ClockId {
        if (self.outer, self.skew) != (step::clock(), skew) {
            self.renew(skew, site, waker);
        }
        self.shown
    }

    #[cold]
    fn renew(&mut self, skew: Skew, site: Site, waker: &Waker) {
        if !carry_over(&mut self.outer) && self.has_ever_differed() {
            misuse::left_its_clock(site);
        }
        (self.skew, self.shown) = (skew, self.outer);
        if skew != Skew::NONE || self.has_ever_differed() {
            self.differ(waker);
        }
    }
}
