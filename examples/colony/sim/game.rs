//! A colony together with the stage on which its actors play.

use std::collections::HashMap;
use std::rc::Rc;

use behaviors::prelude::*;

use super::cast::{self, Event, Post, Role};
use super::clock::FRAME;
use super::world::Colony;

pub struct Game {
    pub colony: Colony,
    pub stage: Stage<Event, Colony>,
    pub actors: HashMap<Role, BehaviorId>,
}

impl Game {
    #[cfg_attr(feature = "save", allow(dead_code, reason = "the example then makes a lasting one"))]
    pub fn new(colony: Colony) -> Self {
        Self::with_roles(cast::roles(&colony), colony)
    }

    pub fn with_roles(roles: impl IntoIterator<Item = Role>, colony: Colony) -> Self {
        let mut stage = Stage::new();
        let post = Rc::new(Post::new(stage.handle()));
        let spawn = |role| {
            let post = Rc::clone(&post);
            (role, stage.spawn(move |cx| cast::act(cx, role, post)))
        };
        let actors = roles.into_iter().map(spawn).collect();
        Self { colony, stage, actors }
    }

    /// Plays one frame.
    pub fn advance(&mut self) {
        self.stage.tick(FRAME, &mut self.colony);
        self.colony.frame += 1;
        if let Some(fault) = self.stage.take_faults().first() {
            panic!("{fault}");
        }
    }
}
