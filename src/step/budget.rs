//! The guard against behaviors that never come to rest.

use super::record::{current_id, ledger};
use super::{Site, misuse};

/// How often a behavior may go on without new input, for each event, deadline or frame.
pub(crate) const BUDGET: u32 = 1_000_000;

/// Counts one move that needed no input, and blames `site` if it is one too many.
#[inline]
pub(crate) fn spend(site: Site) {
    let spent = ledger(|ledger| ledger.spent.get());
    if spent < BUDGET {
        ledger(|ledger| ledger.spent.set(spent + 1));
    } else if current_id().is_some() {
        // On a plain executor nothing resets the count, so it means nothing there.
        misuse::runaway(site);
    }
}
