//! Drags cards over a board. A release drops the card, and Escape puts it back.
//!
//! `cargo run --example drag_and_drop`

use behaviors::prelude::*;

type Point = (i32, i32);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mouse {
    /// On the card with this index.
    Down(usize),
    Move(Point),
    Up,
    Escape,
}

impl Mouse {
    fn pressed_on(&self) -> Option<usize> {
        if let Self::Down(card) = self { Some(*card) } else { None }
    }

    fn moved_to(&self) -> Option<Point> {
        if let Self::Move(to) = self { Some(*to) } else { None }
    }
}

#[derive(Debug, Default, PartialEq)]
struct Board {
    cards: [Point; 2],
    lifted: Option<usize>,
}

async fn drag_and_drop(cx: Cx<Mouse, Board>) {
    let card = cx.wait(Mouse::pressed_on).await;
    let origin = cx.get(|board| board.cards[card]);
    let follow = forever(|| async {
        let to = cx.wait(Mouse::moved_to).await;
        cx.with(|board| board.cards[card] = to);
    });
    let drag = cx.during(|board| board.lifted = Some(card), |board| board.lifted = None, follow);
    first! {
        () = cx.event(Mouse::Up) => {}
        () = cx.event(Mouse::Escape) => cx.with(|board| board.cards[card] = origin),
        never = drag => match never {},
    }
}

fn dragging() -> Behavior<Mouse, Board, Never> {
    Behavior::new(|cx| forever(move || drag_and_drop(cx)))
}

fn main() {
    use Mouse::{Down, Escape, Move, Up};

    let (mut dragging, mut board) = (dragging(), Board::default());
    for event in [Move((9, 9)), Down(1), Move((4, 2)), Up, Down(0), Move((7, 7)), Escape] {
        dragging.feed(&event, &mut board);
        println!("{:14}{board:?}", format!("{event:?}"));
    }
}

#[cfg(test)]
mod tests {
    use super::Mouse::{Down, Escape, Move, Up};
    use super::*;

    fn board_after(events: &[Mouse]) -> Board {
        let (mut dragging, mut board) = (dragging(), Board::default());
        for event in events {
            dragging.feed(event, &mut board);
        }
        board
    }

    #[test]
    fn a_card_follows_the_mouse_only_between_press_and_release() {
        let board = board_after(&[Move((9, 9)), Down(1), Move((4, 2)), Up, Move((8, 8))]);
        assert_eq!(board, Board { cards: [(0, 0), (4, 2)], lifted: None });
    }

    #[test]
    fn a_second_press_does_not_take_another_card() {
        let board = board_after(&[Down(0), Down(1), Move((4, 2))]);
        assert_eq!(board, Board { cards: [(4, 2), (0, 0)], lifted: Some(0) });
    }

    #[test]
    fn escape_puts_the_card_back_where_this_drag_found_it() {
        let board = board_after(&[Down(0), Move((1, 1)), Up, Down(0), Move((7, 7)), Escape]);
        assert_eq!(board, Board { cards: [(1, 1), (0, 0)], lifted: None });
    }
}
