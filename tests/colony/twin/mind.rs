//! `examples/colony/sim/mind.rs` as a state enum. It looks at its conditions on every frame.

use super::benches::Benches;
use super::buffs::Buffs;
use super::shop::{Shop, Ticket};
use crate::sim::clock::frames;
use crate::sim::colonist::{Buff, CRAFTING, DRINK, Doing, MEAL, REST};
use crate::sim::world::{Colony, Place};

const NEVER: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize))]
enum State {
    New,
    Fleeing,
    Eating,
    ToMarket,
    AtCounter(Ticket),
    Drinking,
    ToWorkshop,
    Queueing,
    Crafting,
    ToHome,
    Resting,
}

#[derive(Clone, Copy)]
#[cfg_attr(feature = "save", derive(serde::Serialize))]
struct Mind {
    state: State,
    /// The frame in which the state ends.
    until: u32,
}

#[cfg_attr(feature = "save", derive(serde::Serialize))]
pub struct Minds {
    minds: Vec<Mind>,
    pub benches: Vec<Benches>,
    buffs: Buffs,
    shop: Shop,
    due: Vec<usize>,
    now: u32,
}

impl Minds {
    pub fn new(colony: &Colony) -> Self {
        Self {
            minds: vec![Mind { state: State::New, until: NEVER }; colony.colonists.len()],
            benches: colony.benches.iter().map(|it| Benches::new(it.count())).collect(),
            buffs: Buffs::default(),
            shop: Shop::default(),
            due: Vec::new(),
            now: colony.frame,
        }
    }

    /// Everyone reacts before anyone's time is up, so that nobody hands a bench to one who has fled.
    pub fn advance(&mut self, colony: &mut Colony) {
        let mut due = std::mem::take(&mut self.due);
        for id in 0..self.minds.len() {
            self.react(colony, id);
            if self.minds[id].until <= self.now + 1 {
                due.push(id);
            }
        }
        self.now += 1;
        for id in due.drain(..) {
            self.finish(colony, id);
            self.react(colony, id);
        }
        self.due = due;
        self.buffs.expire(colony, self.now);
        let is_waiting = |id: usize, ticket| self.minds[id].state == State::AtCounter(ticket);
        if let Some((id, ticket, price)) = self.shop.serve(colony, self.now, is_waiting)
            && is_waiting(id, ticket)
        {
            if colony.colonists[id].barter(price) {
                self.buffs.add(colony, id, Buff::Haste, self.now);
                self.enter(colony, id, State::Drinking);
            } else {
                self.choose(colony, id);
            }
            self.react(colony, id);
        }
    }

    /// Drops what he is doing if something more urgent has come up.
    #[inline(always)]
    fn react(&mut self, colony: &mut Colony, id: usize) {
        let state = self.minds[id].state;
        let is_outranked = match state {
            State::New => true,
            State::Fleeing => false,
            State::Eating => colony.is_in_danger(id),
            State::ToMarket | State::AtCounter(_) | State::Drinking => {
                colony.is_in_danger(id) || colony.wants_a_meal(id)
            }
            _ => colony.is_in_danger(id) || colony.wants_a_meal(id) || colony.has_a_full_load(id),
        };
        if is_outranked {
            match state {
                State::Queueing => self.benches[colony.colonists[id].village].leave_queue(id),
                State::Crafting => self.release_bench(colony, id),
                _ => {}
            }
            self.choose(colony, id);
        }
    }

    fn choose(&mut self, colony: &mut Colony, id: usize) {
        let state = if colony.is_in_danger(id) {
            State::Fleeing
        } else if colony.wants_a_meal(id) {
            State::Eating
        } else if colony.has_a_full_load(id) {
            State::ToMarket
        } else {
            State::ToWorkshop
        };
        self.enter(colony, id, state);
    }

    /// The state's time is up.
    fn finish(&mut self, colony: &mut Colony, id: usize) {
        match self.minds[id].state {
            State::Fleeing | State::Drinking | State::Resting => self.choose(colony, id),
            State::Eating => {
                colony.finish_a_meal(id);
                self.buffs.add(colony, id, Buff::Vigor, self.now);
                self.choose(colony, id);
            }
            State::ToMarket => {
                let ticket = self.shop.join(colony, id, self.now);
                self.enter(colony, id, State::AtCounter(ticket));
            }
            State::ToWorkshop => match self.benches[colony.colonists[id].village].take(id) {
                true => self.enter(colony, id, State::Crafting),
                false => self.enter(colony, id, State::Queueing),
            },
            State::Crafting => {
                self.release_bench(colony, id);
                colony.finish_crafting(id);
                self.enter(colony, id, State::ToHome);
            }
            State::ToHome => self.enter(colony, id, State::Resting),
            State::New | State::AtCounter(_) | State::Queueing => unreachable!("has no deadline"),
        }
    }

    fn enter(&mut self, colony: &mut Colony, id: usize, state: State) {
        colony.colonists[id].doing = match state {
            State::New => Doing::Nothing,
            State::Fleeing => Doing::Fleeing,
            State::Eating => Doing::Eating,
            State::ToMarket | State::AtCounter(_) | State::Drinking => Doing::Trading,
            State::ToWorkshop | State::ToHome | State::Resting => Doing::Working,
            State::Queueing => Doing::Queueing,
            State::Crafting => Doing::Crafting,
        };
        let mut walk = |place| {
            let goal = colony.spot(place, id);
            Some(colony.colonists[id].set_out(goal, self.now))
        };
        let length = match state {
            State::Fleeing => walk(Place::Safety),
            State::ToMarket => walk(Place::Market),
            State::ToWorkshop => walk(Place::Workshop),
            State::ToHome => walk(Place::Home),
            State::Eating => {
                colony.colonists[id].sit_down(self.now);
                Some(MEAL)
            }
            State::Drinking => Some(DRINK),
            State::Crafting => Some(CRAFTING),
            State::Resting => Some(REST),
            State::New | State::AtCounter(_) | State::Queueing => None,
        };
        self.minds[id] = Mind { state, until: length.map_or(NEVER, |it| self.now + frames(it)) };
    }

    fn release_bench(&mut self, colony: &mut Colony, id: usize) {
        if let Some(next) = self.benches[colony.colonists[id].village].release() {
            self.enter(colony, next, State::Crafting);
        }
    }
}
