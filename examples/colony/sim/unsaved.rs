//! Without the feature `save`, a checkpoint is just its body.

use std::time::Duration;

use behaviors::future::Sleep;

use super::post::{Cx, Event};

pub trait Checkpoints<W> {
    fn checkpoint<F: Future>(self, name: &'static str, body: F) -> F;

    fn kept_sleep(self, name: &'static str, duration: Duration) -> Sleep<Event, W>;
}

impl<W> Checkpoints<W> for Cx<W> {
    fn checkpoint<F: Future>(self, _: &'static str, body: F) -> F {
        body
    }

    fn kept_sleep(self, _: &'static str, duration: Duration) -> Sleep<Event, W> {
        self.sleep(duration)
    }
}
