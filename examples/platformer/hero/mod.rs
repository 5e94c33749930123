//! The hero's life. How he moves is in `movement`, and his pistol is in `weapon`.

mod data;
mod movement;
mod weapon;

use std::time::Duration;

use behaviors::prelude::*;

pub use data::{Animation, CHARGES, Event, HEALTH, Hero, MAGAZINE};
use movement::{coyote_time, jump_buffer, movement};
use weapon::weapon;

use crate::physics::Side;

type Cx = behaviors::Cx<Event, Hero>;

const KNOCK_BACK: Duration = Duration::from_millis(400);
const DYING: Duration = Duration::from_millis(250);

pub async fn hero(cx: Cx) -> Never {
    forever(|| one_life(cx)).await
}

async fn one_life(cx: Cx) {
    cx.with(Hero::respawn);
    // Written order is priority, so death beats everything else.
    first! {
        () = cx.until(Hero::is_dead) => dead(cx).await,
        () = cx.event(Event::Restart) => {}
        () = alive(cx) => {}
    }
}

async fn alive(cx: Cx) {
    all((movement(cx), weapon(cx)))
        .interrupted_by(|| cx.wait(Event::hit), |towards| hurt(cx, towards))
        // Outside the interruption, so that they run out while he is hurt.
        .meanwhile(all((coyote_time(cx), jump_buffer(cx))))
        .await;
}

async fn hurt(cx: Cx, towards: Side) {
    let knocked_back = cx.during(|hero| hero.reel(towards), Hero::recover, cx.sleep(KNOCK_BACK));
    state(cx, Animation::Hurt, knocked_back).await;
}

async fn dead(cx: Cx) {
    state(cx, Animation::Dead, wait_for_restart(cx).meanwhile(cx.each_frame(Hero::brake))).await;
}

async fn wait_for_restart(cx: Cx) {
    cx.sleep(DYING).await;
    cx.event(Event::Restart).await;
}

/// Plays an animation for as long as `body` runs, and gives the state its name.
async fn state(cx: Cx, animation: Animation, body: impl IntoFuture) {
    cx.during(|hero| hero.animation = Some(animation), |hero| hero.animation = None, body)
        .named(animation.name())
        .await;
}
