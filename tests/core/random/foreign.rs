//! Nested foreign joins do what `all` does, apart from the order within a host call, and a wait may be shared.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use behaviors::prelude::*;
use fastrand::Rng;
use futures::future::LocalBoxFuture;
use futures::stream::FuturesUnordered;
use futures::{FutureExt, StreamExt};

use super::program::{Call, World, independent_program, script};
use super::runner::{self, play_owned};
use crate::support::seeds;

type Part = LocalBoxFuture<'static, ()>;

/// Joins within joins, with freezes, clocks and filters between them.
fn forest(cx: Cx<char, World>, rng: &mut Rng, depth: u32, join: fn(Vec<Part>) -> Part) -> Part {
    if depth == 0 {
        return play_owned(cx, independent_program(rng)).boxed_local();
    }
    let body = join((0..rng.usize(1..6)).map(|_| forest(cx, rng, depth - 1, join)).collect());
    let (flag, event) = (rng.usize(..2), rng.char('a'..='c'));
    let races = move |count| {
        let race = |_| cx.event('a').unless(cx.event('b')).map(drop).boxed_local();
        join((0..count).map(race).collect())
    };
    let count = rng.usize(..4);
    match rng.u8(..11) {
        7 => body.interrupted_by(move || cx.event(event), move |()| races(count)).boxed_local(),
        8 => body.interrupted_by(move || races(count + 1), move |()| cx.event(event)).boxed_local(),
        9 => cx.fast_forward_on(races(count), body).boxed_local(),
        10 => Box::pin(async move {
            let mut body = body;
            while first! { () = &mut body => false, () = cx.event(event) => true } {}
        }),
        0 => cx.pause_while(move |world| world.flags[flag], body).boxed_local(),
        1 => cx
            .time_scale(move |world| if world.flags[flag] { 0.5 } else { 5.0 }, body)
            .boxed_local(),
        2 => cx.fast_forward_on(cx.event(event), body).boxed_local(),
        3 => cx.filter(move |&fed| fed != event, body).boxed_local(),
        4 => body.interrupted_by(move || cx.event(event), move |()| cx.event('a')).boxed_local(),
        _ => body,
    }
}

#[test]
fn foreign_joins_agree_with_all() {
    let ours: fn(Vec<Part>) -> Part = |parts| all(parts).map(drop).boxed_local();
    let foreign: fn(Vec<Part>) -> Part =
        |parts| FuturesUnordered::from_iter(parts).collect().boxed_local();
    for seed in seeds(500) {
        let mut script = script(&mut Rng::with_seed(!seed));
        // Under foreign joins there may be more looks, and within a catch-up an early one shows.
        script.retain(|call| !matches!(call, Call::CatchUp(_)));
        let mut runs = [ours, foreign].map(|join| {
            let depth = 1 + (seed % 3) as u32;
            (
                Behavior::new(move |cx| forest(cx, &mut Rng::with_seed(seed), depth, join)),
                World::default(),
            )
        });
        for (index, &call) in script.iter().enumerate() {
            let [expected, found] = runs.each_mut().map(|(behavior, world)| {
                let status = runner::call(behavior, call, world);
                let mut log: Vec<_> =
                    world.log.drain(..).map(|entry| format!("{entry:?}")).collect();
                log.sort_unstable();
                (status, log)
            });
            assert_eq!(found, expected, "seed {seed}\n{:?}", &script[..=index]);
        }
    }
}

/// Awaits `nap` on up to three clocks, one inside the other. It may begin late, or give up.
fn sharer(cx: Cx<char, World>, rng: &mut Rng, nap: Part) -> Part {
    (0..rng.usize(..4)).fold(nap, |body, _| {
        let (flag, event, time) =
            (rng.usize(..2), rng.char('a'..='c'), Duration::from_nanos(rng.u64(..20)));
        let scale = [0.0, 0.5, 1.0, 3.0][rng.usize(..4)];
        match rng.u8(..7) {
            0 => cx.pause_while(move |world| world.flags[flag], body).boxed_local(),
            1 => cx
                .time_scale(move |it| if it.flags[flag] { 1.0 } else { scale }, body)
                .boxed_local(),
            2 => {
                body.interrupted_by(move || cx.event(event), move |()| cx.sleep(time)).boxed_local()
            }
            3 => cx.fast_forward_on(cx.event(event), body).boxed_local(),
            4 => cx.timeout(time, body).map(drop).boxed_local(),
            5 => body.unless(cx.event(event)).map(drop).boxed_local(),
            _ => cx.sleep(time).then(|()| body).boxed_local(),
        }
    })
}

#[test]
fn a_shared_sleep_may_be_awaited_on_any_clocks() {
    for seed in seeds(4_000) {
        let make = move |cx: Cx<char, World>| {
            let (rng, nap) =
                (&mut Rng::with_seed(seed), cx.sleep(Duration::from_nanos(60)).shared());
            let sharers = Vec::from_iter(
                (0..rng.usize(1..5)).map(|_| sharer(cx, rng, nap.clone().boxed_local())),
            );
            let whole = all(sharers).map(drop);
            match rng.u8(..4) {
                0 => cx.look_every(Duration::from_nanos(7), whole).boxed_local(),
                _ => whole.boxed_local(),
            }
        };
        let (mut behavior, mut world) = (Behavior::new(make), World::default());
        for call in script(&mut Rng::with_seed(!seed)) {
            let status =
                catch_unwind(AssertUnwindSafe(|| runner::call(&mut behavior, call, &mut world)));
            assert!(status.is_ok(), "seed {seed}");
        }
    }
}
