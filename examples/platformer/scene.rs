//! All that is in the level apart from the hero: the world of the stage.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::level::{Level, TILE};
use crate::physics::{Area, Body, PIXEL, Point, Side};

pub const SIGHT: i32 = 5 * TILE;
const EARSHOT: i32 = 12 * TILE;
const BEAT: i32 = 2 * TILE;
const WALK_SPEED: i32 = 80;
const CHASE_SPEED: i32 = 190;
const DART_SPEED: i32 = 350;

/// The one event of the stage.
#[derive(Clone, Copy, Debug)]
pub struct Alarm {
    pub from: Point,
}

/// What to draw, and what a guard carries on with after a load.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mood {
    Patrol,
    Notice,
    Alarm,
    Chase,
    GiveUp,
    Return,
}

impl Mood {
    pub fn name(self) -> &'static str {
        match self {
            Self::Patrol => "patrol",
            Self::Notice => "notice",
            Self::Alarm => "raise alarm",
            Self::Chase => "chase",
            Self::GiveUp => "give up",
            Self::Return => "return",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Guard {
    pub feet: Point,
    pub facing: Side,
    pub post: i32,
    /// At zero he is gone, though he keeps his place in the list.
    pub health: u8,
    pub mood: Option<Mood>,
}

impl Guard {
    pub fn area(&self) -> Area {
        Area::above(self.feet, 20, 30)
    }

    pub fn post(&self) -> i32 {
        self.post
    }

    /// The end that he faces.
    pub fn end_of_beat(&self) -> i32 {
        self.post + self.facing.sign() * BEAT
    }

    pub fn turn(&mut self) {
        self.facing = Side::of(-self.facing.sign());
    }

    /// He has strayed from his beat, or was saved on his way back.
    pub fn must_return(&self) -> bool {
        (self.feet.x - self.post).abs() > BEAT || self.mood == Some(Mood::Return)
    }

    pub fn hears(&self, alarm: &Alarm) -> bool {
        (alarm.from.x - self.feet.x).abs() + (alarm.from.y - self.feet.y).abs() <= EARSHOT
    }
}

/// A bullet or a dart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shot {
    pub at: Point,
    pub speed: i32,
}

impl Shot {
    pub fn area(&self) -> Area {
        Area::above(self.at, 10, 3)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scene {
    #[serde(skip)]
    pub level: Level,
    /// The time since the last restart.
    pub age: Duration,
    /// Where the hero's feet are, while he lives.
    pub intruder: Option<Point>,
    pub guards: Vec<Guard>,
    /// How many guards are raising the alarm.
    pub sirens: u8,
    pub turrets: Vec<Point>,
    pub spikes: Vec<Point>,
    pub gems: Vec<Point>,
    pub pistol: Option<Point>,
    pub bullets: Vec<Shot>,
    pub darts: Vec<Shot>,
}

impl Scene {
    pub fn new(level: Level) -> Self {
        let guard =
            |feet: Point| Guard { feet, facing: Side::Left, post: feet.x, health: 2, mood: None };
        Self {
            level,
            age: Duration::ZERO,
            intruder: None,
            guards: level.find(b'G').map(guard).collect(),
            sirens: 0,
            turrets: level.find(b'T').collect(),
            spikes: level.find(b'^').collect(),
            gems: level.find(b'*').collect(),
            pistol: level.find(b'P').next(),
            bullets: Vec::new(),
            darts: Vec::new(),
        }
    }

    /// A guard sees ahead of him, on his own floor, and not through rock.
    pub fn is_seen_by(&self, index: usize) -> bool {
        let Guard { feet, facing, .. } = self.guards[index];
        self.intruder.is_some_and(|hero| {
            let (left, right, eyes) = (feet.x.min(hero.x), feet.x.max(hero.x), feet.y - 20 * PIXEL);
            (0..=SIGHT).contains(&((hero.x - feet.x) * facing.sign()))
                && (hero.y - feet.y).abs() < 2 * TILE
                && !self.level.blocks(Area { left, top: eyes, right, bottom: eyes + 1 })
        })
    }

    pub fn is_caught_by(&self, index: usize) -> bool {
        let area = self.guards[index].area();
        self.intruder.is_some_and(|hero| Body::standing_at(hero).area().overlaps(area))
    }

    pub fn can_walk(&self, index: usize, goal: i32) -> bool {
        self.next_step(index, goal, WALK_SPEED).is_some()
    }

    pub fn walk(&mut self, index: usize, goal: i32) {
        self.step(index, goal, WALK_SPEED);
    }

    pub fn chase(&mut self, index: usize) {
        if let Some(hero) = self.intruder {
            self.step(index, hero.x, CHASE_SPEED);
        }
    }

    /// Darts fly over a crouching hero.
    pub fn fire_turret(&mut self, index: usize) {
        let Point { x, y } = self.turrets[index];
        self.darts.push(Shot { at: Point { x: x + TILE, y: y - 20 * PIXEL }, speed: DART_SPEED });
    }

    fn step(&mut self, index: usize, goal: i32, speed: i32) {
        let next = self.next_step(index, goal, speed);
        let guard = &mut self.guards[index];
        if goal != guard.feet.x {
            guard.facing = Side::of(goal - guard.feet.x);
        }
        guard.feet = next.unwrap_or(guard.feet);
    }

    /// `None` at the goal, at a wall and at a ledge.
    fn next_step(&self, index: usize, goal: i32, speed: i32) -> Option<Point> {
        let feet = self.guards[index].feet;
        let next = Point { x: feet.x + (goal - feet.x).clamp(-speed, speed), ..feet };
        let toes = Point { x: next.x + (goal - feet.x).signum() * 8 * PIXEL, y: next.y + PIXEL };
        let has_floor = self.level.blocks(Area::above(toes, 1, 1));
        (next != feet && has_floor && !self.level.blocks(Area::above(next, 20, 30))).then_some(next)
    }
}
