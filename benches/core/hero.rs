//! The cost of one frame of a character that is driven by conditions.

use std::hint::black_box;

use behaviors::prelude::*;
use rayon::prelude::*;

use crate::FRAME;
use crate::support::{self, Run, timed};

const HEROES: usize = 1_000;
const FRAMES: usize = 2_000;

#[derive(Clone, Copy, Default)]
pub struct Keys {
    direction: i8,
    jump: bool,
    down: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Pose {
    #[default]
    Idle,
    Run,
    Jump,
    Fall,
    Crouch,
}

#[derive(Clone, Default)]
pub struct Hero {
    keys: Keys,
    pose: Pose,
    x: i32,
    height: i32,
    rise: i32,
    poses_seen: u32,
}

impl Hero {
    /// The host's part of a frame.
    #[inline]
    fn prepare(&mut self, keys: Keys) {
        self.poses_seen = self.poses_seen.wrapping_mul(31).wrapping_add(self.pose as u32);
        self.keys = keys;
        self.x += if self.pose == Pose::Crouch { 0 } else { i32::from(keys.direction) };
        self.height = (self.height + self.rise).max(0);
        self.rise = if self.height > 0 { self.rise - 1 } else { 0 };
    }

    fn take_off(&mut self) {
        (self.pose, self.rise) = (Pose::Jump, 12);
    }
}

pub async fn hero(cx: Cx<(), Hero>) -> Never {
    loop {
        let is_running = cx.get(|hero| hero.keys.direction != 0);
        cx.with(|hero| hero.pose = if is_running { Pose::Run } else { Pose::Idle });
        first! {
            () = cx.until(|hero| hero.keys.jump) => {
                cx.with(Hero::take_off);
                cx.until(|hero| hero.rise <= 0).await;
                cx.with(|hero| hero.pose = Pose::Fall);
                cx.until(|hero| hero.height == 0).await;
            }
            () = cx.until(|hero| hero.keys.down) => {
                cx.with(|hero| hero.pose = Pose::Crouch);
                cx.until(|hero| !hero.keys.down).await;
            }
            () = cx.until(move |hero| (hero.keys.direction != 0) != is_running) => {}
        }
    }
}

/// The same machine with idle and run as a loop of their own inside the race, as a larger hero
/// would have them.
async fn nested_hero(cx: Cx<(), Hero>) -> Never {
    let stand_or_run = move || async move {
        if cx.get(|hero| hero.keys.direction == 0) {
            cx.with(|hero| hero.pose = Pose::Idle);
            cx.until(|hero| hero.keys.direction != 0).await;
        }
        cx.with(|hero| hero.pose = Pose::Run);
        cx.until(|hero| hero.keys.direction == 0).await;
    };
    forever(|| async move {
        first! {
            () = cx.until(|hero| hero.keys.jump) => {
                cx.with(Hero::take_off);
                cx.until(|hero| hero.rise <= 0).await;
                cx.with(|hero| hero.pose = Pose::Fall);
                cx.until(|hero| hero.height == 0).await;
            }
            () = cx.until(|hero| hero.keys.down) => {
                cx.with(|hero| hero.pose = Pose::Crouch);
                cx.until(|hero| !hero.keys.down).await;
            }
            never = forever(stand_or_run) => match never {},
        }
    })
    .await
}

#[inline(never)]
fn enum_hero(hero: &mut Hero) {
    let Keys { direction, jump, down } = hero.keys;
    match hero.pose {
        Pose::Jump if hero.rise <= 0 => hero.pose = Pose::Fall,
        Pose::Jump => {}
        Pose::Fall if hero.height > 0 => {}
        Pose::Crouch if down => {}
        _ if jump => hero.take_off(),
        _ if down => hero.pose = Pose::Crouch,
        _ if direction != 0 => hero.pose = Pose::Run,
        _ => hero.pose = Pose::Idle,
    }
}

/// Each hero's keys, frame by frame. They are drawn beforehand so that dice pad nobody's time.
pub fn script(heroes: usize, frames: usize) -> Vec<Vec<Keys>> {
    let mut random = fastrand::Rng::with_seed(2);
    let mut held = vec![Keys::default(); heroes];
    let mut next_frame = || {
        for keys in &mut held {
            keys.jump = random.u8(..60) == 0;
            if random.u8(..40) == 0 {
                keys.direction = (keys.direction + 1 + random.i8(1..=2)) % 3 - 1;
            }
            keys.down ^= random.u8(..if keys.down { 30 } else { 200 }) == 0;
        }
        held.clone()
    };
    (0..frames).map(|_| next_frame()).collect()
}

fn checksum<'a>(heroes: impl Iterator<Item = &'a Hero>) -> u64 {
    crate::digest(heroes.flat_map(|hero| [hero.x as u64, hero.poses_seen.into()]))
}

pub fn play<M>(
    script: &[Vec<Keys>],
    make: impl Fn() -> M,
    think: impl Fn(&mut M, &mut Hero),
) -> Run {
    let mut heroes: Vec<_> =
        black_box(script[0].iter().map(|_| (Hero::default(), make())).collect());
    timed(|| {
        for frame in script {
            for ((hero, mind), keys) in heroes.iter_mut().zip(frame) {
                hero.prepare(*keys);
                think(mind, hero);
            }
        }
        checksum(heroes.iter().map(|(hero, _)| hero))
    })
}

pub fn with_behaviors(script: &[Vec<Keys>], make: impl Fn() -> Behavior<(), Hero, Never>) -> Run {
    let frame = black_box(FRAME);
    play(script, make, |mind, hero| _ = mind.tick(frame, hero))
}

pub fn compare() {
    let script = script(HEROES, FRAMES);
    support::compare(
        "hero",
        (HEROES * FRAMES, "hero and frame"),
        &[
            ("behaviors", &|| with_behaviors(&script, || Behavior::new(hero))),
            ("behaviors, nested", &|| with_behaviors(&script, || Behavior::new(nested_hero))),
            ("enum", &|| play(&script, || (), |(), hero| enum_hero(hero))),
        ],
    );
}

pub fn compare_inspection() {
    let script = script(HEROES, FRAMES / 10);
    let inspected = || {
        let mut mind = Behavior::new(|cx| hero(cx).named("hero"));
        mind.inspect(256);
        mind
    };
    support::compare(
        "inspection",
        (HEROES * FRAMES / 10, "hero and frame"),
        &[
            ("named", &|| with_behaviors(&script, || Behavior::new(|cx| hero(cx).named("hero")))),
            ("unnamed", &|| with_behaviors(&script, || Behavior::new(hero))),
            ("named and inspected", &|| with_behaviors(&script, inspected)),
        ],
    );
}

pub fn compare_threads() {
    let (heroes, frames) = (50 * HEROES, FRAMES / 20);
    let script = script(heroes, frames);
    let on_threads = |threads: usize| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads");
        let mut heroes: Vec<_> =
            (0..heroes).map(|_| (Hero::default(), SendBehavior::new(hero))).collect();
        pool.install(|| {
            timed(|| {
                for frame in &script {
                    heroes.par_iter_mut().zip(frame).for_each(|((hero, mind), keys)| {
                        hero.prepare(*keys);
                        mind.tick(FRAME, hero);
                    });
                }
                checksum(heroes.iter().map(|(hero, _)| hero))
            })
        })
    };
    support::compare(
        "threads",
        (heroes * frames, "hero and frame"),
        &[("one thread", &|| on_threads(1)), ("two threads", &|| on_threads(2))],
    );
}
