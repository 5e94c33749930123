//! The behavior in the golden files. They were written by this code, so what it does must never change.

use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use behaviors::prelude::*;
use behaviors::save::{Options, repeat_saved};

use crate::game::{Cx, Game, World, say};

pub const OPTIONS: Options<World> = Options::new().version(7).digest(|world| world.gold.into());

/// What was played before the files were written.
pub const BEFORE: &str = "a1bc2h2r|3|$$s1h2|";

pub fn played() -> Game {
    let mut game = Game::with_options(OPTIONS, quest);
    game.play(BEFORE);
    game
}

pub async fn quest(cx: Cx) {
    let _farewell = cx.defer(|world| world.say("farewell"));
    let branches = all((finished_waits(cx), pending_waits(cx), loops(cx), freezes(cx), clocks(cx)));
    branches.unless(cx.event('q')).await;
}

fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

async fn alarm(cx: Cx, millis: u64, name: &str) {
    cx.sleep(ms(millis)).await;
    say(cx, format!("{name}@{}", cx.now().as_micros()));
}

fn state<F: IntoFuture>(cx: Cx, name: &str, body: F) -> impl Future<Output = F::Output> {
    cx.during(move |it| it.say(format!("+{name}")), move |it| it.say(format!("-{name}")), body)
}

/// Every way to end, and every way to learn something.
async fn finished_waits(cx: Cx) {
    let picked = cx.wait(|&key| Some((key, cx.get(|world| world.gold)))).await;
    let elapsed = cx.frame().await;
    first((never(), cx.event('b'))).await;
    cx.event_if('c', |world| !world.paused).await;
    cx.until(|world| !world.paused).await;
    cx.tween(ms(1), |world, _| world.gold += 1).await;
    cx.sleep(ms(1)).await;
    cx.write(|world| world.gold += 10);
    let learnt = (cx.read(|world| world.gold), cx.with(|world| world.gold * 2), cx.now());
    cx.event('?').await;
    say(cx, format!("{picked:?},{elapsed:?},{learnt:?}"));
}

async fn pending_waits(cx: Cx) {
    cx.event('s').await;
    first! {
        _ = cx.each(|key, world| world.gold += u32::from(*key == '$')) => {},
        _ = cx.each_frame(|elapsed, world| world.gold += elapsed.subsec_millis()) => {},
        _ = never() => {},
        () = cx.tween(ms(10), |world, t| world.say(format!("{t:.1}"))) => alarm(cx, 1, "tweened").await,
    }
}

async fn loops(cx: Cx) {
    let count = |limit: u8| {
        move |coins: u8| async move {
            cx.event('$').await;
            if coins + 1 < limit { Continue(coins + 1) } else { Break(coins + 1) }
        }
    };
    let broken = repeat_saved(0, count(2));
    let coins = all((broken, repeat_saved(0, count(3)), repeat(0, count(4))));
    let coins = coins.meanwhile(forever(|| alarm(cx, 7, "beat"))).await;
    say(cx, format!("{coins:?}"));
}

/// At the save, these are frozen under a handler, paused, resumed, and not begun.
async fn freezes(cx: Cx) {
    let hurt = state(cx, "walk", alarm(cx, 10, "walked"))
        .interrupted_by(|| cx.event('h'), |()| state(cx, "hurt", cx.event('r')));
    let paused = cx.pause_while(|world| world.paused, state(cx, "run", alarm(cx, 10, "ran")));
    let resumed = alarm(cx, 12, "resumed").interrupted_by(|| cx.event('c'), |()| cx.sleep(ms(3)));
    let late = cx.pause_while(|world| world.gold < 20, alarm(cx, 1, "late"));
    all((hurt, paused, resumed, late)).await;
}

async fn clocks(cx: Cx) {
    let cutscene = async {
        cx.sleep(ms(100)).await;
        cx.sleep(ms(200)).await;
        cx.filter(|&key| key != 'h', cx.wait(|&key| "h?".contains(key).then_some(()))).await;
        alarm(cx, 5, "skipped").await;
    };
    all((
        cx.time_scale(|_| 1.0 / 3.0, alarm(cx, 5, "slow")),
        cx.time_scale(|_| 2.5, cx.timeout(ms(40), alarm(cx, 35, "fast"))).named("fast"),
        cx.fast_forward_on(cx.event('s'), cutscene),
    ))
    .await;
}
