//! Tells requests that cause one another for ever from a crowd that merely makes many.
//!
//! Requests are carried out breadth first, so a runaway that fans out fills the memory long before
//! any one line of causes is long. All lines therefore share one budget, which is touched only when
//! there have been more requests than their breadth explains.

use crate::state::BUDGET;

/// How many requests each of those that were made side by side may lead to for free.
const FREE_DEPTH: usize = 8;
/// A runaway can widen its own bursts by spawning listeners, so a wider one earns nothing more.
const WIDEST_BURST: usize = BUDGET as usize / FREE_DEPTH;
/// A broadcast counts once more for this many steps that it causes.
const STEPS_PER_REQUEST: usize = 64;

/// What has happened since the queue was last empty.
#[derive(Default)]
pub(super) struct Chain {
    /// How many requests the one being carried out has caused, or `None` between requests.
    burst: Option<usize>,
    widest_burst: usize,
    /// Requests that no other request caused.
    roots: usize,
    /// Spawns and posts that another request caused.
    links: usize,
    rings: usize,
    carried_out: usize,
    broadcast_cost: usize,
    /// Whether the request being carried out has had one of its own refused.
    has_refused: bool,
    has_run_away: bool,
    is_stopped: bool,
}

impl Chain {
    /// Whether a request that is made now is caused by another.
    pub(super) fn is_under_way(&self) -> bool {
        self.burst.is_some()
    }

    /// Whether it ran away, and a broadcast since has found nobody left who would prolong it.
    pub(super) fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    pub(super) fn add_roots(&mut self, count: usize) {
        self.roots += count;
    }

    /// Notes a request of any kind.
    pub(super) fn widen(&mut self) {
        match &mut self.burst {
            Some(burst) => {
                *burst += 1;
                self.widest_burst = self.widest_burst.max(*burst).min(WIDEST_BURST);
            }
            None => self.roots += 1,
        }
    }

    /// Notes a spawn or a post that another request causes. Returns whether the budget allows it.
    pub(super) fn try_lengthen(&mut self) -> bool {
        self.links += 1;
        let cost = self.links.saturating_sub(self.allowance()) + self.broadcast_cost;
        self.has_run_away |= cost > BUDGET as usize;
        self.has_refused = self.has_run_away;
        !self.has_run_away
    }

    /// Notes a ring, and returns whether there have been more than `members` explain.
    pub(super) fn rings_run_away(&mut self, members: usize) -> bool {
        self.rings += 1;
        // Each of the first may be a root that no request has caused.
        self.roots += usize::from(self.rings <= members);
        self.rings > BUDGET as usize + members.saturating_mul(FREE_DEPTH)
    }

    pub(super) fn begin_request(&mut self) {
        (self.burst, self.has_refused) = (Some(0), false);
        self.carried_out += 1;
    }

    /// `steps` is how many a broadcast caused, and zero for any other request.
    pub(super) fn end_request(&mut self, steps: usize) {
        self.burst = None;
        self.is_stopped |= self.has_run_away && !self.has_refused && steps > 0;
        if self.carried_out > self.allowance() {
            self.broadcast_cost += steps / STEPS_PER_REQUEST;
        }
    }

    fn allowance(&self) -> usize {
        self.roots.max(self.widest_burst).saturating_mul(FREE_DEPTH)
    }
}
