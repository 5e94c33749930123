//! A colonist's body and belongings, and the rules that any mind of his plays by.

use std::time::Duration;

use super::clock::{FRAME, frames};
use super::dice::Dice;
use super::map::Point;

pub const MEAL: Duration = Duration::from_secs(2);
pub const CRAFTING: Duration = Duration::from_secs(2);
pub const REST: Duration = Duration::from_secs(2);
pub const DRINK: Duration = Duration::from_millis(400);
pub const BUFF: Duration = Duration::from_secs(30);
const FULL_STOMACH: Duration = Duration::from_secs(25);
const FULL_LOAD: u32 = 6;
const FULL_PACK: u32 = 4;
const BREAD_PRICE: u32 = 2;
const TONIC_PRICE: u32 = 12;
/// For each frame.
const PACE: f32 = 0.6;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub enum Doing {
    #[default]
    Nothing,
    Fleeing,
    Eating,
    Trading,
    Working,
    Queueing,
    Crafting,
}

impl Doing {
    /// All but `Nothing`, which lasts only until the first frame.
    pub const ALL: [Self; 6] =
        [Self::Working, Self::Queueing, Self::Crafting, Self::Trading, Self::Eating, Self::Fleeing];
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub enum Buff {
    /// From a tonic. Each makes him walk faster.
    Haste,
    /// From a meal. Each gets one more chair out of a turn at the bench.
    Vigor,
}

impl Buff {
    pub fn name(self) -> &'static str {
        match self {
            Self::Haste => "Haste",
            Self::Vigor => "Vigor",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Colonist {
    pub doing: Doing,
    pub village: usize,
    pub home: Point,
    pub chairs: u32,
    pub bread: u32,
    pub coins: u32,
    /// How many of each `Buff` he carries.
    pub buffs: [u8; 2],
    hungry_from: u32,
    /// A walk is stored as its end, so nothing has to move him on each frame.
    goal: Point,
    stride: Point,
    arrival: u32,
    pub(super) dice: Dice,
}

impl Colonist {
    pub(super) fn new(village: usize, workshop: Point, mut dice: Dice) -> Self {
        let home = workshop.scattered(34.0..62.0, &mut dice);
        Self {
            doing: Doing::Nothing,
            village,
            home,
            chairs: dice.roll(0..FULL_LOAD),
            bread: dice.roll(0..FULL_PACK),
            coins: dice.roll(0..TONIC_PRICE),
            buffs: [0; 2],
            hungry_from: dice.roll(0..frames(FULL_STOMACH)),
            goal: home,
            stride: Point::default(),
            arrival: 0,
            dice,
        }
    }

    pub fn position(&self, frame: u32) -> Point {
        self.goal - self.stride * self.arrival.saturating_sub(frame) as f32
    }

    pub fn wants_a_meal(&self, frame: u32) -> bool {
        frame >= self.hungry_from && self.bread > 0
    }

    pub fn has_a_full_load(&self) -> bool {
        self.chairs >= FULL_LOAD
    }

    /// Returns how long the walk takes, which is at least a frame.
    pub fn set_out(&mut self, goal: Point, frame: u32) -> Duration {
        let haste = 1.0 + 0.5 * f32::from(self.buffs[Buff::Haste as usize]);
        let fright = if self.doing == Doing::Fleeing { 2.5 } else { 1.0 };
        let way = goal - self.position(frame);
        let steps = (way.length() / (PACE * haste * fright)) as u32 + 1;
        (self.goal, self.stride, self.arrival) = (goal, way * (1.0 / steps as f32), frame + steps);
        FRAME * steps
    }

    pub fn sit_down(&mut self, frame: u32) {
        (self.goal, self.arrival) = (self.position(frame), frame);
    }

    /// Sells his chairs and buys bread. Returns whether there was enough left for a tonic.
    pub fn barter(&mut self, price: u32) -> bool {
        self.coins += price * std::mem::take(&mut self.chairs);
        let loaves = (FULL_PACK - self.bread).min(self.coins / BREAD_PRICE);
        self.bread += loaves;
        self.coins -= loaves * BREAD_PRICE;
        self.coins.checked_sub(TONIC_PRICE).map(|left| self.coins = left).is_some()
    }

    pub fn gain(&mut self, buff: Buff) {
        self.buffs[buff as usize] += 1;
    }

    pub fn lose(&mut self, buff: Buff) {
        self.buffs[buff as usize] -= 1;
    }

    pub(super) fn eat_a_loaf(&mut self, frame: u32) {
        self.bread -= 1;
        self.hungry_from = frame + frames(FULL_STOMACH);
    }
}
