//! Behaviors in a real headless `App`. One binary, because linking Bevy is slow.

mod access;
mod allocation;
mod boss_fight;
mod cancellation;
mod changes;
mod churn;
mod errors;
mod faults;
mod inspection;
mod kit;
mod lifecycle;
mod logger;
mod markers;
mod observers;
mod options;
#[cfg(feature = "reflect")]
mod reflection;
#[cfg(feature = "save")]
mod repeats;
#[cfg(feature = "save")]
mod saving;
mod signals;
#[cfg(feature = "state")]
mod states;
mod support;
mod systems;
mod time;
