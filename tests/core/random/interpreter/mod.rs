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
}

impl<'a> Interpreter<'a> {
    pub fn new(program: &'a Program) -> Self {
        Self { root: Some(Node::new(program)) }
    }

    pub fn call(&mut self, call: Call, world: &mut World) -> Option<Status> {
        if let Call::Toggle(flag) = call {
            world.flags[flag] ^= true;
            return None;
        }
        let Some(root) = &mut self.root else { return Some(Status::AlreadyDone) };
        let has_ended = root.settle(Input::Nothing, 0, world)
            || match call {
                Call::Feed(event) => root.settle(Input::Event(event), 0, world),
                Call::Tick(time) => tick(root, time, world),
                Call::Start | Call::Toggle(_) => false,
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

fn tick(root: &mut Node<'_>, mut time: u64, world: &mut World) -> bool {
    while let Some(left) = root.needs().time_left.filter(|&left| left <= time) {
        root.advance(left);
        time -= left;
        if root.settle(Input::Nothing, 0, world) {
            return true;
        }
    }
    root.advance(time);
    root.settle(Input::Frame, 0, world)
}
