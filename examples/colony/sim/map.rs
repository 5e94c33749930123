//! A square of plots, with the market on the middle one and a village on each of the others.

use std::ops::{Add, Mul, Range, Sub};

use super::dice::Dice;

pub const PLOT: f32 = 150.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub fn length(self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    pub fn is_within(self, range: f32, of: Self) -> bool {
        let Self { x, y } = self - of;
        x * x + y * y < range * range
    }

    /// Some point at such a distance from this one.
    pub fn scattered(self, distance: Range<f32>, dice: &mut Dice) -> Self {
        loop {
            let way = Self { x: dice.between(-1.0..1.0), y: dice.between(-1.0..1.0) };
            let length = way.length();
            if (0.01..1.0).contains(&length) {
                return self + way * (dice.between(distance) / length);
            }
        }
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Map {
    /// Odd, so that one plot is in the middle.
    plots_a_side: usize,
}

impl Map {
    /// The smallest one with at least this many villages.
    pub fn with_room_for(villages: usize) -> Self {
        Self { plots_a_side: (villages.isqrt() + 1) | 1 }
    }

    pub fn width(self) -> f32 {
        self.plots_a_side as f32 * PLOT
    }

    pub fn market(self) -> Point {
        Point { x: 0.5, y: 0.5 } * self.width()
    }

    pub fn villages(self) -> usize {
        self.plots_a_side.pow(2) - 1
    }

    /// The middle of a village.
    pub fn workshop(self, village: usize) -> Point {
        let plot = village + usize::from(village >= self.villages() / 2);
        let (column, row) = (plot % self.plots_a_side, plot / self.plots_a_side);
        Point { x: column as f32 + 0.5, y: row as f32 + 0.5 } * PLOT
    }

    pub fn clamp(self, point: Point) -> Point {
        let inside = |it: f32| it.clamp(4.0, self.width() - 4.0);
        Point { x: inside(point.x), y: inside(point.y) }
    }
}
