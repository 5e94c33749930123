//! The colonist as a bonsai-bt tree, with the twin's benches, buffs and shop.
//!
//! Each option is a `While` whose condition aborts it. A memoryless `Select` would forget a running
//! step and clone its branches on every tick. This way a tick visits four nodes, and only a change
//! of option allocates.

use std::time::Duration;

use bonsai_bt::{
    Action, ActionArgs, BT, Behavior, Event, Failure, RUNNING, Select, Sequence, Status, Success,
    UpdateArgs, Wait, While,
};

use crate::sim::cast::Role;
use crate::sim::clock::frames;
use crate::sim::colonist::{Buff, CRAFTING, DRINK, Doing, MEAL, REST};
use crate::sim::game::Game;
use crate::sim::world::{Colony, Place};
use crate::twin::benches::Benches;
use crate::twin::buffs::Buffs;
use crate::twin::shop::{Shop, Ticket};

#[derive(Clone, Copy)]
enum Act {
    /// Runs until something more urgent than this comes up.
    Watch(Doing),
    /// Fails unless there is a reason for this.
    Begin(Doing),
    Walk(Place),
    SitDown,
    FinishMeal,
    GetPrice,
    /// Fails unless he buys a tonic.
    Barter,
    GetBench,
    FinishCrafting,
}

fn tree() -> Behavior<Act> {
    use Act::*;
    // The tree counts time in frames, so that no rounding makes a wait last one more.
    let wait = |time: Duration| Wait(frames(time).into());
    let option = |doing, steps: Vec<_>| {
        While(Box::new(Action(Watch(doing))), [vec![Action(Begin(doing))], steps].concat())
    };
    Select(vec![
        Sequence(vec![Action(Begin(Doing::Fleeing)), Action(Walk(Place::Safety))]),
        option(Doing::Eating, vec![Action(SitDown), wait(MEAL), Action(FinishMeal)]),
        option(
            Doing::Trading,
            vec![Action(Walk(Place::Market)), Action(GetPrice), Action(Barter), wait(DRINK)],
        ),
        option(
            Doing::Working,
            vec![
                Action(Walk(Place::Workshop)),
                Action(GetBench),
                wait(CRAFTING),
                Action(FinishCrafting),
                Action(Walk(Place::Home)),
                wait(REST),
            ],
        ),
    ])
}

#[derive(Clone, Default)]
struct Blackboard {
    arrival: Option<u32>,
    ticket: Option<Ticket>,
    price: Option<u32>,
}

struct Shared {
    benches: Vec<Benches>,
    buffs: Buffs,
    shop: Shop,
}

pub struct Forest {
    pub game: Game,
    trees: Vec<BT<Act, Blackboard>>,
    shared: Shared,
}

impl Forest {
    pub fn new(colony: Colony) -> Self {
        let benches = colony.benches.iter().map(|it| Benches::new(it.count())).collect();
        Self {
            trees: vec![BT::new(tree(), Blackboard::default()); colony.colonists.len()],
            shared: Shared { benches, buffs: Buffs::default(), shop: Shop::default() },
            game: Game::with_roles([Role::Boss, Role::Quest], colony),
        }
    }

    pub fn advance(&mut self) {
        let (colony, shared) = (&mut self.game.colony, &mut self.shared);
        let tick = Event::from(UpdateArgs { dt: 1.0 });
        for (id, tree) in self.trees.iter_mut().enumerate() {
            let mut act = |args: ActionArgs<Event, Act>, board: &mut Blackboard| {
                shared.act(*args.action, colony, id, board).map_or(RUNNING, |it| (it, args.dt))
            };
            tree.tick(&tick, &mut act);
            if tree.is_finished() {
                tree.reset_bt();
                tree.tick(&Event::zero_dt_args(), &mut act);
            }
        }
        let now = colony.frame;
        shared.buffs.expire(colony, now);
        let is_waiting = |id: usize, ticket| self.trees[id].blackboard().ticket == Some(ticket);
        if let Some((id, ticket, price)) = shared.shop.serve(colony, now, is_waiting) {
            let board = self.trees[id].blackboard_mut();
            if board.ticket == Some(ticket) {
                board.price = Some(price);
            }
        }
        self.game.advance();
    }
}

impl Shared {
    /// `None` while the action runs.
    #[inline]
    fn act(
        &mut self,
        act: Act,
        colony: &mut Colony,
        id: usize,
        board: &mut Blackboard,
    ) -> Option<Status> {
        let now = colony.frame;
        match act {
            Act::Watch(doing) => {
                let is_outranked = colony.is_in_danger(id)
                    || doing != Doing::Eating && colony.wants_a_meal(id)
                    || doing == Doing::Working && colony.has_a_full_load(id);
                is_outranked.then(|| self.leave_the_workshop(colony, id))?;
            }
            Act::Begin(doing) => {
                let has_reason = match doing {
                    Doing::Fleeing => colony.is_in_danger(id),
                    Doing::Eating => colony.wants_a_meal(id),
                    Doing::Trading => colony.has_a_full_load(id),
                    _ => true,
                };
                if !has_reason {
                    return Some(Failure);
                }
                (colony.colonists[id].doing, *board) = (doing, Blackboard::default());
            }
            Act::Walk(place) => {
                board.arrival.get_or_insert_with(|| {
                    let goal = colony.spot(place, id);
                    now + frames(colony.colonists[id].set_out(goal, now))
                });
                board.arrival.take_if(|arrival| *arrival <= now)?;
            }
            Act::SitDown => colony.colonists[id].sit_down(now),
            Act::FinishMeal => {
                colony.finish_a_meal(id);
                self.buffs.add(colony, id, Buff::Vigor, now);
            }
            Act::GetPrice => {
                board.ticket.get_or_insert_with(|| self.shop.join(colony, id, now));
                board.price?;
            }
            Act::Barter => {
                if !colony.colonists[id].barter(board.price?) {
                    return Some(Failure);
                }
                self.buffs.add(colony, id, Buff::Haste, now);
            }
            Act::GetBench => {
                let me = &mut colony.colonists[id];
                if me.doing == Doing::Working {
                    let is_free = self.benches[me.village].take(id);
                    me.doing = if is_free { Doing::Crafting } else { Doing::Queueing };
                }
                (me.doing == Doing::Crafting).then_some(())?;
            }
            Act::FinishCrafting => {
                self.leave_the_workshop(colony, id);
                colony.finish_crafting(id);
                colony.colonists[id].doing = Doing::Working;
            }
        }
        Some(Success)
    }

    /// A tree tells no action that it was aborted, so the watch cleans up.
    fn leave_the_workshop(&mut self, colony: &mut Colony, id: usize) {
        let benches = &mut self.benches[colony.colonists[id].village];
        match colony.colonists[id].doing {
            Doing::Queueing => benches.leave_queue(id),
            Doing::Crafting => {
                if let Some(next) = benches.release() {
                    colony.colonists[next].doing = Doing::Crafting;
                }
            }
            _ => {}
        }
    }
}
