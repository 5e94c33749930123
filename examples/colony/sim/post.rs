//! How actors reach one another. None of it is saved.

use std::cell::Cell;

use behaviors::actor::Reply;
use behaviors::prelude::*;

use super::world::Colony;

pub type Cx<W> = behaviors::Cx<Event, W>;

#[derive(Debug)]
pub enum Event {
    /// Asks the shopkeeper what he pays for a chair.
    Offer(Reply<u32>),
}

/// The key that is touched when the boss is near a village.
#[derive(Hash)]
pub struct Alarm(pub usize);

pub struct Post {
    pub stage: StageHandle<Event, Colony>,
    /// He fills this in himself when he starts.
    pub shopkeeper: Cell<Option<BehaviorId>>,
}

impl Post {
    pub fn new(stage: StageHandle<Event, Colony>) -> Self {
        Self { stage, shopkeeper: Cell::new(None) }
    }

    /// Ends with `None` if there is no shopkeeper.
    pub async fn ask_for_a_price(&self) -> Option<u32> {
        self.stage.ask(self.shopkeeper.get()?, Event::Offer).await
    }
}
