//! A village's benches and the queue for them: what `holding` does for the mind.

use std::collections::VecDeque;

#[cfg_attr(feature = "save", derive(serde::Serialize))]
pub struct Benches {
    pub free: usize,
    pub queue: VecDeque<usize>,
}

impl Benches {
    pub fn new(free: usize) -> Self {
        Self { free, queue: VecDeque::new() }
    }

    /// Takes a bench and returns true, or else joins the queue.
    pub fn take(&mut self, id: usize) -> bool {
        if self.free == 0 {
            self.queue.push_back(id);
            return false;
        }
        self.free -= 1;
        true
    }

    pub fn leave_queue(&mut self, id: usize) {
        self.queue.retain(|&waiter| waiter != id);
    }

    /// Returns who gets the bench next.
    pub fn release(&mut self) -> Option<usize> {
        let next = self.queue.pop_front();
        self.free += usize::from(next.is_none());
        next
    }
}
