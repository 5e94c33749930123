//! A world that can be saved, and a host that plays scripts on it.

use std::time::Duration;

use behaviors::prelude::*;
use behaviors::save::{Error, Options, Snapshot};
use serde::{Deserialize, Serialize};

pub type Cx = behaviors::Cx<char, World>;
pub type Saved = Snapshot<char, World>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct World {
    pub gold: u32,
    pub paused: bool,
    pub log: Vec<String>,
}

impl World {
    pub fn say(&mut self, word: impl ToString) {
        self.log.push(word.to_string());
    }
}

pub fn say(cx: Cx, word: impl ToString) {
    cx.with(|world| world.say(word));
}

pub struct Game<T = ()> {
    pub behavior: Behavior<char, World, T>,
    pub world: World,
}

impl<T> Game<T> {
    /// A recorded behavior that has started.
    pub fn new<F>(make: impl FnOnce(Cx) -> F + 'static) -> Self
    where
        F: IntoFuture<Output = T, IntoFuture: 'static>,
    {
        Self::with_options(Options::new(), make)
    }

    pub fn with_options<F>(options: Options<World>, make: impl FnOnce(Cx) -> F + 'static) -> Self
    where
        F: IntoFuture<Output = T, IntoFuture: 'static>,
    {
        let mut game =
            Self { behavior: Behavior::recorded(options, make), world: World::default() };
        game.play("");
        game
    }

    /// Starts, and then follows `script`: a digit ticks that many milliseconds, `|` toggles the
    /// pause, and anything else is fed. Returns what was said.
    pub fn play(&mut self, script: &str) -> String {
        let Self { behavior, world } = self;
        let mut said = Vec::new();
        behavior.start(world);
        said.append(&mut world.log);
        for item in script.chars() {
            world.paused ^= item == '|';
            match item.to_digit(10) {
                Some(millis) => behavior.tick(Duration::from_millis(millis.into()), world),
                None if item == '|' => behavior.start(world),
                None => behavior.feed(&item, world),
            };
            said.append(&mut world.log);
        }
        said.join(" ")
    }

    pub fn save(&mut self) -> Result<Saved, Error> {
        self.behavior.snapshot(&self.world)
    }

    pub fn bytes(&mut self) -> Vec<u8> {
        self.save().unwrap().to_bytes().unwrap()
    }

    /// Saves this game, and loads the bytes with the code of `make`.
    pub fn load_into<F>(
        &mut self,
        make: impl FnOnce(Cx) -> F + 'static,
    ) -> Result<Game<F::Output>, Error>
    where
        F: IntoFuture<IntoFuture: 'static>,
    {
        let saved = Saved::from_bytes(&self.bytes())?;
        let behavior = Behavior::restore(&saved, &self.world, Options::new(), make)?;
        Ok(Game { behavior, world: self.world.clone() })
    }
}

impl<T> std::fmt::Debug for Game<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Game").field(&self.behavior).field(&self.world).finish()
    }
}
