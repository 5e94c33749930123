//! The cost of one event, to the behavior of `benches/core/drag.rs`.

use std::hint::black_box;
use std::iter;

use behaviors::prelude::*;

pub const EVENTS: usize = 1_000_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Mouse {
    Down(u8),
    Move(i16, i16),
    Up,
}

/// Where each card lies.
pub type Board = [[i64; 2]; 8];
pub type Drag = Behavior<Mouse, Board, Never>;

pub fn drag(cx: Cx<Mouse, Board>) -> impl IntoFuture<Output = Never> {
    forever(move || async move {
        let card = cx.wait(|it| if let Mouse::Down(card) = *it { Some(card) } else { None }).await;
        let follow = forever(|| async {
            let moved = |it: &Mouse| if let Mouse::Move(x, y) = *it { Some((x, y)) } else { None };
            let (dx, dy) = cx.wait(moved).await;
            cx.with(|board| {
                let [x, y] = &mut board[usize::from(card)];
                (*x, *y) = (*x + i64::from(dx), *y + i64::from(dy));
            });
        });
        first((cx.event(Mouse::Up), follow)).await;
    })
}

pub struct Script(Vec<Mouse>);

impl Script {
    /// Up to 19 moves, a press, up to 39 moves and a release, again and again.
    pub fn random() -> Self {
        let mut random = fastrand::Rng::with_seed(1);
        let strokes = [true, false].into_iter().cycle().flat_map(|is_up| {
            let (most, end) =
                if is_up { (19, Mouse::Down(random.u8(..8))) } else { (39, Mouse::Up) };
            let (moves, mut hand) = (random.usize(..=most), random.fork());
            let step = move || Mouse::Move(hand.i16(-9..=9), hand.i16(-9..=9));
            iter::repeat_with(step).take(moves).chain([end])
        });
        Self(strokes.take(EVENTS).collect())
    }

    pub fn play_unrecorded(&self) -> u64 {
        self.play(Behavior::new(drag))
    }

    /// Returns a checksum.
    #[inline(never)]
    pub fn play(&self, behavior: Drag) -> u64 {
        let (mut behavior, mut board) = (black_box(behavior), Board::default());
        self.0.iter().for_each(|event| _ = behavior.feed(event, &mut board));
        board.as_flattened().iter().fold(0, |sum: u64, &it| sum.rotate_left(7) ^ it as u64)
    }
}
