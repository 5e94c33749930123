//! Which clock a time was read from, and whether it means the same on another.

use super::time::{NEVER, Nanos};

/// How a part's clock stands to the one around it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Skew(u32);

impl Skew {
    pub(crate) const NONE: Self = Self(0);
    const AHEAD: Self = Self(1);
    /// Plus the number of bits that the lag takes.
    const BEHIND: u32 = 2;
    /// Added in the poll in which a running clock first differs. Who meets it then was there before.
    const PARTING: u32 = 128;
    /// Plus a hash of the time.
    const STOPPED: u32 = 256;
    const LIMIT: u64 = 1 << 22;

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
        Self(Self::STOPPED + (time % (Self::LIMIT - 259)) as u32)
    }

    /// The skew to show when a clock first differs by this.
    pub(crate) fn at_first(self) -> Self {
        if self.0 < Self::PARTING { Self(self.0 + Self::PARTING) } else { self }
    }

    fn without_parting(self) -> Self {
        if self.0 < Self::STOPPED { Self(self.0 % Self::PARTING) } else { self }
    }

    /// The most that the inner clock can be behind.
    fn lag(self) -> Nanos {
        let bits = self.without_parting().0.checked_sub(Self::BEHIND);
        bits.map_or(0, |bits| Nanos::checked_shl(1, bits).unwrap_or(NEVER))
    }
}

/// A clock's owner in 24 bits, its depth in 16, its hops in 2 and its [`Skew`] in 22. It is one
/// word so that a sleep needs one comparison to know that nothing has changed.
///
/// A clock that keeps pace with the one around it has that one's skew, and *hops* says from how far out.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct ClockId(u64);

impl ClockId {
    pub(crate) const OWNERS: u32 = 1 << 24;
    pub(crate) const HOST: Self = Self(0);
    /// No clock has been read yet.
    pub(crate) const NONE: Self = Self(u64::MAX);
    const MAX_HOPS: u16 = 3;

    fn new(owner: u32, depth: u16, hops: u16, skew: Skew) -> Self {
        let place = u64::from(owner) << 40 | u64::from(depth) << 24;
        Self(place | u64::from(hops) << 22 | u64::from(skew.0))
    }

    pub(crate) fn inside(self, owner: u32, skew: Skew) -> Self {
        let inherits = skew == Skew::NONE && self.hops() < Self::MAX_HOPS;
        let (hops, skew) = if inherits { (self.hops() + 1, self.skew()) } else { (0, skew) };
        Self::new(owner, self.depth().saturating_add(1), hops, skew)
    }

    pub(crate) fn owner(self) -> u32 {
        (self.0 >> 40) as u32
    }

    fn depth(self) -> u16 {
        (self.0 >> 24) as u16
    }

    fn hops(self) -> u16 {
        (self.0 >> 22) as u16 & Self::MAX_HOPS
    }

    fn skew(self) -> Skew {
        Skew((self.0 % Skew::LIMIT) as u32)
    }

    /// Whether a time from this clock is only lent to `inner`, which had drifted before it came. It is
    /// still one of this clock's, until `inner` stops.
    pub(crate) fn visits(self, inner: Self) -> bool {
        let has_drifted = (Skew::AHEAD.0..Skew::PARTING).contains(&inner.skew().0);
        has_drifted && inner.depth() > self.depth() && inner.owner() != self.owner()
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
            || self.hops() > 0 && other.depth() >= self.depth().saturating_sub(self.hops())
            || skew == Skew::NONE
            || skew == Skew::stopped_at(now)
    }

    /// All but its owner. Part of the stored format of snapshots, where the two low bits of this word
    /// are left for marks.
    pub(crate) fn to_word(self) -> u64 {
        Self::new(0, self.depth(), self.hops(), self.skew().without_parting()).0 << 2
    }

    /// This clock as it stood when `word` was taken. If that was of another, the error is a stand-in
    /// whose times carry over to all clocks but the host's.
    pub(crate) fn as_of(self, word: u64) -> Result<Self, Self> {
        let then = Self(word >> 2);
        match then.depth() {
            0 => Ok(Self::HOST),
            depth if depth == self.depth() => {
                Ok(Self::new(self.owner(), depth, then.hops(), then.skew()))
            }
            _ => Err(Self::new(self.owner(), 0, 0, then.skew())),
        }
    }
}
