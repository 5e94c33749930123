//! The twin of the shopkeeper.

use std::collections::VecDeque;

use crate::sim::clock::frames;
use crate::sim::world::Colony;

/// The number tells a customer's present visit from one that he ran away from.
pub type Ticket = u32;

#[derive(Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize))]
pub struct Shop {
    customers: VecDeque<(usize, Ticket)>,
    last_ticket: Ticket,
    /// When the first customer will have been served.
    busy_until: u32,
}

impl Shop {
    pub fn join(&mut self, colony: &Colony, id: usize, now: u32) -> Ticket {
        if self.customers.is_empty() {
            self.busy_until = now + frames(colony.service_time());
        }
        self.last_ticket += 1;
        self.customers.push_back((id, self.last_ticket));
        self.last_ticket
    }

    /// The customer who is served in this frame, his ticket and his price.
    pub fn serve(
        &mut self,
        colony: &mut Colony,
        now: u32,
        is_waiting: impl Fn(usize, Ticket) -> bool,
    ) -> Option<(usize, Ticket, u32)> {
        let (id, ticket) = self.customers.pop_front_if(|_| self.busy_until <= now)?;
        while self.customers.pop_front_if(|&mut (id, ticket)| !is_waiting(id, ticket)).is_some() {}
        self.busy_until = now + frames(colony.service_time());
        Some((id, ticket, colony.name_a_price()))
    }
}
