//! Guards and turrets. They run on one stage, and their world is the scene.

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
    let (me, stage) = (Me { cx, index }, &stage);
    forever(move || async move {
        first! {
            () = me.sees_hero() => {
                me.state(Mood::Notice, cx.sleep(DOUBLE_TAKE)).await;
                if cx.get(|scene| scene.is_seen_by(index)) {
                    raise_alarm(me, stage).await;
                    hunt(me).await;
                }
            }
            () = me.hears_alarm() => hunt(me).await,
            never = on_duty(me) => match never {},
        }
    })
    .await
}

async fn on_duty(me: Me) -> Never {
    if me.cx.get(|scene| scene.guards[me.index].has_strayed()) {
        me.state(Mood::Return, me.walk_to(Guard::post)).await;
    }
    let there_and_back = forever(move || async move {
        me.walk_to(Guard::left_of_beat).await;
        me.cx.sleep(PAUSE).await;
        me.walk_to(Guard::right_of_beat).await;
        me.cx.sleep(PAUSE).await;
    });
    me.state(Mood::Patrol, there_and_back).await
}

/// The others hear him only if he gets to the end of his shout.
async fn raise_alarm(me: Me, stage: &StageHandle<Alarm, Scene>) {
    let cx = me.cx;
    let shout = cx.during(|scene| scene.sirens += 1, |scene| scene.sirens -= 1, cx.sleep(SHOUT));
    me.state(Mood::Alarm, shout).await;
    stage.post(Alarm { from: cx.get(|scene| scene.guards[me.index].feet) });
}

async fn hunt(me: Me) {
    let Me { cx, index } = me;
    // He stops for a moment after a catch, which gives the hero a chance.
    let chase = cx.each_frame(move |_, scene| scene.chase(index)).interrupted_by(
        move || cx.until(move |scene| scene.is_caught_by(index)),
        move |()| cx.sleep(PAUSE),
    );
    me.state(Mood::Chase, chase).unless(trail_goes_cold(me)).await;
    me.state(Mood::GiveUp, cx.sleep(SHRUG)).await;
}

async fn trail_goes_cold(me: Me) {
    loop {
        me.cx.until(|scene| !scene.is_seen_by(me.index)).await;
        if me.cx.timeout(PATIENCE, me.sees_hero()).await.is_none() {
            return;
        }
    }
}

pub fn turret(cx: Cx, index: usize) -> impl IntoFuture {
    forever(move || async move {
        cx.sleep(TURRET_PERIOD).await;
        cx.with(|scene| scene.fire_turret(index));
    })
}

impl Me {
    fn sees_hero(self) -> impl Future<Output = ()> {
        self.cx.until(move |scene| scene.is_seen_by(self.index))
    }

    fn hears_alarm(self) -> impl Future<Output = ()> {
        let Self { cx, index } = self;
        cx.wait(move |alarm| cx.get(|scene| scene.guards[index].hears(alarm)).then_some(()))
    }

    /// Ends when he is there, or can go no further.
    fn walk_to(self, goal: fn(&Guard) -> i32) -> impl Future {
        let Self { cx, index } = self;
        cx.each_frame(move |_, scene| scene.walk(index, goal(&scene.guards[index])))
            .unless(cx.until(move |scene| !scene.can_walk(index, goal(&scene.guards[index]))))
    }

    /// Shows a mood for as long as `body` runs, and gives the state its name.
    fn state<F: IntoFuture>(self, mood: Mood, body: F) -> impl Future<Output = F::Output> {
        let show = move |mood| move |scene: &mut Scene| scene.guards[self.index].mood = mood;
        self.cx.during(show(Some(mood)), show(None), body).named(mood.name())
    }
}
