//! Plays without a window, and prints what happened.

use std::io::{self, Write};
use std::time::Duration;

use crate::sim::cast::Role;
use crate::sim::clock::{FRAME, frames};
use crate::sim::colonist::Doing;
use crate::sim::game::Game;
use crate::sim::world::Tally;

const LENGTH: Duration = Duration::from_secs(120);

pub fn run(game: &mut Game, out: &mut impl Write) -> io::Result<()> {
    let first = game.actors[&Role::Colonist(0)];
    game.stage.inspect(first, 0);
    writeln!(out, "{} colonists", game.colony.colonists.len())?;
    for _ in 0..frames(LENGTH) {
        let (task, treasury) = (game.colony.task, game.colony.treasury);
        game.advance();
        if let Some(task) = task.filter(|_| game.colony.treasury > treasury) {
            let (time, reward) = (FRAME * game.colony.frame, game.colony.treasury - treasury);
            writeln!(out, "{:>4} s  {task:?} pays {reward} gold", time.as_secs())?;
        }
    }

    let Tally { chairs, meals, customers, flights } = game.colony.tally;
    writeln!(out, "\n{chairs} chairs, {meals} meals, {customers} customers, {flights} flights")?;
    for doing in Doing::ALL {
        writeln!(out, "{:>7}  {doing:?}", game.colony.count(doing))?;
    }
    game.stage.tree(first).map_or(Ok(()), |tree| writeln!(out, "\nColonist 0:\n{tree:#}"))
}
