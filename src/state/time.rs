//! Time as integer nanoseconds.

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
