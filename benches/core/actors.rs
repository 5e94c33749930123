//! A frame of a stage whose actors all do the best thing, and drop it when another becomes better.

use std::hint::black_box;
use std::time::Duration;

use behaviors::prelude::*;

use crate::FRAME;
use crate::support::{self, Run, timed};

const ACTORS: usize = 2_000;
const FRAMES: u32 = 600;
const WALK: Duration = Duration::from_millis(1_500);
const CRAFT: Duration = Duration::from_millis(2_000);
const MEAL: Duration = Duration::from_millis(1_000);
const DASH: Duration = Duration::from_millis(700);

#[derive(Clone, Copy, PartialEq)]
enum Job {
    Flee,
    Eat,
    Work,
}

#[derive(Clone, Default)]
struct Actor {
    hunger: u32,
    danger: u32,
    stride: f32,
    made: u32,
}

impl Actor {
    fn best(&self) -> Job {
        match self {
            Self { danger: 1.., .. } => Job::Flee,
            Self { hunger: 400.., .. } => Job::Eat,
            _ => Job::Work,
        }
    }
}

type Cx = behaviors::Cx<(), [Actor]>;

async fn run(cx: Cx, me: usize, job: Job) {
    let travel = |time| cx.tween(time, move |actors, stride| actors[me].stride = stride);
    match job {
        Job::Flee => travel(DASH).await,
        Job::Eat => {
            cx.sleep(MEAL).await;
            cx.with(|actors| actors[me].hunger = 0);
        }
        Job::Work => {
            travel(WALK).await;
            cx.sleep(CRAFT).await;
            cx.with(|actors| actors[me].made += 1);
        }
    }
}

fn mind(cx: Cx, me: usize) -> impl IntoFuture {
    forever(move || async move {
        let pick = cx.get(|actors| actors[me].best());
        run(cx, me, pick).unless(cx.until(|actors| actors[me].best() != pick)).await
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Dashing,
    Eating,
    Walking,
    Crafting,
}

/// The same mind by hand. Like the behavior, it carries the rest of a frame into the next phase.
#[derive(Clone)]
struct Machine {
    job: Option<Job>,
    phase: Phase,
    elapsed: u64,
}

impl Machine {
    fn pick(&mut self, actor: &mut Actor) {
        self.job = Some(actor.best());
        self.phase = match actor.best() {
            Job::Flee => Phase::Dashing,
            Job::Eat => Phase::Eating,
            Job::Work => Phase::Walking,
        };
        if self.phase != Phase::Eating {
            actor.stride = 0.0;
        }
    }

    fn length(&self) -> u64 {
        let length = match self.phase {
            Phase::Dashing => DASH,
            Phase::Eating => MEAL,
            Phase::Walking => WALK,
            Phase::Crafting => CRAFT,
        };
        length.as_nanos() as u64
    }

    fn tick(&mut self, frame: u64, actor: &mut Actor) {
        if self.job != Some(actor.best()) {
            self.pick(actor);
            self.elapsed = 0;
        }
        self.elapsed += frame;
        while self.elapsed >= self.length() {
            self.elapsed -= self.length();
            match self.phase {
                Phase::Dashing => {}
                Phase::Eating => actor.hunger = 0,
                Phase::Crafting => actor.made += 1,
                Phase::Walking => {
                    (actor.stride, self.phase) = (1.0, Phase::Crafting);
                    continue;
                }
            }
            self.pick(actor);
        }
        if let Phase::Dashing | Phase::Walking = self.phase {
            actor.stride = (self.elapsed as f64 / self.length() as f64) as f32;
        }
    }
}

/// The game makes everyone hungrier and frightens a few, and then lets the minds `think`.
fn play(mut think: impl FnMut(&mut [Actor])) -> Run {
    let mut random = fastrand::Rng::with_seed(5);
    let hungry = |_| Actor { hunger: random.u32(..400), ..Actor::default() };
    let mut actors: Vec<_> = (0..ACTORS).map(hungry).collect();
    let run = timed(|| {
        for _ in 0..FRAMES {
            for actor in &mut actors {
                (actor.hunger, actor.danger) = (actor.hunger + 1, actor.danger.saturating_sub(1));
            }
            (0..4).for_each(|_| actors[random.usize(..ACTORS)].danger = 60);
            think(&mut actors);
        }
        0
    });
    let state = |it: &Actor| [it.hunger, it.made, it.stride.to_bits()].map(u64::from);
    Run { checksum: crate::digest(actors.iter().flat_map(state)), ..run }
}

fn with_stage() -> Run {
    let mut stage = Stage::<(), [Actor]>::new();
    (0..ACTORS).for_each(|me| _ = stage.spawn(move |cx| mind(cx, me)));
    play(|actors| stage.tick(FRAME, actors))
}

fn with_enum() -> Run {
    let mut machines = vec![Machine { job: None, phase: Phase::Eating, elapsed: 0 }; ACTORS];
    play(|actors| {
        let frame = black_box(FRAME).as_nanos() as u64;
        machines.iter_mut().zip(actors).for_each(|(machine, actor)| machine.tick(frame, actor));
    })
}

pub fn compare() {
    support::compare(
        "actors",
        (ACTORS * FRAMES as usize, "actor and frame"),
        &[("behaviors", &with_stage), ("enum", &with_enum)],
    );
}
