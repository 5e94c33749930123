//! What each kind of node does with an input.

use super::super::program::{Entry, Program, World};
use super::node::{Node, Phase};

#[derive(Clone, Copy, PartialEq)]
pub enum Input {
    Nothing,
    Event(char),
    Frame,
}

impl<'a> Node<'a> {
    /// Delivers `input`, then looks until the world stays as it is. Returns whether the node ended.
    pub fn settle(&mut self, mut input: Input, begin_at: u64, world: &mut World) -> bool {
        loop {
            // Each write comes with an entry, so a longer log stands for a write.
            let entries = world.log.len();
            if self.step(std::mem::replace(&mut input, Input::Nothing), begin_at, world) {
                return true;
            }
            if world.log.len() == entries {
                return false;
            }
        }
    }

    /// A node that begins or resumes in this step does not see its input.
    fn step(&mut self, mut input: Input, begin_at: u64, world: &mut World) -> bool {
        match self.phase {
            Phase::Ended => return true,
            Phase::Running => {}
            Phase::NotBegun => {
                (self.phase, self.now, self.since) = (Phase::Running, begin_at, begin_at);
                self.begin(world);
                input = Input::Nothing;
            }
        }
        if std::mem::take(&mut self.is_frozen) {
            input = Input::Nothing;
        }
        let has_ended = self.react(input, world);
        if has_ended {
            self.cancel(world);
        }
        has_ended
    }

