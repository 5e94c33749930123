//! Lets the same behaviors run without the feature `save`, where no step is remembered.

use std::time::Duration;

use behaviors_bevy::prelude::*;

pub trait Steps: Sized {
    fn checkpoint<F>(self, _name: &str, body: F) -> F {
        body
    }

    fn kept_sleep(self, name: &'static str, duration: Duration) -> impl Future<Output = ()> + Send;
}

impl Steps for Actor {
    fn kept_sleep(self, _: &'static str, duration: Duration) -> impl Future<Output = ()> + Send {
        self.sleep(duration)
    }
}

pub trait Resumable {
    fn resumable<F: Future + Send + 'static>(make: fn(Actor) -> F) -> Behavior {
        Behavior::new(make)
    }
}

impl Resumable for Behavior {}
