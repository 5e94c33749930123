//! What the laws say a [`Program`] does, with explicit state and no futures.
//!
//! It is unlike the library on purpose: every node keeps its own clock, time is pushed down the
//! tree, freezing and cancelling are walks of their own, and no step is ever skipped.

mod node;
mod step;

use behaviors::Status;

use super::program::{Call, Program, World};
pub use node::Needs;
use node::Node;
use step::Input;

pub struct Interpreter<'a> {
    root: Option<Node<'a>>,
    now: u64,
}

impl<'a> Interpreter<'a> {
    pub fn new(program: &'a Program) -> Self {
        Self { root: Some(Node::new(program)), now: 0 }
    }

    pub fn call(&mut self, call: Call, world: &mut World) -> Option<Status> {
        if let Call::Toggle(flag) = call {
            world.flags[flag] ^= true;
            return None;
        }
        let Some(root) = &mut self.root else { return Some(Status::AlreadyDone) };
        let start = self.now;
        if let Call::Tick(time) | Call::CatchUp(time) = call {
            self.now += time;
        }
        let has_ended = match call {
            Call::Start | Call::Toggle(_) => root.settle(Input::Nothing, start, world),
            Call::Feed(event) => {
                root.settle(Input::Nothing, start, world)
                    || root.settle(Input::Event(event), start, world)
            }
            Call::Tick(time) => {
                root.settle(Input::Nothing, start, world)
                    || visit_deadlines(root, time, world)
                    || root.settle(Input::Frame, self.now, world)
            }
            Call::CatchUp(time) => {
                visit_deadlines(root, time, world) || root.settle(Input::Nothing, self.now, world)
            }
        };
        if has_ended {
            self.root = None;
        }
        Some(if has_ended { Status::Done(()) } else { Status::Running })
    }

    pub fn cancel(&mut self, world: &mut World) {
        if let Some(mut root) = self.root.take() {
            root.cancel(world);
        }
    }

    pub fn needs(&self) -> Needs {
        self.root.as_ref().map(Node::needs).unwrap_or_default()
    }

    /// The named states that are running and not frozen.
    pub fn states(&self) -> Vec<String> {
        self.root.as_ref().map(Node::states).unwrap_or_default()
    }
}

fn visit_deadlines(root: &mut Node<'_>, mut time: u64, world: &mut World) -> bool {
    while let Some(left) = root.needs().time_left.filter(|&left| left <= time) {
        root.advance(left);
        time -= left;
        if root.settle(Input::Nothing, 0, world) {
            return true;
        }
    }
    root.advance(time);
    false
}
