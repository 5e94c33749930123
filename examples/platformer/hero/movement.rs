//! Standing, running, jumping, falling, crouching and dashing.
//!
//! What ends a state is written outside it, as `state.unless(…)`. So a state that went stale while
//! the hero was hurt ends without being entered again.

use std::time::Duration;

use behaviors::prelude::*;

use super::{Animation, Cx, Event, Hero, state};

const DASH: Duration = Duration::from_millis(180);
const WIND_UP: Duration = Duration::from_millis(500);
const COYOTE_TIME: Duration = Duration::from_millis(100);
const JUMP_BUFFER: Duration = Duration::from_millis(100);

pub async fn movement(cx: Cx) -> Never {
    forever(|| async {
        first! {
            () = cx.event_if(Event::Dash, Hero::has_charge) => dash(cx).await,
            () = on_foot(cx) => {}
        }
    })
    .await
}

/// The parent of idle and run, with the transitions that they share. Every other state comes back
/// through here: a jump that has peaked finds him airborne, and so becomes a fall.
async fn on_foot(cx: Cx) {
    first! {
        () = cx.until(Hero::may_jump) => jump(cx).await,
        () = cx.until(Hero::is_airborne) => fall(cx).await,
        () = cx.until(Hero::holds_down) => crouch(cx).await,
        _ = idle_or_run(cx) => {}
    }
}

async fn idle_or_run(cx: Cx) -> Never {
    forever(|| async {
        state(cx, Animation::Idle, cx.each_frame(Hero::brake))
            .unless(cx.until(Hero::holds_a_side))
            .await;
        state(cx, Animation::Run, cx.each_frame(Hero::steer))
            .unless(cx.until(Hero::holds_no_side))
            .await;
    })
    .await
}

async fn jump(cx: Cx) {
    cx.with(Hero::leap);
    state(cx, Animation::Jump, cx.each_frame(Hero::rise)).unless(cx.until(Hero::has_peaked)).await;
}

async fn super_jump(cx: Cx) {
    cx.with(Hero::leap_high);
    state(cx, Animation::SuperJump, cx.each_frame(Hero::steer))
        .unless(cx.until(Hero::has_peaked))
        .await;
}

async fn fall(cx: Cx) {
    state(cx, Animation::Fall, cx.each_frame(Hero::steer))
        .unless(cx.until(|hero| hero.is_grounded() || hero.may_jump()))
        .await;
}

async fn crouch(cx: Cx) {
    let since = cx.now();
    let low = cx.during(Hero::duck, Hero::stand_up, cx.each_frame(Hero::brake));
    state(cx, Animation::Crouch, low)
        .unless(cx.until(|hero| !hero.holds_down() || hero.is_airborne()))
        .await;
    if cx.get(Hero::is_grounded) && cx.now() - since > WIND_UP {
        super_jump(cx).await;
    }
}

async fn dash(cx: Cx) {
    // `with` runs once, but the `set` of `during` runs again after a hit.
    let towards = cx.with(Hero::spend_charge);
    let burst = cx.during(|hero| hero.burst(towards), Hero::end_burst, cx.sleep(DASH));
    state(cx, Animation::Dash, burst).await;
}

/// He may still jump for a moment after the ground is gone.
pub async fn coyote_time(cx: Cx) -> Never {
    forever(|| async {
        cx.until(Hero::is_grounded).await;
        cx.with(|hero| hero.has_footing = true);
        cx.until(Hero::is_airborne).await;
        cx.timeout(COYOTE_TIME, cx.until(Hero::is_grounded)).await;
        cx.with(|hero| hero.has_footing = false);
    })
    .await
}

/// He wants to jump from a press until a moment has passed without one, in case he is about to land.
pub async fn jump_buffer(cx: Cx) -> Never {
    forever(|| async {
        first! {
            () = cx.event(Event::Jump) => cx.with(|hero| hero.wants_jump = true),
            () = cx.sleep(JUMP_BUFFER) => cx.with(|hero| hero.wants_jump = false),
        }
    })
    .await
}
