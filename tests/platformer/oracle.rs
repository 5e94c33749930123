//! The same hero as a plain enum with frame counters.
//!
//! It shares the data and its effects with the behavior, but none of the conditions or timing.

use crate::hero::{Animation, Hero, MAGAZINE};
use crate::input::{Input, Key};
use crate::level::{Level, TILE};
use crate::physics::{FRAME, Side};

#[derive(Clone, Copy, PartialEq)]
enum State {
    Idle,
    Run,
    Jump,
    SuperJump,
    Fall,
    Crouch { frames: u32 },
    Dash { towards: Side, left: u32 },
    Dead { frames: u32 },
}

#[derive(Clone, Copy, PartialEq)]
enum Weapon {
    Unarmed,
    Pistol,
    Reloading { left: u32 },
}

pub struct Oracle {
    pub hero: Hero,
    state: State,
    weapon: Weapon,
    hurt_left: u32,
    coyote_left: u32,
    buffer_left: u32,
}

impl Oracle {
    pub fn new(hero: Hero) -> Self {
        let (state, weapon) = (State::Idle, Weapon::Unarmed);
        Self { hero, state, weapon, hurt_left: 0, coyote_left: 0, buffer_left: 0 }
    }

    pub fn advance(&mut self, level: &Level, input: Input, hit: Option<Side>) {
        if self.hero.body.feet.y >= level.size().y + 2 * TILE {
            self.hero.health = 0;
        } else {
            self.hero.body.step(level);
        }
        self.react(input, hit);
    }

    pub fn react(&mut self, input: Input, hit: Option<Side>) {
        (self.hero.held, self.hero.has_fired) = (input.held, false);
        let hit = hit.filter(|_| self.hurt_left == 0 && self.hero.health > 0);
        self.hero.health -= u8::from(hit.is_some());
        if self.hero.health == 0 && !matches!(self.state, State::Dead { .. }) {
            self.stop_moving();
            *self = Self { state: State::Dead { frames: 0 }, ..Self::new(self.hero.clone()) };
        }
        self.settle();
        if let (Some(towards), 1..) = (hit, self.hero.health) {
            self.stop_moving();
            self.hero.reel(towards);
            self.hurt_left = 24;
        }
        for key in [Key::Jump, Key::Dash, Key::Fire, Key::Reload, Key::Restart] {
            if input.pressed.has(key) {
                self.press(key);
                self.settle();
            }
        }
        self.count_down();
        self.settle();
        self.buffer_left = self.buffer_left.saturating_sub(1);
        self.coyote_left = self.coyote_left.saturating_sub((!self.hero.body.on_ground).into());
        self.act();
        self.show();
    }

    fn stop_moving(&mut self) {
        if self.hurt_left > 0 {
            self.hero.recover();
        } else if let State::Dash { .. } = self.state {
            self.hero.end_burst();
        }
    }

    fn press(&mut self, key: Key) {
        let hero = &mut self.hero;
        match (key, self.state, self.weapon) {
            (Key::Restart, State::Dead { frames: ..15 }, _) => {}
            (Key::Restart, ..) => {
                *self = Self::new(Hero { held: hero.held, ..Hero::at(hero.home) })
            }
            (_, State::Dead { .. }, _) => {}
            (Key::Jump, ..) => self.buffer_left = 6,
            _ if self.hurt_left > 0 => {}
            (Key::Dash, State::Dash { .. }, _) => {}
            (Key::Dash, ..) if hero.charges > 0 => {
                let towards = hero.spend_charge();
                hero.burst(towards);
                self.state = State::Dash { towards, left: 11 };
            }
            (Key::Fire, _, Weapon::Pistol) => hero.shoot(),
            (Key::Reload, _, Weapon::Pistol) if hero.body.on_ground && hero.ammo < MAGAZINE => {
                self.weapon = Weapon::Reloading { left: 48 };
            }
            _ => {}
        }
    }

    /// Takes transitions until there is none to take.
    fn settle(&mut self) {
        if self.hero.body.on_ground {
            self.coyote_left = 6;
        }
        if self.hurt_left > 0 {
            return;
        }
        if self.weapon == Weapon::Unarmed && self.hero.has_pistol {
            self.weapon = Weapon::Pistol;
        }
        while let Some(next) = self.transition() {
            match next {
                State::Jump => self.hero.leap(),
                State::SuperJump => self.hero.leap_high(),
                _ => {}
            }
            if matches!(next, State::Jump | State::SuperJump) {
                (self.buffer_left, self.coyote_left) = (0, 0);
            }
            self.state = next;
        }
    }

    fn transition(&self) -> Option<State> {
        let Hero { body, held, .. } = &self.hero;
        let (down, sideways) = (held.has(Key::Down), held.has(Key::Left) || held.has(Key::Right));
        let jump = self.buffer_left > 0 && self.coyote_left > 0;
        Some(match self.state {
            State::Idle | State::Run | State::Fall if jump => State::Jump,
            State::Idle | State::Run | State::Crouch { .. } if !body.on_ground => State::Fall,
            State::Idle | State::Run if down => State::Crouch { frames: 0 },
            State::Idle if sideways => State::Run,
            State::Run if !sideways => State::Idle,
            State::Jump | State::SuperJump if body.speed.y > 0 || body.on_ground => State::Fall,
            State::Fall if body.on_ground => State::Idle,
            State::Crouch { frames: 30.. } if !down => State::SuperJump,
            State::Crouch { .. } if !down => State::Idle,
            _ => return None,
        })
    }

    fn count_down(&mut self) {
        if self.hurt_left > 0 {
            self.hurt_left -= 1;
            if self.hurt_left == 0 {
                self.hero.recover();
                if let State::Dash { towards, .. } = self.state {
                    self.hero.burst(towards);
                }
            }
            return;
        }
        match &mut self.state {
            State::Crouch { frames } | State::Dead { frames } => *frames += 1,
            State::Dash { left: 1, .. } => {
                self.hero.end_burst();
                self.state = State::Idle;
            }
            State::Dash { left, .. } => *left -= 1,
            _ => {}
        }
        match &mut self.weapon {
            Weapon::Reloading { left: 1 } => {
                (self.weapon, self.hero.ammo) = (Weapon::Pistol, MAGAZINE)
            }
            Weapon::Reloading { left } => *left -= 1,
            _ => {}
        }
    }

    fn act(&mut self) {
        match self.state {
            _ if self.hurt_left > 0 => {}
            State::Idle | State::Crouch { .. } | State::Dead { .. } => {
                Hero::brake(FRAME, &mut self.hero)
            }
            State::Run | State::SuperJump | State::Fall => Hero::steer(FRAME, &mut self.hero),
            State::Jump => Hero::rise(FRAME, &mut self.hero),
            State::Dash { .. } => {}
        }
    }

    fn show(&mut self) {
        let animation = match self.state {
            _ if self.hurt_left > 0 => Animation::Hurt,
            State::Idle => Animation::Idle,
            State::Run => Animation::Run,
            State::Jump => Animation::Jump,
            State::SuperJump => Animation::SuperJump,
            State::Fall => Animation::Fall,
            State::Crouch { .. } => Animation::Crouch,
            State::Dash { .. } => Animation::Dash,
            State::Dead { .. } => Animation::Dead,
        };
        self.hero.animation = Some(animation);
        self.hero.is_low = animation == Animation::Crouch;
        self.hero.is_reloading =
            self.hurt_left == 0 && matches!(self.weapon, Weapon::Reloading { .. });
    }
}