    fn begin(&mut self, world: &mut World) {
        let children: Vec<&'a Program> = match self.program {
            Program::First(children) | Program::All(children) => children.iter().collect(),
            Program::Timeout(_, _, body)
            | Program::During(_, body)
            | Program::Defer(_, body)
            | Program::Filter(_, body)
            | Program::PauseWhile(_, body)
            | Program::TimeScale(_, body)
            | Program::Named(_, body) => vec![body],
            Program::FastForwardOn { skip, body } => vec![skip, body],
            Program::Unless { body, stop: other, .. }
            | Program::Meanwhile { body, side: other }
            | Program::InterruptedBy { body, trigger: other, .. } => vec![body, other],
            _ => Vec::new(),
        };
        self.children = children.into_iter().map(Node::new).collect();
        match *self.program {
            Program::Tween(mark, _) => world.log.push(Entry::Progress(mark, 0.0)),
            Program::Defer(mark, _) => world.log.push(Entry::Deferred(mark)),
            _ => {}
        }
    }

    fn child(&mut self, index: usize, input: Input, world: &mut World) -> bool {
        self.children[index].step(input, self.now, world)
    }

    fn react(&mut self, input: Input, world: &mut World) -> bool {
        let age = self.age();
        let mut log = |entry, has_ended| {
            world.log.push(entry);
            has_ended
        };
        match (self.program, input) {
            (&Program::Note(mark), _) => log(Entry::Note(mark, self.now), true),
            (&Program::Write(flag, value), _) => {
                world.flags[flag] = value;
                true
            }
            (&Program::Wait(mark, last), Input::Event(fed)) => {
                fed <= last && log(Entry::Saw(mark, fed), true)
            }
            (&Program::Event(event), Input::Event(fed)) => fed == event,
            (&Program::EventIf(event, flag), Input::Event(fed)) => {
                fed == event && world.flags[flag]
            }
            (&Program::Each(mark), Input::Event(fed)) => log(Entry::Saw(mark, fed), false),
            (&Program::Until(flag, value), _) => world.flags[flag] == value,
            (&Program::Sleep(length), _) => age == length,
            (&Program::Frame(mark), Input::Frame) => log(Entry::Frame(mark, age), true),
            (&Program::EachFrame(mark), Input::Frame) => {
                self.since = self.now;
                log(Entry::Frame(mark, age), false)
            }
            (&Program::Tween(mark, length), _) if age == length => {
                log(Entry::Progress(mark, 1.0), true)
            }
            (&Program::Tween(mark, length), Input::Frame) => {
                log(Entry::Progress(mark, age as f32 / length as f32), false)
            }
            _ => self.combine(input, world),
        }
    }

    fn combine(&mut self, input: Input, world: &mut World) -> bool {
        match self.program {
            Program::Sequence(parts) => self.in_turn(input, world, |round| parts.get(round)),
            Program::Forever(body) => self.in_turn(input, world, |_| Some(body)),
            Program::Repeat(times, body) => {
                self.in_turn(input, world, |round| (round < *times as usize).then_some(body))
            }
            Program::First(parts) => (0..parts.len()).any(|index| self.child(index, input, world)),
            Program::All(parts) => {
                (0..parts.len()).filter(|&index| !self.child(index, input, world)).count() == 0
            }
            &Program::Timeout(mark, limit, _) => {
                let completed = self.child(0, input, world);
                (completed || self.age() == limit)
                    && self.end_with(Entry::Completed(mark, completed), world)
            }
            &Program::Unless { mark, .. } => {
                let stopped = self.child(1, input, world);
                (stopped || self.child(0, input, world))
                    && self.end_with(Entry::Completed(mark, !stopped), world)
            }
            Program::Meanwhile { .. } => {
                let has_ended = self.child(0, input, world);
                if !has_ended {
                    self.child(1, input, world);
                }
                has_ended
            }
            &Program::During(mark, _) => {
                if !std::mem::replace(&mut self.is_set, true) {
                    world.switch(Entry::Set(mark));
                }
                self.child(0, input, world)
            }
            &Program::Filter(hidden, _) if input == Input::Event(hidden) => {
                self.child(0, Input::Nothing, world)
            }
            &Program::PauseWhile(flag, _) if world.flags[flag] => {
                self.children[0].freeze(world);
                false
            }
            Program::Defer(..)
            | Program::Named(..)
            | Program::Filter(..)
            | Program::PauseWhile(..) => self.child(0, input, world),
            Program::TimeScale(scale, _) => {
                self.speed = scale.quarters(world);
                while self.owed >= 4 {
                    if self.children[0].settle(Input::Nothing, self.now, world) {
                        return true;
                    }
                    self.pay_up_to_next_deadline();
                }
                self.child(0, input, world)
            }
            Program::FastForwardOn { .. } => match self.child(0, input, world) {
                true => self.skip_time(input, world),
                false => self.child(1, input, world),
            },
            Program::InterruptedBy { trigger, handler, .. } => loop {
                let is_handling = std::ptr::eq(self.children[1].program, &**handler);
                if !self.child(1, input, world) {
                    return !is_handling && self.child(0, input, world);
                }
                self.children[0].freeze(world);
                self.children[1] = Node::new(if is_handling { trigger } else { handler });
            },
            Program::Switch(_, bodies) | Program::Priority(bodies) => {
                self.keep_choosing(bodies, input, world);
                false
            }
            // A wait that this input is not for.
            _ => false,
        }
    }

    fn keep_choosing(&mut self, bodies: &'a [Program], input: Input, world: &mut World) {
        let mut has_stepped = false;
        loop {
            let is_new = self.best(world) != self.choice;
            if is_new {
                self.children.drain(..).for_each(|mut old| old.cancel(world));
                self.choice = None;
                self.choice = self.best(world);
                self.children.extend(self.choice.map(|index| Node::new(&bodies[index])));
            }
            let Some(index) = self.choice.filter(|_| is_new || !has_stepped) else { return };
            has_stepped = true;
            if self.child(0, input, world) {
                (self.choice, self.passed_over[index]) = (None, true);
                self.passed_over = self.passed_over.map(|was| was && is_new);
            }
        }
    }

    fn best(&mut self, world: &World) -> Option<usize> {
        if let Program::Switch(flag, _) = *self.program {
            return Some(world.flags[flag].into());
        }
        let may_start = |&index: &usize| {
            let holds = index == 2 || world.flags[index];
            self.passed_over[index] &= holds;
            holds && !self.passed_over[index]
        };
        (0..self.choice.unwrap_or(3)).find(may_start).or(self.choice)
    }

    fn in_turn(
        &mut self,
        input: Input,
        world: &mut World,
        part: impl Fn(usize) -> Option<&'a Program>,
    ) -> bool {
        loop {
            if self.children.is_empty() {
                let Some(next) = part(self.rounds) else { return true };
                self.children.push(Node::new(next));
            }
            if !self.child(0, input, world) {
                return false;
            }
            self.children.clear();
            self.rounds += 1;
        }
    }

    fn skip_time(&mut self, mut input: Input, world: &mut World) -> bool {
        let body = &mut self.children[1];
        while !body.settle(std::mem::replace(&mut input, Input::Nothing), self.now, world) {
            let Some(left) = body.needs().time_left else { return false };
            body.advance(left);
        }
        true
    }

    /// The losers' exits come before what follows the combinator.
    fn end_with(&mut self, entry: Entry, world: &mut World) -> bool {
        self.cancel(world);
        world.log.push(entry);
        true
    }
}
