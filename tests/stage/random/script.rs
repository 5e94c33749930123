//! What the members of a random crowd do. They are known by number, in spawn order.

use std::rc::Rc;

use fastrand::Rng;

#[derive(Debug)]
pub struct Script {
    pub actions: Vec<Action>,
    pub on_exit: Option<Request>,
}

#[derive(Debug)]
pub enum Action {
    Wait(Wait),
    Request(Request),
    SetFlag(bool),
    Panic,
}

/// A race of all that is set.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wait {
    pub event: Option<u8>,
    pub time: Option<u64>,
    pub flag: Option<bool>,
    pub frame: bool,
}

/// Targets are offsets from the number of the one who asks.
#[derive(Debug)]
pub enum Request {
    Spawn(Rc<Script>),
    Cancel(isize),
    Post(u8),
    Send(isize, u8),
}

#[derive(Debug, PartialEq)]
pub enum Entry {
    /// Who has reached which action, and when.
    Reached(usize, usize, u64),
    Exited(usize),
}

pub struct Generator {
    rng: Rng,
    /// From a nanosecond to minutes, to reach every level of a timing wheel.
    unit: u64,
}

impl Generator {
    pub fn new(mut rng: Rng) -> Self {
        Self { unit: 3_u64.pow(rng.u32(..24)), rng }
    }

    pub fn event(&mut self) -> u8 {
        self.rng.u8(..6)
    }

    pub fn time(&mut self) -> u64 {
        self.unit * self.rng.u64(1..8)
    }

    pub fn script(&mut self) -> Rc<Script> {
        self.nested_script(2)
    }

    fn nested_script(&mut self, depth: u32) -> Rc<Script> {
        if self.rng.u8(..4) == 0 {
            // Sets and abandons many distant timers.
            let wait = Wait { frame: true, time: Some(1_000 * self.time()), ..Wait::default() };
            return Rc::new(Script {
                actions: (0..20).map(|_| Action::Wait(wait)).collect(),
                on_exit: None,
            });
        }
        let actions = (0..self.rng.usize(..8)).map(|_| self.action(depth)).collect();
        Rc::new(Script { actions, on_exit: (self.rng.u8(..12) == 0).then(|| self.request(depth)) })
    }

    fn action(&mut self, depth: u32) -> Action {
        match self.rng.u8(..40) {
            0 => Action::Panic,
            1 => Action::SetFlag(self.rng.bool()),
            2..9 => Action::Request(self.request(depth)),
            _ => Action::Wait(Wait {
                event: (self.rng.u8(..3) == 0).then(|| self.event()),
                time: (self.rng.u8(..4) > 0).then(|| self.time()),
                flag: (self.rng.u8(..8) == 0).then(|| self.rng.bool()),
                frame: self.rng.u8(..6) == 0,
            }),
        }
    }

    fn request(&mut self, depth: u32) -> Request {
        match self.rng.u8(..10) {
            0..4 if depth > 0 => Request::Spawn(self.nested_script(depth - 1)),
            4 => Request::Post(self.event()),
            5..7 => Request::Send(self.rng.isize(-3..4), self.event()),
            _ => Request::Cancel(self.rng.isize(-3..4)),
        }
    }
}
