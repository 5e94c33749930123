//! Behaviors in a real headless `App`. One binary, because linking Bevy is slow.

mod access;
mod boss_fight;
mod cancellation;
mod changes;
mod churn;
mod faults;
mod inspection;
mod kit;
mod lifecycle;
mod markers;
mod observers;
mod options;
#[cfg(feature = "save")]
mod saving;
mod signals;
#[cfg(feature = "state")]
mod states;
mod support;
mod systems;
mod time;
