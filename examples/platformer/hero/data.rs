//! The hero's world: plain data, the questions that his behavior asks of it, and its effects.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::input::{Key, Keys};
use crate::physics::{Area, Body, GRAVITY, PIXEL, Point, Side};

pub const HEALTH: u8 = 3;
pub const CHARGES: u8 = 3;
pub const MAGAZINE: u8 = 6;

// Speeds are in hundredths of a pixel a frame.
const RUN_SPEED: i32 = 320;
const ACCELERATION: i32 = 55;
const BRAKING: i32 = 70;
const JUMP_SPEED: i32 = 920;
const SUPER_JUMP_SPEED: i32 = 1320;
const DASH_SPEED: i32 = 1000;
const KNOCK_BACK_SPEED: i32 = 220;

/// Only what happens in an instant is an event. Held keys are in [`Hero::held`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    Jump,
    Dash,
    Fire,
    Reload,
    Restart,
    /// Knocks him towards this side.
    Hit(Side),
    /// Comes when the trail has faded, well after the dash. A dash keeps its own time, so nothing
    /// waits for this.
    DashAnimationEnded,
}

impl Event {
    pub fn hit(&self) -> Option<Side> {
        if let Self::Hit(towards) = self { Some(*towards) } else { None }
    }
}

/// What to draw. The behavior writes it and never reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Animation {
    Idle,
    Run,
    Jump,
    SuperJump,
    Fall,
    Crouch,
    Dash,
    Hurt,
    Dead,
}

impl Animation {
    pub fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Run => "run",
            Self::Jump => "jump",
            Self::SuperJump => "super jump",
            Self::Fall => "fall",
            Self::Crouch => "crouch",
            Self::Dash => "dash",
            Self::Hurt => "hurt",
            Self::Dead => "dead",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hero {
    pub home: Point,
    pub body: Body,
    pub facing: Side,
    pub held: Keys,
    pub health: u8,
    pub charges: u8,
    pub ammo: u8,
    pub has_pistol: bool,
    /// Jump was pressed a moment ago.
    pub wants_jump: bool,
    /// He is on the ground, or left it a moment ago without jumping.
    pub has_footing: bool,

    // The rest is for the host. The behavior never reads it.
    pub animation: Option<Animation>,
    pub is_low: bool,
    pub is_blinking: bool,
    pub is_reloading: bool,
    /// He fired in this frame.
    pub has_fired: bool,
}

impl Hero {
    pub fn at(home: Point) -> Self {
        let body = Body::standing_at(home);
        Self { home, body, health: HEALTH, charges: CHARGES, ammo: MAGAZINE, ..Self::default() }
    }

    pub fn hitbox(&self) -> Area {
        let standing = self.body.area();
        if self.is_low { Area { top: standing.bottom - 18 * PIXEL, ..standing } } else { standing }
    }

    /// Where left and right point. If both are held, he keeps the way he faces.
    fn held_side(&self) -> Option<Side> {
        match (self.held.has(Key::Left), self.held.has(Key::Right)) {
            (true, true) => Some(self.facing),
            (true, false) => Some(Side::Left),
            (false, true) => Some(Side::Right),
            (false, false) => None,
        }
    }
}

/// Conditions.
impl Hero {
    pub fn is_dead(&self) -> bool {
        self.health == 0
    }

    pub fn is_grounded(&self) -> bool {
        self.body.on_ground
    }

    pub fn is_airborne(&self) -> bool {
        !self.body.on_ground
    }

    pub fn has_peaked(&self) -> bool {
        self.body.speed.y > 0 || self.is_grounded()
    }

    pub fn holds_a_side(&self) -> bool {
        self.held_side().is_some()
    }

    pub fn holds_no_side(&self) -> bool {
        self.held_side().is_none()
    }

    pub fn holds_down(&self) -> bool {
        self.held.has(Key::Down)
    }

    pub fn may_jump(&self) -> bool {
        self.wants_jump && (self.is_grounded() || self.has_footing)
    }

    pub fn has_charge(&self) -> bool {
        self.charges > 0
    }

    pub fn is_armed(&self) -> bool {
        self.has_pistol
    }

    pub fn may_reload(&self) -> bool {
        self.is_grounded() && self.ammo < MAGAZINE
    }
}

/// Effects. Those that run on each frame ignore its length, which is fixed.
impl Hero {
    pub fn respawn(&mut self) {
        *self = Self { held: self.held, ..Self::at(self.home) };
    }

    pub fn brake(_: Duration, hero: &mut Self) {
        hero.body.approach(0, BRAKING);
    }

    pub fn steer(_: Duration, hero: &mut Self) {
        let side = hero.held_side();
        hero.facing = side.unwrap_or(hero.facing);
        hero.body.approach(side.map_or(0, Side::sign) * RUN_SPEED, ACCELERATION);
    }

    /// Letting go of jump cuts it short.
    pub fn rise(frame: Duration, hero: &mut Self) {
        Self::steer(frame, hero);
        if !hero.held.has(Key::Jump) {
            hero.body.speed.y = (hero.body.speed.y + GRAVITY).min(0);
        }
    }

    pub fn leap(&mut self) {
        self.take_off(JUMP_SPEED);
    }

    pub fn leap_high(&mut self) {
        self.take_off(SUPER_JUMP_SPEED);
    }

    fn take_off(&mut self, speed: i32) {
        self.body.speed.y = -speed;
        (self.body.on_ground, self.has_footing, self.wants_jump) = (false, false, false);
    }

    pub fn duck(&mut self) {
        self.is_low = true;
    }

    pub fn stand_up(&mut self) {
        self.is_low = false;
    }

    /// Returns the way that the dash goes.
    pub fn spend_charge(&mut self) -> Side {
        self.charges -= 1;
        self.facing = self.held_side().unwrap_or(self.facing);
        self.facing
    }

    pub fn burst(&mut self, towards: Side) {
        self.body.speed = Point { x: towards.sign() * DASH_SPEED, y: 0 };
        self.body.is_weightless = true;
    }

    pub fn end_burst(&mut self) {
        self.body.speed.x = self.body.speed.x.clamp(-RUN_SPEED, RUN_SPEED);
        self.body.is_weightless = false;
    }

    pub fn reel(&mut self, towards: Side) {
        self.body.speed.x = towards.sign() * KNOCK_BACK_SPEED;
        self.is_blinking = true;
    }

    pub fn recover(&mut self) {
        self.body.speed.x = 0;
        self.is_blinking = false;
    }

    pub fn shoot(&mut self) {
        self.has_fired = self.ammo > 0;
        self.ammo = self.ammo.saturating_sub(1);
    }

    pub fn refill(&mut self) {
        self.ammo = MAGAZINE;
    }
}
