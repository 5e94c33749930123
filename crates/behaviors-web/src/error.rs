//! Why a host stopped its behavior.

use std::fmt;

/// How many events and looks one browser callback may set off.
pub(crate) const CHAIN_LIMIT: u32 = 100_000;

/// Why a [`Host`](crate::Host) cancelled its behavior. It is also written to the console.
///
/// # Examples
///
/// ```no_run
/// # use behaviors_web::{Error, prelude::*};
/// # async fn example() {
/// let result = Host::start(|cx| cx.element("#1st")).await;
/// assert_eq!(result, Err(Error::BadSelector("#1st".into())));
/// # }
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The browser does not accept this text as a CSS selector.
    BadSelector(String),
    /// The behavior answered its own events, or its own changes to the page, 100,000 times in a row.
    Runaway,
    /// The step of this id began while another step of its tour was showing.
    Overlap(String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadSelector(selector) => write!(f, "`{selector}` is not a valid CSS selector"),
            Self::Overlap(step) => write!(f, "the step `{step}` began while another was showing"),
            Self::Runaway => write!(f, "a behavior set itself off {CHAIN_LIMIT} times in a row"),
        }
    }
}

impl std::error::Error for Error {}
