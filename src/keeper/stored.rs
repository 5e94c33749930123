//! A tree of checkpoints as a flat list, which no depth can make a reader recurse on. These types are
//! part of the stored format of progress.

use serde::{Deserialize, Serialize};

use super::text::Text;
use super::tree::{Problem, Round, ScopeId, Slot, Tree};
use crate::state::{Name, Nanos};

const MAX_STEPS: usize = 100_000;
const MAX_DEPTH: usize = 128;

/// Those inside an open step follow it, one deeper. Those of one name are in their order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Step {
    name: Name,
    depth: u8,
    /// Which of the rounds inside the step around it, counted from 1. Outside a round it is 0.
    round: u32,
    state: State,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum State {
    Open,
    Done(Text),
    SleptNanos(Nanos),
}

fn check_limits(count: usize, depth: usize) -> Result<(), String> {
    if count >= MAX_STEPS {
        Err(format!(
            "there are more than {MAX_STEPS} checkpoints: write the loop around it with `forever`, which forgets finished rounds"
        ))
    } else if depth >= MAX_DEPTH {
        Err(format!("checkpoints are nested more than {MAX_DEPTH} deep"))
    } else {
        Ok(())
    }
}

/// Whether these could have been written.
pub(crate) fn check_steps(steps: &[Step]) -> Result<(), Problem> {
    // For each depth that a step may have now, the latest round.
    let mut rounds = vec![0];
    for (count, step) in steps.iter().enumerate() {
        let problem = |reason| Problem { checkpoint: step.name.to_string(), reason };
        let depth = usize::from(step.depth);
        check_limits(count, depth).map_err(problem)?;
        rounds.truncate(depth + 1);
        match rounds.get_mut(depth) {
            Some(round) if *round <= step.round => *round = step.round,
            Some(_) => return Err(problem("its round is out of order".into())),
            None => return Err(problem("it is inside no open checkpoint".into())),
        }
        rounds.extend((step.state == State::Open).then_some(0));
    }
    Ok(())
}

impl Tree {
    pub(super) fn to_steps(&self) -> Result<Vec<Step>, Problem> {
        let mut steps = Vec::new();
        if !self.is_empty() {
            self.write(self.root, 0, &mut steps)?;
        }
        Ok(steps)
    }

    fn write(&self, id: ScopeId, depth: u8, steps: &mut Vec<Step>) -> Result<(), Problem> {
        for (round, home) in (0..).zip(self.with_rounds(id)) {
            for (name, _, slot, _) in home.slots() {
                let problem = |reason| Problem { checkpoint: name.to_string(), reason };
                check_limits(steps.len(), depth.into()).map_err(problem)?;
                let state = match slot {
                    Slot::Open(_) => State::Open,
                    Slot::Done(value) => State::Done(value.clone()),
                    Slot::Slept(time) => State::SleptNanos(*time),
                    Slot::Unstorable(reason) => {
                        return Err(problem(format!("its value cannot be stored: {reason}")));
                    }
                };
                steps.push(Step { name: name.clone(), depth, round, state });
                if let Slot::Open(inner) = *slot {
                    self.write(inner, depth + 1, steps).map_err(|inner| inner.inside(name))?;
                }
            }
        }
        Ok(())
    }

    /// `steps` have passed [`check_steps`].
    pub(super) fn of(steps: &[Step]) -> Self {
        let mut tree = Self::new();
        if steps.is_empty() {
            return tree;
        }
        // For each depth: the checkpoint, its latest round, and where that round's steps go.
        let mut around = vec![(tree.root, 0, tree.root)];
        for step in steps {
            around.truncate(usize::from(step.depth) + 1);
            let (owner, round, home) = around.last_mut().expect("the root stays");
            if std::mem::replace(round, step.round) != step.round {
                *home = tree.add_round(*owner, Round::Stored);
            }
            let slot = match &step.state {
                State::Open => Slot::Open(tree.add_scope()),
                State::Done(value) => Slot::Done(value.clone()),
                State::SleptNanos(time) => Slot::Slept(*time),
            };
            let place = (*owner, *home);
            if let Slot::Open(inner) = slot {
                around.push((inner, 0, inner));
            }
            tree.add_stored(place, &step.name, slot);
        }
        tree
    }
}
