//! A running node, and the walks over it that deliver no input.

use super::super::program::{Entry, Program, World};

pub struct Node<'a> {
    pub program: &'a Program,
    pub phase: Phase,
    /// In written order.
    pub children: Vec<Node<'a>>,
    pub is_frozen: bool,
    pub now: u64,
    /// When it began, or when an `each_frame` took its last frame.
    pub since: u64,
    /// The children of a sequence, or the rounds of a loop, that have ended.
    pub rounds: usize,
    pub is_set: bool,
    /// The body that a `switch` or a `priority!` runs, and the options that have given up.
    pub choice: Option<usize>,
    pub passed_over: [bool; 3],
    /// A `time_scale`'s speed, and the time that its body has yet to get, both in quarters.
    pub speed: u64,
    pub owed: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    NotBegun,
    Running,
    Ended,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Needs {
    pub events: bool,
    pub frames: bool,
    pub conditions: bool,
    pub time_left: Option<u64>,
}

impl Needs {
    fn or(self, other: Self) -> Self {
        Self {
            events: self.events || other.events,
            frames: self.frames || other.frames,
            conditions: self.conditions || other.conditions,
            time_left: self.time_left.into_iter().chain(other.time_left).min(),
        }
    }
}

impl<'a> Node<'a> {
    pub fn new(program: &'a Program) -> Self {
        if let Program::Rewritten(_, plain) = program {
            return Self::new(plain);
        }
        Self {
            program,
            phase: Phase::NotBegun,
            children: Vec::new(),
            is_frozen: false,
            now: 0,
            since: 0,
            rounds: 0,
            is_set: false,
            choice: None,
            passed_over: [false; 3],
            speed: 0,
            owed: 0,
        }
    }

    fn is_active(&self) -> bool {
        self.phase == Phase::Running && !self.is_frozen
    }

    pub fn age(&self) -> u64 {
        self.now - self.since
    }

    /// Moves the clocks on, by no more than the time left.
    pub fn advance(&mut self, time: u64) {
        if !self.is_active() {
            return;
        }
        self.now += time;
        if let Program::TimeScale(..) = self.program {
            self.owed += time * self.speed;
            self.pay_up_to_next_deadline();
        } else {
            self.children.iter_mut().for_each(|child| child.advance(time));
        }
    }

    pub fn pay_up_to_next_deadline(&mut self) {
        let body = &mut self.children[0];
        let time = (self.owed / 4).min(body.needs().time_left.unwrap_or(u64::MAX));
        body.advance(time);
        self.owed -= time * 4;
    }

    pub fn needs(&self) -> Needs {
        let nothing = Needs::default();
        if !self.is_active() {
            return nothing;
        }
        let inner = self.children.iter().map(Self::needs).fold(nothing, Needs::or);
        let deadline = |length: u64| Needs { time_left: Some(length - self.age()), ..nothing };
        match *self.program {
            Program::Wait(..) | Program::Event(_) | Program::EventIf(..) | Program::Each(_) => {
                Needs { events: true, ..nothing }
            }
            Program::Frame(_) | Program::EachFrame(_) => Needs { frames: true, ..nothing },
            Program::Until(..)
            | Program::PauseWhile(..)
            | Program::Switch(..)
            | Program::Priority(_) => Needs { conditions: true, ..inner },
            Program::Sleep(length) | Program::Timeout(_, length, _) => inner.or(deadline(length)),
            Program::Tween(_, length) => Needs { frames: true, ..deadline(length) },
            Program::TimeScale(..) => {
                let time_left =
                    inner.time_left.and_then(|left| match (left * 4).saturating_sub(self.owed) {
                        0 => Some(0),
                        quarters => (self.speed > 0).then(|| quarters.div_ceil(self.speed)),
                    });
                Needs { conditions: true, time_left, ..inner }
            }
            _ => inner,
        }
    }

    pub fn states(&self) -> Vec<String> {
        if !self.is_active() {
            return Vec::new();
        }
        let mut children: Vec<_> = self.children.iter().collect();
        let mut states = Vec::new();
        match self.program {
            Program::Named(mark, _) => states.push(mark.to_string()),
            // A tree shows the body first.
            Program::FastForwardOn { .. } => children.reverse(),
            _ => {}
        }
        states.extend(children.into_iter().flat_map(Self::states));
        states
    }

    pub fn freeze(&mut self, world: &mut World) {
        self.unset_states(world);
        self.is_frozen = true;
    }

    /// Innermost first, and branches in the order in which they get input.
    fn unset_states(&mut self, world: &mut World) {
        let unset = |child: &mut Self| child.unset_states(world);
        match self.program {
            Program::Unless { .. } | Program::InterruptedBy { .. } => {
                self.children.iter_mut().rev().for_each(unset);
            }
            _ => self.children.iter_mut().for_each(unset),
        }
        self.unset(world);
    }

    fn unset(&mut self, world: &mut World) {
        if let (&Program::During(mark, _), true) = (self.program, std::mem::take(&mut self.is_set))
        {
            world.switch(Entry::Unset(mark));
        }
    }

    /// Ends the children that remain, in written order, and then the node itself.
    pub fn cancel(&mut self, world: &mut World) {
        if std::mem::replace(&mut self.phase, Phase::Ended) != Phase::Running {
            return;
        }
        self.children.drain(..).for_each(|mut child| child.cancel(world));
        self.unset(world);
        if let Program::Defer(mark, _) = *self.program {
            world.switch(Entry::Exited(mark));
        }
    }
}
