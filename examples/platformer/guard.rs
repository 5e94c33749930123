//! Guards and turrets. They run on one stage, and their world is the scene.
//!
//! A stage has no snapshot. So each of these begins from what the scene says, and a load starts
//! them afresh.

use std::time::Duration;

use behaviors::prelude::*;

use crate::scene::{Alarm, Guard, Mood, Scene};

type Cx = behaviors::Cx<Alarm, Scene>;

const PAUSE: Duration = Duration::from_millis(700);
const DOUBLE_TAKE: Duration = Duration::from_millis(400);
const SHOUT: Duration = Duration::from_millis(600);
const PATIENCE: Duration = Duration::from_millis(1500);
const SHRUG: Duration = Duration::from_millis(900);
const TURRET_PERIOD: Duration = Duration::from_millis(1600);

/// One guard's view of the stage.
#[derive(Clone, Copy)]
struct Me {
    cx: Cx,
    index: usize,
}

pub async fn guard(cx: Cx, index: usize, stage: StageHandle<Alarm, Scene>) -> Never {
    let me = Me { cx, index };
    carry_on(me, &stage).await;
    forever(|| async {
        first! {
            () = me.sees_hero() => notice(me, &stage).await,
            () = me.hears_alarm() => hunt(me).await,
            _ = on_duty(me) => {}
        }
    })
    .await
}

/// Takes up the mood that he was saved in, from its beginning.
async fn carry_on(me: Me, stage: &StageHandle<Alarm, Scene>) {
    match me.cx.get(|scene| scene.guards[me.index].mood) {
        Some(Mood::Notice) => notice(me, stage).await,
        Some(Mood::Alarm) => raise_alarm(me, stage).await,
        Some(Mood::Chase) => hunt(me).await,
        Some(Mood::GiveUp) => give_up(me).await,
        Some(Mood::Patrol | Mood::Return) | None => {}
    }
}

async fn on_duty(me: Me) -> Never {
    if me.cx.get(|scene| scene.guards[me.index].must_return()) {
        me.state(Mood::Return, me.walk_to(Guard::post)).await;
    }
    let there_and_back = forever(|| async {
        me.walk_to(Guard::end_of_beat).await;
        me.cx.sleep(PAUSE).await;
        me.cx.with(|scene| scene.guards[me.index].turn());
    });
    me.state(Mood::Patrol, there_and_back).await
}

async fn notice(me: Me, stage: &StageHandle<Alarm, Scene>) {
    me.state(Mood::Notice, me.cx.sleep(DOUBLE_TAKE)).await;
    if me.cx.get(|scene| scene.is_seen_by(me.index)) {
        raise_alarm(me, stage).await;
    }
}

/// The others hear him only if he gets to the end of his shout.
async fn raise_alarm(me: Me, stage: &StageHandle<Alarm, Scene>) {
    let cx = me.cx;
    let shout = cx.during(|scene| scene.sirens += 1, |scene| scene.sirens -= 1, cx.sleep(SHOUT));
    me.state(Mood::Alarm, shout).await;
    stage.post(Alarm { from: cx.get(|scene| scene.guards[me.index].feet) });
    hunt(me).await;
}

async fn hunt(me: Me) {
    let Me { cx, index } = me;
    // He stops for a moment after a catch, which gives the hero a chance.
    let chase = cx
        .each_frame(|_, scene| scene.chase(index))
        .interrupted_by(|| cx.until(|scene| scene.is_caught_by(index)), |()| cx.sleep(PAUSE));
    me.state(Mood::Chase, chase).unless(trail_goes_cold(me)).await;
    give_up(me).await;
}

async fn give_up(me: Me) {
    me.state(Mood::GiveUp, me.cx.sleep(SHRUG)).await;
}

async fn trail_goes_cold(me: Me) {
    loop {
        me.cx.until(|scene| !scene.is_seen_by(me.index)).await;
        if me.cx.timeout(PATIENCE, me.sees_hero()).await.is_none() {
            return;
        }
    }
}

pub async fn turret(cx: Cx, index: usize) -> Never {
    let since_last_dart = cx.get(|scene| scene.age).as_nanos() % TURRET_PERIOD.as_nanos();
    cx.sleep(TURRET_PERIOD - Duration::from_nanos_u128(since_last_dart)).await;
    forever(|| async {
        cx.with(|scene| scene.fire_turret(index));
        cx.sleep(TURRET_PERIOD).await;
    })
    .await
}

impl Me {
    async fn sees_hero(self) {
        self.cx.until(|scene| scene.is_seen_by(self.index)).await;
    }

    async fn hears_alarm(self) {
        let Self { cx, index } = self;
        cx.wait(|alarm| cx.get(|scene| scene.guards[index].hears(alarm)).then_some(())).await;
    }

    /// Ends when he is there, or can go no further.
    async fn walk_to(self, goal: fn(&Guard) -> i32) {
        let Self { cx, index } = self;
        cx.each_frame(|_, scene| scene.walk(index, goal(&scene.guards[index])))
            .unless(cx.until(|scene| !scene.can_walk(index, goal(&scene.guards[index]))))
            .await;
    }

    /// Shows a mood for as long as `body` runs, and gives the state its name.
    async fn state<F: IntoFuture>(self, mood: Mood, body: F) -> F::Output {
        let show = |mood| move |scene: &mut Scene| scene.guards[self.index].mood = mood;
        self.cx.during(show(Some(mood)), show(None), body).named(mood.name()).await
    }
}
