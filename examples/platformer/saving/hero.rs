//! Saving the hero: his world and his behavior, taken at the same instant.

use behaviors::prelude::*;
use behaviors::save::{Error, Options, Snapshot};

use crate::hero::{Event, Hero, hero};
use crate::level::Level;
use crate::player::Player;

/// Raise the version with any edit in `hero/` that adds, removes or reorders a wait or a `with`.
pub const OPTIONS: Options<Hero> = Options::new().version(1);

#[derive(Clone, Debug, PartialEq)]
pub struct SavedHero {
    pub hero: Hero,
    pub behavior: Snapshot<Event, Hero>,
}

impl Player {
    /// Like `new`, for a hero who can be saved.
    pub fn recorded(level: &Level) -> Self {
        Self::with_behavior(Behavior::recorded(OPTIONS, hero), level)
    }

    pub fn save(&mut self) -> Result<SavedHero, Error> {
        Ok(SavedHero { behavior: self.behavior.snapshot(&self.hero)?, hero: self.hero.clone() })
    }

    pub fn restore(saved: &SavedHero) -> Result<Self, Error> {
        let behavior = Behavior::restore(&saved.behavior, &saved.hero, OPTIONS, hero)?;
        Ok(Self { hero: saved.hero.clone(), behavior })
    }
}
