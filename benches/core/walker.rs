//! The cost of one frame of a character that is driven by conditions.

use std::hint::black_box;

use behaviors::prelude::*;
use rayon::prelude::*;

use crate::FRAME;
use crate::support::{self, Run, timed};

const WALKERS: usize = 1_000;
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
pub struct Walker {
    keys: Keys,
    pose: Pose,
    x: i32,
    height: i32,
    rise: i32,
    poses_seen: u32,
}

impl Walker {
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

pub async fn walker(cx: Cx<(), Walker>) -> Never {
    loop {
        let is_running = cx.get(|walker| walker.keys.direction != 0);
        cx.with(|walker| walker.pose = if is_running { Pose::Run } else { Pose::Idle });
        first! {
            () = cx.until(|walker| walker.keys.jump) => {
                cx.with(Walker::take_off);
                cx.until(|walker| walker.rise <= 0).await;
                cx.with(|walker| walker.pose = Pose::Fall);
                cx.until(|walker| walker.height == 0).await;
            }
            () = cx.until(|walker| walker.keys.down) => {
                cx.with(|walker| walker.pose = Pose::Crouch);
                cx.until(|walker| !walker.keys.down).await;
            }
            () = cx.until(move |walker| (walker.keys.direction != 0) != is_running) => {}
        }
    }
}

/// The same machine with idle and run as a loop of their own inside the race, as a larger walker
/// would have them.
async fn nested_walker(cx: Cx<(), Walker>) -> Never {
    let stand_or_run = move || async move {
        if cx.get(|walker| walker.keys.direction == 0) {
            cx.with(|walker| walker.pose = Pose::Idle);
            cx.until(|walker| walker.keys.direction != 0).await;
        }
        cx.with(|walker| walker.pose = Pose::Run);
        cx.until(|walker| walker.keys.direction == 0).await;
    };
    forever(|| async move {
        first! {
            () = cx.until(|walker| walker.keys.jump) => {
                cx.with(Walker::take_off);
                cx.until(|walker| walker.rise <= 0).await;
                cx.with(|walker| walker.pose = Pose::Fall);
                cx.until(|walker| walker.height == 0).await;
            }
            () = cx.until(|walker| walker.keys.down) => {
                cx.with(|walker| walker.pose = Pose::Crouch);
                cx.until(|walker| !walker.keys.down).await;
            }
            never = forever(stand_or_run) => match never {},
        }
    })
    .await
}

#[inline(never)]
fn enum_walker(walker: &mut Walker) {
    let Keys { direction, jump, down } = walker.keys;
    match walker.pose {
        Pose::Jump if walker.rise <= 0 => walker.pose = Pose::Fall,
        Pose::Jump => {}
        Pose::Fall if walker.height > 0 => {}
        Pose::Crouch if down => {}
        _ if jump => walker.take_off(),
        _ if down => walker.pose = Pose::Crouch,
        _ if direction != 0 => walker.pose = Pose::Run,
        _ => walker.pose = Pose::Idle,
    }
}

/// Each walker's keys, frame by frame. They are drawn beforehand so that dice pad nobody's time.
pub fn script(walkers: usize, frames: usize) -> Vec<Vec<Keys>> {
    let mut random = fastrand::Rng::with_seed(2);
    let mut held = vec![Keys::default(); walkers];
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

fn checksum<'a>(walkers: impl Iterator<Item = &'a Walker>) -> u64 {
    crate::digest(walkers.flat_map(|walker| [walker.x as u64, walker.poses_seen.into()]))
}

pub fn play<M>(
    script: &[Vec<Keys>],
    make: impl Fn() -> M,
    think: impl Fn(&mut M, &mut Walker),
) -> Run {
    let mut walkers: Vec<_> =
        black_box(script[0].iter().map(|_| (Walker::default(), make())).collect());
    timed(|| {
        for frame in script {
            for ((walker, mind), keys) in walkers.iter_mut().zip(frame) {
                walker.prepare(*keys);
                think(mind, walker);
            }
        }
        checksum(walkers.iter().map(|(walker, _)| walker))
    })
}

pub fn with_behaviors(script: &[Vec<Keys>], make: impl Fn() -> Behavior<(), Walker, Never>) -> Run {
    let frame = black_box(FRAME);
    play(script, make, |mind, walker| _ = mind.tick(frame, walker))
}

pub fn compare() {
    let script = script(WALKERS, FRAMES);
    support::compare(
        "walker",
        (WALKERS * FRAMES, "walker and frame"),
        &[
            ("behaviors", &|| with_behaviors(&script, || Behavior::new(walker))),
            ("behaviors, nested", &|| with_behaviors(&script, || Behavior::new(nested_walker))),
            ("enum", &|| play(&script, || (), |(), walker| enum_walker(walker))),
        ],
    );
}

pub fn compare_inspection() {
    let script = script(WALKERS, FRAMES / 10);
    let inspected = || {
        let mut mind = Behavior::new(|cx| walker(cx).named("walker"));
        mind.inspect(256);
        mind
    };
    support::compare(
        "inspection",
        (WALKERS * FRAMES / 10, "walker and frame"),
        &[
            ("named", &|| {
                with_behaviors(&script, || Behavior::new(|cx| walker(cx).named("walker")))
            }),
            ("unnamed", &|| with_behaviors(&script, || Behavior::new(walker))),
            ("named and inspected", &|| with_behaviors(&script, inspected)),
        ],
    );
}

pub fn compare_threads() {
    let (walkers, frames) = (50 * WALKERS, FRAMES / 20);
    let script = script(walkers, frames);
    let on_threads = |threads: usize| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads");
        let mut walkers: Vec<_> =
            (0..walkers).map(|_| (Walker::default(), SendBehavior::new(walker))).collect();
        pool.install(|| {
            timed(|| {
                for frame in &script {
                    walkers.par_iter_mut().zip(frame).for_each(|((walker, mind), keys)| {
                        walker.prepare(*keys);
                        mind.tick(FRAME, walker);
                    });
                }
                checksum(walkers.iter().map(|(walker, _)| walker))
            })
        })
    };
    support::compare(
        "threads",
        (walkers * frames, "walker and frame"),
        &[("one thread", &|| on_threads(1)), ("two threads", &|| on_threads(2))],
    );
}
