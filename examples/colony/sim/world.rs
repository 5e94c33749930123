//! Everything that there is to save: plain data, with no handle and no id of a behavior.

use std::time::Duration;

use behaviors::actor::Tokens;

use super::clock::FRAME;
use super::colonist::{Buff, Colonist, Doing};
use super::dice::Dice;
use super::map::{Map, PLOT, Point};

/// Colonists flee from a boss who is nearer than this.
pub const DANGER: f32 = 55.0;
const VILLAGE_SIZE: usize = 84;
const COLONISTS_A_BENCH: usize = 5;

/// When colonists ask themselves whether something more urgent has come up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub enum Attention {
    EveryFrame,
    /// Every few seconds, and when the boss roars near their village.
    Quiet,
}

#[derive(Clone, Copy)]
pub enum Place {
    Home,
    Workshop,
    Market,
    Safety,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Boss {
    pub position: Point,
    pub goal: Point,
    pub(super) dice: Dice,
}

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Tally {
    pub chairs: u32,
    pub meals: u32,
    pub customers: u32,
    pub flights: u32,
}

/// A step of the quest.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub enum Task {
    MakeChairs,
    FeedEveryone,
    FillTheMarket,
    HoldAFestival,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Colony {
    /// How many have been completed.
    pub frame: u32,
    pub attention: Attention,
    pub map: Map,
    pub colonists: Vec<Colonist>,
    /// For each village.
    pub benches: Vec<Tokens>,
    pub boss: Boss,
    pub tally: Tally,
    pub task: Option<Task>,
    /// The quest's rewards.
    pub treasury: u32,
    /// What the shopkeeper adds to his price during the festival.
    pub markup: u32,
    dice: Dice,
}

impl Colony {
    pub fn new(size: usize, attention: Attention, seed: u64) -> Self {
        let (map, mut dice) = (Map::with_room_for(size.div_ceil(VILLAGE_SIZE)), Dice::new(seed));
        let settle = |id| {
            let village = id * map.villages() / size;
            Colonist::new(village, map.workshop(village), dice.split())
        };
        let benches = (size / map.villages() / COLONISTS_A_BENCH).max(1);
        let lair = Point { x: PLOT, y: PLOT };
        Self {
            frame: 0,
            attention,
            map,
            colonists: (0..size).map(settle).collect(),
            benches: vec![Tokens::new(benches); map.villages()],
            boss: Boss { position: lair, goal: lair, dice: dice.split() },
            tally: Tally::default(),
            task: None,
            treasury: 0,
            markup: 0,
            dice,
        }
    }

    pub fn count(&self, doing: Doing) -> usize {
        self.colonists.iter().filter(|colonist| colonist.doing == doing).count()
    }

    pub fn is_in_danger(&self, id: usize) -> bool {
        self.colonists[id].position(self.frame).is_within(DANGER, self.boss.position)
    }

    pub fn wants_a_meal(&self, id: usize) -> bool {
        self.colonists[id].wants_a_meal(self.frame)
    }

    pub fn has_a_full_load(&self, id: usize) -> bool {
        self.colonists[id].has_a_full_load()
    }

    /// Picks a spot there for a colonist to walk to.
    pub fn spot(&mut self, place: Place, id: usize) -> Point {
        let colonist = &mut self.colonists[id];
        let (around, distance) = match place {
            Place::Home => return colonist.home,
            Place::Workshop => (self.map.workshop(colonist.village), 4.0..20.0),
            Place::Market => (self.map.market(), 16.0..42.0),
            Place::Safety => {
                self.tally.flights += 1;
                let away = colonist.position(self.frame) - self.boss.position;
                (self.boss.position + away * (2.0 * DANGER / away.length().max(1.0)), 0.0..25.0)
            }
        };
        self.map.clamp(around.scattered(distance, &mut colonist.dice))
    }

    pub fn finish_a_meal(&mut self, id: usize) {
        self.colonists[id].eat_a_loaf(self.frame);
        self.tally.meals += 1;
    }

    pub fn finish_crafting(&mut self, id: usize) {
        let chairs = 1 + u32::from(self.colonists[id].buffs[Buff::Vigor as usize]);
        self.colonists[id].chairs += chairs;
        self.tally.chairs += chairs;
    }

    /// How long a customer takes. A larger colony has a quicker shopkeeper.
    pub fn service_time(&self) -> Duration {
        FRAME * (800 / self.colonists.len().max(1)).clamp(1, 50) as u32
    }

    /// What the shopkeeper offers this customer for a chair.
    pub fn name_a_price(&mut self) -> u32 {
        self.tally.customers += 1;
        self.dice.roll(1..5) + self.markup
    }
}

/// The time between a quiet colonist's looks. It varies, lest all look in the same frame.
pub fn glance(id: usize) -> Duration {
    FRAME * (200 + (id % 101) as u32)
}
