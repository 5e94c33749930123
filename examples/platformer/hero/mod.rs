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

pub fn hero(cx: Cx) -> impl IntoFuture<Output = Never> {
    forever(move || async move {
        cx.with(Hero::respawn);
        // Written order is priority, so death beats everything else.
        first! {
            () = cx.until(Hero::is_dead) => dead(cx).await,
            () = cx.event(Event::Restart) => {}
            _ = alive(cx) => {}
        }
    })
}

fn alive(cx: Cx) -> impl Future {
    all((movement(cx), weapon(cx)))
        .interrupted_by(move || cx.wait(Event::hit), move |towards| hurt(cx, towards))
        // Outside the interruption, so that they run out while he is hurt.
        .meanwhile(all((coyote_time(cx), jump_buffer(cx))))
}

fn hurt(cx: Cx, towards: Side) -> impl Future {
    let knocked_back =
        cx.during(move |hero| hero.reel(towards), Hero::recover, cx.sleep(KNOCK_BACK));
    state(cx, Animation::Hurt, knocked_back)
}

fn dead(cx: Cx) -> impl Future<Output = ()> {
    let wait_for_restart = async move {
        cx.sleep(DYING).await;
        cx.event(Event::Restart).await;
    };
    state(cx, Animation::Dead, wait_for_restart.meanwhile(cx.each_frame(Hero::brake)))
}

/// Plays an animation for as long as `body` runs, and gives the state its name.
fn state<F: IntoFuture>(cx: Cx, animation: Animation, body: F) -> impl Future<Output = F::Output> {
    cx.during(move |hero| hero.animation = Some(animation), |hero| hero.animation = None, body)
        .named(animation.name())
}
