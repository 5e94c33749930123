//! Boxes that fall and bump into tiles. All of it is in integers, so a replay is exact everywhere.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::level::{Level, TILE};

/// The fixed step: 60 frames a second.
pub const FRAME: Duration = Duration::from_nanos(16_666_667);
/// Lengths are in hundredths of a pixel, and y grows downwards.
pub const PIXEL: i32 = 100;
pub const GRAVITY: i32 = 50;
/// Less than a tile a frame, so that nothing falls through a floor.
const MAX_FALL_SPEED: i32 = 1100;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Left,
    #[default]
    Right,
}

impl Side {
    pub fn of(offset: i32) -> Self {
        if offset < 0 { Self::Left } else { Self::Right }
    }

    pub fn sign(self) -> i32 {
        if self == Self::Left { -1 } else { 1 }
    }
}

/// A rectangle, without its right and bottom edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    /// The size is in pixels.
    pub fn above(feet: Point, width: i32, height: i32) -> Self {
        let (half, top) = (width * PIXEL / 2, feet.y - height * PIXEL);
        Self { left: feet.x - half, top, right: feet.x + half, bottom: feet.y }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Body {
    pub feet: Point,
    pub speed: Point,
    pub on_ground: bool,
    pub is_weightless: bool,
}

impl Body {
    pub fn standing_at(feet: Point) -> Self {
        Self { feet, on_ground: true, ..Self::default() }
    }

    pub fn area(&self) -> Area {
        Area::above(self.feet, 18, 32)
    }

    /// Brings the horizontal speed nearer to `target`, by at most `step`.
    pub fn approach(&mut self, target: i32, step: i32) {
        self.speed.x += (target - self.speed.x).clamp(-step, step);
    }

    /// Moves by one frame, an axis at a time.
    pub fn step(&mut self, level: &Level) {
        if !self.is_weightless {
            self.speed.y = (self.speed.y + GRAVITY).min(MAX_FALL_SPEED);
        }
        self.feet.x += self.speed.x;
        let area = self.area();
        if level.blocks(area) {
            self.feet.x -= overshoot(area.left, area.right, self.speed.x);
            self.speed.x = 0;
        }
        self.feet.y += self.speed.y;
        let area = self.area();
        if level.blocks(area) {
            self.feet.y -= overshoot(area.top, area.bottom, self.speed.y);
            self.speed.y = 0;
        }
        let below = Area { top: self.feet.y, bottom: self.feet.y + 1, ..area };
        self.on_ground = self.speed.y >= 0 && level.blocks(below);
    }
}

/// How far the leading edge has gone into the tile that it met.
fn overshoot(low: i32, high: i32, speed: i32) -> i32 {
    if speed > 0 { high.rem_euclid(TILE) } else { -(-low).rem_euclid(TILE) }
}
