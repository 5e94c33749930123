//! The drag workload in other styles. The coroutines cannot borrow the board for one resume, so
//! they yield the move for the host to make, which is cheaper than sharing the board.

use std::cell::RefCell;
use std::rc::Rc;

use corosensei::{Coroutine, CoroutineResult};
use futures::StreamExt;
use futures::executor::LocalPool;
use futures::task::LocalSpawnExt;
use genawaiter::GeneratorState;
use genawaiter::rc::{Co, Gen};
use statig::prelude::*;

use crate::drag::{Board, Mouse, Offset, play};
use crate::support::{Run, timed};

type Move = Option<(u8, Offset)>;

pub fn with_enum(events: &[Mouse]) -> Run {
    enum Drag {
        Idle,
        Holding(u8),
    }

    #[inline(never)]
    fn feed(drag: &mut Drag, event: &Mouse, board: &mut Board) {
        match (&*drag, *event) {
            (Drag::Idle, Mouse::Down(card)) => *drag = Drag::Holding(card),
            (Drag::Holding(card), Mouse::Move(by)) => board.move_card(*card, by),
            (Drag::Holding(_), Mouse::Up) => *drag = Drag::Idle,
            _ => {}
        }
    }

    let mut drag = Drag::Idle;
    play(events, |event, board| feed(&mut drag, event, board))
}

pub fn with_genawaiter(events: &[Mouse]) -> Run {
    let mut drag = Gen::new(|co: Co<Move, Mouse>| async move {
        loop {
            let Mouse::Down(card) = co.yield_(None).await else { continue };
            let mut next = None;
            loop {
                next = match co.yield_(next).await {
                    Mouse::Move(by) => Some((card, by)),
                    Mouse::Down(_) => None,
                    Mouse::Up => break,
                };
            }
        }
    });
    // The first resume only starts a generator.
    drag.resume_with(Mouse::Up);
    play(events, |event, board| {
        if let GeneratorState::<Move, ()>::Yielded(Some((card, by))) = drag.resume_with(*event) {
            board.move_card(card, by);
        }
    })
}

pub fn with_corosensei(events: &[Mouse]) -> Run {
    let mut drag = Coroutine::<Mouse, Move, ()>::new(|yielder, mut event| {
        loop {
            if let Mouse::Down(card) = event {
                let mut next = None;
                loop {
                    next = match yielder.suspend(next) {
                        Mouse::Move(by) => Some((card, by)),
                        Mouse::Down(_) => None,
                        Mouse::Up => break,
                    };
                }
            }
            event = yielder.suspend(None);
        }
    });
    play(events, |event, board| {
        if let CoroutineResult::Yield(Some((card, by))) = drag.resume(*event) {
            board.move_card(card, by);
        }
    })
}

struct Chart;

#[state_machine(initial = "State::idle()")]
impl Chart {
    #[state]
    fn idle(event: &Mouse) -> Outcome<State> {
        match *event {
            Mouse::Down(card) => Transition(State::holding(card)),
            _ => Handled,
        }
    }

    #[state]
    fn holding(card: &mut u8, context: &mut Board, event: &Mouse) -> Outcome<State> {
        match *event {
            Mouse::Move(by) => context.move_card(*card, by),
            Mouse::Up => return Transition(State::idle()),
            Mouse::Down(_) => {}
        }
        Handled
    }
}

pub fn with_statig(events: &[Mouse]) -> Run {
    let mut drag = Chart.uninitialized_state_machine().init_with_context(&mut Board::default());
    play(events, |event, board| drag.handle_with_context(event, board))
}

pub fn with_local_pool(events: &[Mouse]) -> Run {
    let board = Rc::new(RefCell::new(Board::default()));
    let (sender, mut receiver) = futures::channel::mpsc::unbounded();
    let mut pool = LocalPool::new();
    let shared = Rc::clone(&board);
    let drag = async move {
        while let Some(event) = receiver.next().await {
            let Mouse::Down(card) = event else { continue };
            while let Some(event) = receiver.next().await {
                match event {
                    Mouse::Move(by) => shared.borrow_mut().move_card(card, by),
                    Mouse::Down(_) => {}
                    Mouse::Up => break,
                }
            }
        }
    };
    pool.spawner().spawn_local(drag).expect("the pool is alive");
    timed(|| {
        for event in events {
            sender.unbounded_send(*event).expect("the task is alive");
            pool.run_until_stalled();
        }
        board.borrow().checksum()
    })
}
