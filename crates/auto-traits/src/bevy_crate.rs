use std::future::ready;
use std::time::Duration;

use behaviors_bevy::{Actor, Cx};
use bevy_ecs::prelude::*;

#[derive(Component, Clone)]
struct Health;

#[derive(EntityEvent, Clone)]
struct Hit(Entity);

#[derive(Message, Clone, PartialEq)]
struct Alarm;

fn waits(me: Actor, cx: Cx) {
    have!(Send, Sync, Unpin, UnwindSafe, RefUnwindSafe:
        me.animate(Duration::ZERO, |_: &mut Health, _| {}),
        me.having(Health, ready(())),
        me.on::<Hit>(),
        me.on_where(|_: &Hit| true),
        me.when(|_: &Health| true),
        cx.event(Alarm),
        cx.event_if(Alarm, |_| true),
        cx.message::<Alarm>(),
        cx.message_where(|_: &Alarm| true),
    );
}
