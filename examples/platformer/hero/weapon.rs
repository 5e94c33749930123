//! Unarmed, pistol and reloading. This runs beside movement.

use std::time::Duration;

use behaviors::prelude::*;

use super::{Cx, Event, Hero};

const RELOAD: Duration = Duration::from_millis(800);

pub async fn weapon(cx: Cx) -> Never {
    cx.until(Hero::is_armed).named("unarmed").await;
    forever(|| async {
        pistol(cx).unless(cx.event_if(Event::Reload, Hero::may_reload)).await;
        reloading(cx).await;
        cx.with(Hero::refill);
    })
    .await
}

async fn pistol(cx: Cx) -> Never {
    cx.each(|event, hero| {
        if *event == Event::Fire {
            hero.shoot();
        }
    })
    .named("pistol")
    .await
}

async fn reloading(cx: Cx) {
    cx.during(|hero| hero.is_reloading = true, |hero| hero.is_reloading = false, cx.sleep(RELOAD))
        .named("reloading")
        .await;
}
