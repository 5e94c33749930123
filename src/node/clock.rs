//! Keeping times from different clocks apart.

use std::sync::atomic::{AtomicU32, Ordering};

use crate::state::{Alerts, ClockId, NEVER, Nanos, Site, Skew, misuse};
use crate::step::{self, ShownTime};

/// Notes that a time which was read from `clock` is now used on the current one. Returns whether it
/// still means the same.
#[cold]
pub(super) fn carry_over(clock: &mut ClockId) -> bool {
    std::mem::replace(clock, step::clock()).carries_over_to(*clock, step::now())
}

/// Like [`carry_over`], and a `deadline` that would come at another time is a misuse.
#[cold]
pub(super) fn carry_deadline_over(clock: &mut ClockId, deadline: Nanos, site: Site) {
    let is_moot = matches!(deadline, 0 | NEVER) || clock.is_past_either_way(deadline, step::now());
    // Under a foreign combinator it may be a `shared` wait, which rightly runs on several clocks.
    if !carry_over(clock) && !is_moot && !step::has_alert(Alerts::FOREIGN) {
        misuse::left_its_clock(site);
    }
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
    pub(super) fn show(&mut self, time: Nanos, site: Site) -> ShownTime {
        let skew = Skew::between(time, step::now());
        ShownTime::new(self.id(skew, site), time)
    }

    /// For the last poll before the clock stops.
    pub(super) fn show_stopped(&mut self, time: Nanos, site: Site) -> ShownTime {
        ShownTime::new(self.id(Skew::stopped_at(time), site), time)
    }

    /// Makes it a clock of its own from now on.
    pub(super) fn differ(&mut self) {
        static OWNERS: AtomicU32 = AtomicU32::new(0);
        self.owner = OWNERS.fetch_add(1, Ordering::Relaxed) % (ClockId::OWNERS - 1) + 1;
    }

    #[inline]
    fn id(&mut self, skew: Skew, site: Site) -> ClockId {
        if (self.outer, self.skew) != (step::clock(), skew) {
            self.renew(skew, site);
        }
        self.shown
    }

    #[cold]
    fn renew(&mut self, skew: Skew, site: Site) {
        if !carry_over(&mut self.outer) && self.has_ever_differed() {
            misuse::left_its_clock(site);
        }
        if skew != Skew::NONE && !self.has_ever_differed() {
            self.differ();
        }
        self.skew = skew;
        self.shown = if self.owner == 0 { self.outer } else { self.outer.inside(self.owner, skew) };
    }
}
