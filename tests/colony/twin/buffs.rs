//! When buffs wear off: what `children` does for the mind.

use std::collections::VecDeque;

use crate::sim::clock::frames;
use crate::sim::colonist::{BUFF, Buff};
use crate::sim::world::Colony;

/// All last equally long, so one queue for the colony keeps them in order.
#[derive(Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize))]
pub struct Buffs(VecDeque<(u32, usize, Buff)>);

impl Buffs {
    pub fn add(&mut self, colony: &mut Colony, id: usize, buff: Buff, now: u32) {
        colony.colonists[id].gain(buff);
        self.0.push_back((now + frames(BUFF), id, buff));
    }

    pub fn expire(&mut self, colony: &mut Colony, now: u32) {
        while let Some((_, id, buff)) = self.0.pop_front_if(|(end, ..)| *end <= now) {
            colony.colonists[id].lose(buff);
        }
    }
}
