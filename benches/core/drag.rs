//! The cost of one event.

use std::hint::black_box;

use behaviors::prelude::*;

use crate::drag_peers;
use crate::support::{self, Run, timed};

const EVENTS: usize = 2_000_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Mouse {
    Down(u8),
    Move(Offset),
    Up,
}

pub type Offset = (i16, i16);

impl Mouse {
    fn pressed_on(&self) -> Option<u8> {
        if let Self::Down(card) = *self { Some(card) } else { None }
    }

    fn moved_by(&self) -> Option<Offset> {
        if let Self::Move(offset) = *self { Some(offset) } else { None }
    }
}

#[derive(Default)]
pub struct Board([(i64, i64); 8]);

impl Board {
    #[inline]
    pub fn move_card(&mut self, card: u8, (dx, dy): Offset) {
        let (x, y) = &mut self.0[usize::from(card)];
        (*x, *y) = (*x + i64::from(dx), *y + i64::from(dy));
    }

    pub fn checksum(&self) -> u64 {
        crate::digest(self.0.iter().flat_map(|&(x, y)| [x as u64, y as u64]))
    }
}

/// Times one call of `feed` for each event.
pub fn play(events: &[Mouse], mut feed: impl FnMut(&Mouse, &mut Board)) -> Run {
    let mut board = Board::default();
    timed(|| {
        events.iter().for_each(|event| feed(event, &mut board));
        board.checksum()
    })
}

async fn drag_and_drop(cx: Cx<Mouse, Board>) {
    let card = cx.wait(Mouse::pressed_on).await;
    first((
        cx.event(Mouse::Up),
        forever(|| async {
            let by = cx.wait(Mouse::moved_by).await;
            cx.with(|board| board.move_card(card, by));
        }),
    ))
    .await
}

fn with_behavior(events: &[Mouse]) -> Run {
    let mut drag = black_box(Behavior::new(|cx| forever(move || drag_and_drop(cx))));
    play(events, |event, board| _ = drag.feed(event, board))
}

fn script() -> Vec<Mouse> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut events = Vec::new();
    while events.len() < EVENTS {
        for (most_moves, then) in [(19, Mouse::Down(random.u8(..8))), (39, Mouse::Up)] {
            for _ in 0..random.u8(..=most_moves) {
                events.push(Mouse::Move((random.i16(-9..=9), random.i16(-9..=9))));
            }
            events.push(then);
        }
    }
    events.truncate(EVENTS);
    events
}

pub fn compare() {
    let events = script();
    support::compare(
        "drag",
        (EVENTS, "event"),
        &[
            ("behaviors", &|| with_behavior(&events)),
            ("genawaiter", &|| drag_peers::with_genawaiter(&events)),
            ("corosensei", &|| drag_peers::with_corosensei(&events)),
            ("enum", &|| drag_peers::with_enum(&events)),
            ("statig", &|| drag_peers::with_statig(&events)),
            ("LocalPool", &|| drag_peers::with_local_pool(&events)),
        ],
    );
}
