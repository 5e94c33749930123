//! Hosts the hero's behavior, one frame at a time.

use behaviors::prelude::*;

use crate::hero::{Event, Hero, hero};
use crate::input::{Input, Key};
use crate::level::{Level, TILE};
use crate::physics::{FRAME, Side};

const PRESSES: [(Key, Event); 5] = [
    (Key::Jump, Event::Jump),
    (Key::Dash, Event::Dash),
    (Key::Fire, Event::Fire),
    (Key::Reload, Event::Reload),
    (Key::Restart, Event::Restart),
];

pub struct Player {
    pub hero: Hero,
    pub behavior: Behavior<Event, Hero, Never>,
}

impl Player {
    pub fn new(level: &Level) -> Self {
        Self::with_behavior(Behavior::new(hero), level)
    }

    pub fn with_behavior(behavior: Behavior<Event, Hero, Never>, level: &Level) -> Self {
        let mut player = Self { hero: Hero::at(level.start()), behavior };
        player.behavior.start(&mut player.hero);
        player
    }

    /// One frame: physics, write the world, feed events, tick. A `hit` knocks him to that side.
    pub fn advance(&mut self, level: &Level, input: Input, hit: Option<Side>) {
        self.move_body(level);
        self.react(input, hit);
    }

    pub fn move_body(&mut self, level: &Level) {
        let hero = &mut self.hero;
        if hero.body.feet.y < level.size().y + 2 * TILE {
            hero.body.step(level);
        } else {
            hero.health = 0;
        }
    }

    pub fn react(&mut self, input: Input, hit: Option<Side>) {
        let Self { hero, behavior } = self;
        // Damage is written before any event is fed, so that death is the first thing he sees.
        let hit = hit.filter(|_| !hero.is_blinking);
        hero.health = hero.health.saturating_sub(hit.is_some().into());
        hero.held = input.held;
        hero.has_fired = false;

        let presses = PRESSES.into_iter().filter(|&(key, _)| input.pressed.has(key));
        for event in hit.map(Event::Hit).into_iter().chain(presses.map(|(_, event)| event)) {
            behavior.feed(&event, hero);
        }
        behavior.tick(FRAME, hero);
    }
}
