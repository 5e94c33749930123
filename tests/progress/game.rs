//! A game that is played by a string of keys, and loaded through JSON.

use behaviors::actor::Tokens;
use behaviors::prelude::*;
use behaviors::save::{Error, Progress, Unclaimed};
use serde::{Deserialize, Serialize};

use crate::support::ms;

pub type Cx = behaviors::Cx<char, World>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct World {
    pub log: Vec<String>,
    pub armor: i32,
    pub state: u32,
    pub is_paused: bool,
    pub bench: Tokens,
}

/// Says `word`, once.
pub async fn pay(cx: Cx, word: &'static str) {
    cx.checkpoint(word, async { cx.with(|world| world.log.push(word.into())) }).await;
}

pub async fn key(cx: Cx, key: char) {
    cx.checkpoint(key.to_string(), cx.event(key)).await;
}

pub fn armored<F: IntoFuture>(cx: Cx, by: i32, body: F) -> impl Future<Output = F::Output> {
    cx.during(move |world| world.armor += by, move |world| world.armor -= by, body)
}

pub struct Game {
    pub behavior: Behavior<char, World>,
    pub world: World,
    pub unclaimed: Vec<Unclaimed>,
}

impl Game {
    pub fn new<F: IntoFuture + 'static>(make: impl FnOnce(Cx) -> F + 'static) -> Self {
        Self::load(&Progress::default(), World::default(), make).unwrap()
    }

    /// The behavior never ends, so that it can always be saved.
    pub fn load<F: IntoFuture + 'static>(
        progress: &Progress,
        mut world: World,
        make: impl FnOnce(Cx) -> F + 'static,
    ) -> Result<Self, Error> {
        let mut behavior = Behavior::resume(progress, |cx| async move {
            make(cx).await;
            never().await;
        });
        let (_, unclaimed) = behavior.try_start(&mut world)?;
        Ok(Self { behavior, world, unclaimed })
    }

    /// A digit ticks that many milliseconds, and anything else is fed. Returns what was said.
    pub fn play(&mut self, keys: &str) -> String {
        for key in keys.chars() {
            match key.to_digit(10) {
                Some(millis) => self.behavior.tick(ms(millis.into()), &mut self.world),
                None => self.behavior.feed(&key, &mut self.world),
            };
        }
        std::mem::take(&mut self.world.log).join(" ")
    }

    pub fn save(&mut self) -> Result<(Progress, World), Error> {
        self.behavior.save_progress(&self.world)
    }

    pub fn json(&mut self) -> String {
        serde_json::to_string(&self.save().unwrap().0).unwrap()
    }

    pub fn load_into<F: IntoFuture + 'static>(
        &mut self,
        make: impl FnOnce(Cx) -> F + 'static,
    ) -> Result<Self, Error> {
        let file = serde_json::to_string(&self.save()?).unwrap();
        let (progress, world) = serde_json::from_str(&file).unwrap();
        Self::load(&progress, world, make)
    }

    pub fn report(&self) -> Vec<(&str, bool)> {
        self.unclaimed.iter().map(|it| (&*it.checkpoint, it.is_dropped)).collect()
    }
}
