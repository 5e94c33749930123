//! Behaviors in a real headless `App`. One binary, because linking Bevy is slow.

mod access;
mod boss_fight;
mod cancellation;
mod churn;
mod faults;
mod inspection;
mod lifecycle;
mod signals;
mod support;
mod time;
