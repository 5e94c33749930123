//! A hero on a ledge, and a keyboard to drive him with.

use crate::hero::{Animation, Event, Hero};
use crate::input::{Input, Key, Keys};
use crate::level::Level;
use crate::physics::Side;
use crate::player::Player;

pub const LEDGE: Level = Level(&[
    "                                        ",
    "                  H                     ",
    "####################                    ",
    "                                        ",
    "                                        ",
    "                                        ",
    "                                        ",
    "                                        ",
    "                                        ",
    "                                        ",
    "                                        ",
    "########################################",
]);

pub struct Rig {
    pub player: Player,
    input: Input,
}

impl Rig {
    pub fn new() -> Self {
        let mut player = Player::new(&LEDGE);
        player.behavior.inspect(4096);
        player.behavior.start(&mut player.hero);
        Self { player, input: Input::default() }
    }

    /// With the pistol, and one shot fired.
    pub fn armed() -> Self {
        let mut rig = Self::new();
        rig.player.hero.has_pistol = true;
        rig.frame(&[Key::Fire]);
        rig.frame(&[]);
        rig
    }

    pub fn hero(&self) -> &Hero {
        &self.player.hero
    }

    pub fn animation(&self) -> Animation {
        self.hero().animation.expect("some animation always plays")
    }

    pub fn frame_with(&mut self, keys: &[Key], hit: Option<Side>) -> Animation {
        self.input = self.input.then(Keys::of(keys));
        self.player.advance(&LEDGE, self.input, hit);
        self.animation()
    }

    pub fn frame(&mut self, keys: &[Key]) -> Animation {
        self.frame_with(keys, None)
    }

    pub fn hold(&mut self, frames: usize, keys: &[Key]) -> Animation {
        for _ in 0..frames {
            self.frame(keys);
        }
        self.animation()
    }

    /// Holds the keys until the animation changes, and returns the new one.
    pub fn finish(&mut self, keys: &[Key]) -> Animation {
        let old = self.animation();
        (0..600).map(|_| self.frame(keys)).find(|&new| new != old).expect("the state never ended")
    }

    pub fn feed(&mut self, event: Event) {
        self.player.behavior.feed(&event, &mut self.player.hero);
    }

    /// Lets time pass with no physics, for limits that fall between two frames.
    pub fn wait_nanos(&mut self, nanos: u64) -> Animation {
        self.player.behavior.tick(std::time::Duration::from_nanos(nanos), &mut self.player.hero);
        self.animation()
    }

    pub fn states(&self) -> String {
        self.player.behavior.tree().unwrap().states().join(", ")
    }

    /// Every change of a named state from now on, also those that last for no time.
    pub fn changes_during(&mut self, play: impl FnOnce(&mut Self)) -> Vec<String> {
        let before = self.player.behavior.trace().unwrap().entries().len();
        play(self);
        let trace = self.player.behavior.trace().unwrap();
        trace.entries().skip(before).map(|it| format!("{:?} {}", it.change, it.name)).collect()
    }
}
