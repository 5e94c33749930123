//! A place in the world for a value that two closures of one call share. An `Arc` would allocate.

use std::collections::HashMap;
use std::marker::PhantomData;
use std::sync::atomic::{AtomicU64, Ordering};

use bevy_ecs::prelude::*;

#[derive(Resource)]
struct Lockers<T: Send + Sync + 'static>(HashMap<u64, T>);

/// Whoever puts a value in must take it out, in an exit action.
pub(crate) struct Locker<T>(u64, PhantomData<fn() -> T>);

impl<T> Clone for Locker<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Locker<T> {}

impl<T: Send + Sync + 'static> Locker<T> {
    pub(crate) fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed), PhantomData)
    }

    pub(crate) fn put(self, world: &mut World, value: T) {
        world.get_resource_or_insert_with(|| Lockers(HashMap::new())).0.insert(self.0, value);
    }

    pub(crate) fn get(self, world: &World) -> Option<&T> {
        world.get_resource::<Lockers<T>>()?.0.get(&self.0)
    }

    pub(crate) fn take(self, world: &mut World) -> Option<T> {
        world.get_resource_mut::<Lockers<T>>()?.0.remove(&self.0)
    }
}
