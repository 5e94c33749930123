//! The guard against behaviors that never come to rest.

use super::record::{current_id, ledger};
use super::{Site, misuse};

/// How often a behavior may go on without new input, for each event, deadline or frame.
pub(crate) const BUDGET: u32 = 1_000_000;

/// Counts one move that needed no input, and blames `site` if it is one too many. It is a reference
/// so that it is read only then.
#[inline]
pub(crate) fn spend(site: &Site) {
    let (left, ran_out) = ledger(|ledger| ledger.fuel.get()).overflowing_sub(1);
    ledger(|ledger| ledger.fuel.set(left));
    if ran_out {
        run_out(site);
    }
}

#[cold]
#[inline(never)]
fn run_out(site: Site) {
    // On a plain executor nothing refills the fuel, so its end means nothing there.
    if current_id().is_some() {
        // The next move panics as well, in case this panic is caught.
        ledger(|ledger| ledger.fuel.set(0));
        misuse::runaway(site);
    }
}
