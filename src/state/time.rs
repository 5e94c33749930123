//! Time as integer nanoseconds, and the clocks that show it.

use std::time::Duration;

pub(crate) type Nanos = u64;

/// The deadline that never comes.
pub(crate) const NEVER: Nanos = Nanos::MAX;

/// Where clocks stop, after about 584 years: just short of [`NEVER`].
const CLOCK_END: Nanos = NEVER - 1;

#[inline]
pub(crate) fn nanos(duration: Duration) -> Nanos {
    Nanos::try_from(duration.as_nanos()).unwrap_or(NEVER)
}

#[inline]
pub(crate) fn advance(clock: Nanos, by: Nanos) -> Nanos {
    clock.saturating_add(by).min(CLOCK_END)
}

/// How a part's clock stands to the one around it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Skew(u32);

impl Skew {
    pub(crate) const NONE: Self = Self(0);
    const AHEAD: Self = Self(1);
    /// Plus the number of bits that the lag takes.
    const BEHIND: u32 = 2;
    /// Plus a hash of the time.
    const STOPPED: u32 = 128;
    const LIMIT: u64 = 1 << 24;

    #[inline]
    pub(crate) fn between(inner: Nanos, outer: Nanos) -> Self {
        match outer.checked_sub(inner) {
            None => Self::AHEAD,
            Some(0) => Self::NONE,
            Some(lag) => Self(Self::BEHIND + lag.ilog2() + 1),
        }
    }

    /// None for as long as the clock around it still shows `time`.
    pub(crate) fn stopped_at(time: Nanos) -> Self {
        Self(Self::STOPPED + (time % (Self::LIMIT - 131)) as u32)
    }

    /// The most that the inner clock can be behind.
    fn lag(self) -> Nanos {
        self.0
            .checked_sub(Self::BEHIND)
            .map_or(0, |bits| Nanos::checked_shl(1, bits).unwrap_or(NEVER))
    }
}

/// Which clock a time was read from: its owner in 24 bits, its depth in 16, and its [`Skew`] in 24.
/// It is one word so that a sleep needs one comparison to know that nothing has changed.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct ClockId(u64);

impl ClockId {
    pub(crate) const OWNERS: u32 = 1 << 24;
    pub(crate) const HOST: Self = Self(0);
    /// No clock has been read yet.
    pub(crate) const NONE: Self = Self(u64::MAX);

    pub(crate) fn inside(self, owner: u32, skew: Skew) -> Self {
        let depth = self.depth().saturating_add(1);
        Self(u64::from(owner) << 40 | u64::from(depth) << 24 | u64::from(skew.0))
    }

    pub(crate) fn owner(self) -> u32 {
        (self.0 >> 40) as u32
    }

    fn depth(self) -> u16 {
        (self.0 >> 24) as u16
    }

    fn skew(self) -> Skew {
        Skew((self.0 % Skew::LIMIT) as u32)
    }

    /// Whether `deadline` has come on this clock as well as on the one around it, which shows `now`.
    pub(crate) fn is_past_either_way(self, deadline: Nanos, now: Nanos) -> bool {
        now >= deadline.saturating_add(self.skew().lag())
    }

    /// Whether a time from this clock means the same on `other`, which shows `now`. It does on an
    /// inner clock, since that starts from the time around it.
    pub(crate) fn carries_over_to(self, other: Self, now: Nanos) -> bool {
        let skew = self.skew();
        self.owner() == other.owner()
            || other.depth() > self.depth()
            || skew == Skew::NONE
            || skew == Skew::stopped_at(now)
    }
}
