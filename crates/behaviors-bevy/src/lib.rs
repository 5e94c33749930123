//! Game logic for Bevy, written as `async` blocks on entities.
//!
//! Add the [`BehaviorPlugin`], and give an entity a [`Behavior`]. Its `async fn` gets an [`Actor`],
//! which reaches the entity, the world and all the waits of the [`behaviors`] crate.
//!
//! ```
//! # use {bevy_app::prelude::*, bevy_ecs::prelude::*, bevy_time::TimePlugin};
//! use behaviors_bevy::prelude::*;
//! use std::time::Duration;
//!
//! #[derive(EntityEvent, Clone)]
//! struct Knock(Entity);
//!
//! #[derive(Component, Clone)]
//! struct Open;
//!
//! async fn door(me: Actor) {
//!     loop {
//!         me.on::<Knock>().await;
//!         me.having(Open, me.sleep(Duration::from_secs(3))).await;
//!     }
//! }
//!
//! let mut app = App::new();
//! app.add_plugins((TimePlugin, BehaviorPlugin::default())).add_behavior_event::<Knock>();
//! let door = app.world_mut().spawn(Behavior::new(door)).trigger(Knock).id();
//! app.update();
//! assert!(app.world().entity(door).contains::<Open>());
//! ```
//!
//! The [guide](_manual::guide) maps systems and timers to behaviors, and the [manual](_manual) has the
//! other topics.
//!
//! # Features
//!
//! - `save` adds checkpoints, and their progress as a component that serde stores.
//! - `reflect` also makes that component `Reflect`, so that scenes include it.
//! - `state` adds waits for Bevy's `States`.

#[cfg(doc)]
pub mod _manual;
mod actor;
mod attachments;
mod calls;
mod component;
mod cx;
mod entityless;
mod fault;
mod freeze;
mod handover;
mod layers;
mod live_tree;
mod locker;
mod mail;
mod marking;
mod on_write;
mod options;
mod output;
mod plugin;
#[cfg(feature = "save")]
mod progress;
mod queues;
#[cfg(feature = "save")]
mod save;
mod signal;
mod stage;
mod task;
mod then;
mod topics;
mod unfiltered;
mod watched;

pub use actor::Actor;
pub use behaviors;
pub use component::Behavior;
pub use cx::Cx;
pub use fault::BehaviorFault;
pub use live_tree::LiveTree;
pub use plugin::{BehaviorAppExt, BehaviorPlugin, BehaviorSystems};
#[cfg(feature = "save")]
pub use progress::BehaviorProgress;
#[cfg(feature = "save")]
pub use save::save_behaviors;
pub use signal::Signal;
pub use stage::BehaviorStage;

/// Everything that game logic usually needs. It takes the place of [`behaviors::prelude`].
///
/// The [crate's](crate) example uses it.
pub mod prelude {
    pub use behaviors::{BehaviorExt, BehaviorId, Never, all, first, forever, never, repeat};

    pub use crate::{
        Actor, Behavior, BehaviorAppExt, BehaviorFault, BehaviorPlugin, BehaviorStage,
        BehaviorSystems, Cx, LiveTree, Signal,
    };
}

#[doc(hidden)]
pub mod __private {
    pub use crate::calls::priority::{Condition, handled};
}
