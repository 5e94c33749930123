//! The cost of a frame of the whole colony.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::pin;
use std::rc::Rc;

use behaviors::prelude::*;

use crate::measure::{self, Run, timed};
use crate::sim::cast::{self, Post};
use crate::sim::game::Game;
use crate::sim::world::{Attention, Colony};
use crate::twin::Twin;
use crate::with_bonsai::Forest;

/// Long enough that colonists have fallen out of step.
const WARM_UP: u32 = 1_000;
pub const FRAMES: u32 = 250;
const CROWD: usize = 100_000;

/// The output is how many chairs have been made.
pub fn play<G>(mut game: G, advance: impl Fn(&mut G), colony: fn(&G) -> &Colony) -> Run {
    (0..WARM_UP).for_each(|_| advance(&mut game));
    timed(|| {
        (0..FRAMES).for_each(|_| advance(&mut game));
        colony(&game).tally.chairs.into()
    })
}

fn with_behaviors(colony: &Colony) -> Run {
    play(Game::new(colony.clone()), Game::advance, |game| &game.colony)
}

fn with_enum(colony: &Colony) -> Run {
    play(Twin::new(colony.clone()), Twin::advance, |twin| &twin.game.colony)
}

fn with_bonsai(colony: &Colony) -> Run {
    play(Forest::new(colony.clone()), Forest::advance, |forest| &forest.game.colony)
}

pub fn compare_alert() {
    let colony = Colony::new(2_000, Attention::EveryFrame, 1);
    measure::compare(
        "alert",
        (FRAMES, "frame"),
        &[
            ("behaviors", 0, &|| with_behaviors(&colony)),
            ("enum", 0, &|| with_enum(&colony)),
            ("bonsai", 3, &|| with_bonsai(&colony)),
        ],
    );
}

pub fn compare_quiet() {
    let colony = Colony::new(CROWD, Attention::Quiet, 1);
    measure::compare(
        "quiet",
        (FRAMES, "frame"),
        &[("behaviors", 0, &|| with_behaviors(&colony)), ("enum", 10, &|| with_enum(&colony))],
    );
    if measure::only().is_none() {
        println!("  {} of {CROWD} are due in a frame", count_due(colony));
    }
}

/// In a run of its own, since the counting has a cost.
fn count_due(colony: Colony) -> u32 {
    let mut game = Game::with_roles([], colony);
    let (post, due) = (Rc::new(Post::new(game.stage.handle())), Rc::new(Cell::new(0)));
    let frame = Rc::new(Cell::new(0));
    for role in cast::roles(&game.colony) {
        let (post, due, frame) = (Rc::clone(&post), Rc::clone(&due), Rc::clone(&frame));
        game.stage.spawn(move |cx: Cx<_, _>| async move {
            let (mut actor, mut last_frame) = (pin!(cast::act(cx, role, post)), 0);
            let counting = poll_fn(|context| {
                let is_new = std::mem::replace(&mut last_frame, frame.get()) != frame.get();
                due.set(due.get() + u32::from(is_new && frame.get() >= WARM_UP));
                actor.as_mut().poll(context)
            });
            counting.await;
        });
    }
    for number in 0..WARM_UP + FRAMES {
        frame.set(number);
        game.advance();
    }
    due.get() / FRAMES
}
