//! What the twin cannot vouch for: quiet colonists, the quest, and actors who leave.

use crate::sim::cast::Role;
use crate::sim::colonist::Doing;
use crate::sim::game::Game;
use crate::sim::world::{Attention, Colony, Task};

fn played(attention: Attention, frames: u32) -> Game {
    let mut game = Game::new(Colony::new(40, attention, 3));
    (0..frames).for_each(|_| game.advance());
    game
}

#[test]
fn the_quest_pays_each_task_once_and_ends() {
    let (mut game, mut paid) = (played(Attention::Quiet, 0), Vec::new());
    for _ in 0..9_000 {
        let (task, treasury) = (game.colony.task, game.colony.treasury);
        game.advance();
        paid.extend(task.filter(|_| game.colony.treasury != treasury));
    }
    let tasks = [Task::MakeChairs, Task::FeedEveryone, Task::FillTheMarket, Task::HoldAFestival];
    assert_eq!((&paid[..], game.colony.treasury, game.colony.task), (&tasks[..], 1_000, None));
    assert!(!game.stage.contains(game.actors[&Role::Quest]));
}

#[test]
fn a_roar_sends_a_quiet_village_running_before_its_next_glance() {
    let mut game = played(Attention::Quiet, 100);
    let is_fleeing = |game: &Game| game.colony.colonists[39].doing == Doing::Fleeing;
    game.colony.boss.position = game.colony.colonists[39].position(100);
    (0..9).for_each(|_| game.advance());
    assert!(!is_fleeing(&game));
    game.advance();
    assert!(is_fleeing(&game));
}

#[test]
fn clearing_the_stage_leaves_no_state_buff_or_bench_taken() {
    let Game { mut colony, mut stage, .. } = played(Attention::EveryFrame, 600);
    assert!(
        colony.count(Doing::Crafting) > 0 && colony.colonists.iter().any(|it| it.buffs != [0; 2])
    );
    stage.clear(&mut colony);
    assert!(colony.colonists.iter().all(|it| (it.doing, it.buffs) == (Doing::Nothing, [0; 2])));
    assert!(colony.benches.iter().all(|it| (it.free(), it.waiting()) == (it.count(), 0)));
    assert_eq!(colony.task, None);
}
