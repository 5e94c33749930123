//! Random behaviors and host scripts, as data.
//!
//! Times are a few nanoseconds, so that ties are common and a scaled clock steps over deadlines.
//! No program runs away: each round of a loop and each handler ends with a wait for input, and
//! nothing that a pause switches can switch a pause.

use std::collections::HashMap;

use behaviors::actor::Tokens;
use fastrand::Rng;

/// Tells the log entries of one node from those of all others.
pub type Mark = u32;

/// An index into [`World::flags`].
pub type Flag = usize;

/// The flag that states and exit actions write. No pause depends on it.
pub const STATE_FLAG: Flag = 2;

#[derive(Clone, Debug)]
pub enum Program {
    /// Logs the local clock.
    Note(Mark),
    Write(Flag, bool),
    /// Takes any event up to this one, and logs it.
    Wait(Mark, char),
    Event(char),
    EventIf(char, Flag),
    Until(Flag, bool),
    Sleep(u64),
    Frame(Mark),
    Tween(Mark, u64),
    Each(Mark),
    EachFrame(Mark),
    Never,
    Sequence(Vec<Program>),
    First(Vec<Program>),
    All(Vec<Program>),
    Forever(Box<Program>),
    Repeat(u32, Box<Program>),
    Timeout(Mark, u64, Box<Program>),
    During(Mark, Box<Program>),
    Defer(Mark, Box<Program>),
    /// Hides this event.
    Filter(char, Box<Program>),
    PauseWhile(Flag, Box<Program>),
    TimeScale(Scale, Box<Program>),
    Named(Mark, Box<Program>),
    /// The same as the program inside, written in another way.
    Rewritten(Form, Box<Program>),
    /// One body for each value of the flag.
    Switch(Flag, Vec<Program>),
    /// Options for flags 0 and 1, and the default.
    Priority(Vec<Program>),
    /// The interpreter does not know this one.
    LookEvery(u64, Box<Program>),
    FastForwardOn {
        skip: Box<Program>,
        body: Box<Program>,
    },
    Unless {
        mark: Mark,
        body: Box<Program>,
        stop: Box<Program>,
    },
    Meanwhile {
        body: Box<Program>,
        side: Box<Program>,
    },
    InterruptedBy {
        body: Box<Program>,
        trigger: Box<Program>,
        handler: Box<Program>,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum Form {
    /// A `First` or an `All` whose branches lie this far apart in a long `Vec`.
    Spread(usize),
    /// An `All` under the `join_all` of `futures`.
    ForeignJoin,
    /// A wait that is first raced by `&mut` against a rival that is ready.
    Peeked,
    /// A `Meanwhile` of a wait and of a loop of events: the wait is raced by `&mut` in each round.
    Borrowed,
    /// Under a `focus` on the whole world, or a `translate` that changes no event.
    Focused,
    Translated,
    /// Under a `holding` of one of many tokens.
    Holding,
    /// Under a `look_every` of zero and a `listen_on`.
    Attentive,
    /// A `Named` as an `in_state`.
    InState,
    /// A `Wait` through an inbox.
    Inbox,
    /// A `Meanwhile` whose side is a child, among this many idle ones.
    Child(usize),
}

/// A speed that depends on a flag.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    flag: Flag,
    quarters: [u64; 2],
}

impl Scale {
    pub fn quarters(self, world: &World) -> u64 {
        self.quarters[usize::from(world.flags[self.flag])]
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct World {
    pub flags: [bool; 3],
    pub log: Vec<Entry>,
    pub props: Props,
}

/// What only the rewritten forms use, and so is never compared.
#[derive(Clone, Debug)]
pub struct Props {
    pub tokens: Tokens,
    pub states: HashMap<Mark, Mark>,
}

impl Props {
    pub fn are_put_away(&self) -> bool {
        self.tokens == Self::default().tokens && self.states.values().all(|&state| state == 0)
    }
}

impl Default for Props {
    fn default() -> Self {
        Self { tokens: Tokens::new(usize::MAX), states: HashMap::new() }
    }
}

impl PartialEq for Props {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl World {
    /// Logs a state's change or an exit, which conditions can see too.
    pub fn switch(&mut self, entry: Entry) {
        self.flags[STATE_FLAG] = matches!(entry, Entry::Set(_));
        self.log.push(entry);
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Entry {
    Note(Mark, u64),
    Saw(Mark, char),
    Frame(Mark, u64),
    Progress(Mark, f32),
    /// Whether the body of a `timeout` or an `unless` won.
    Completed(Mark, bool),
    Set(Mark),
    Unset(Mark),
    Deferred(Mark),
    Exited(Mark),
}

/// One thing that a host does.
#[derive(Clone, Copy, Debug)]
pub enum Call {
    Start,
    Feed(char),
    Tick(u64),
    CatchUp(u64),
    /// Changes the world behind the behavior's back.
    Toggle(Flag),
}

pub fn script(rng: &mut Rng) -> Vec<Call> {
    let call = |rng: &mut Rng| match rng.u8(..16) {
        0 if rng.bool() => Call::Start,
        0 => Call::CatchUp(rng.u64(..12)),
        1..8 => Call::Feed(event(rng)),
        8..12 => Call::Tick(rng.u64(..7)),
        12 => Call::Tick(rng.u64(..40)),
        _ => Call::Toggle(rng.usize(..3)),
    };
    (0..rng.usize(10..50)).map(|_| call(rng)).collect()
}

/// A program that may use everything.
pub fn program(rng: &mut Rng) -> Program {
    Generator::new(rng).root()
}

/// A program that never waits for a frame, and so cannot tell how time is cut.
pub fn program_without_frames(rng: &mut Rng) -> Program {
    Generator { frames: false, has_beats: true, ..Generator::new(rng) }.root()
}

/// A program that depends only on the host, whatever runs beside it, and that may be skipped.
pub fn independent_program(rng: &mut Rng) -> Program {
    Generator { shares_flags: false, is_skippable: true, ..Generator::new(rng) }.tree(2)
}

fn event(rng: &mut Rng) -> char {
    rng.char('a'..='c')
}

struct Generator<'a> {
    rng: &'a mut Rng,
    marks: Mark,
    frames: bool,
    has_beats: bool,
    /// Whether it writes flags, and reads the one that states write.
    shares_flags: bool,
    /// Inside `fast_forward_on`, a sleep does not hold a loop back.
    is_skippable: bool,
}

impl<'a> Generator<'a> {
    fn new(rng: &'a mut Rng) -> Self {
        Self {
            rng,
            marks: 0,
            frames: true,
            has_beats: false,
            shares_flags: true,
            is_skippable: false,
        }
    }

    fn flag(&mut self) -> Flag {
        self.rng.usize(..STATE_FLAG + usize::from(self.shares_flags))
    }

    fn root(&mut self) -> Program {
        let depth = self.rng.u32(1..6);
        let tree = self.tree(depth);
        if self.rng.bool() { Program::Forever(self.then_input(tree)) } else { tree }
    }

    fn mark(&mut self) -> Mark {
        self.marks += 1;
        self.marks
    }

    fn tree(&mut self, depth: u32) -> Program {
        if depth == 0 {
            let before_note = (self.rng.u8(..12) > 0).then(|| self.leaf_in_any_form());
            return Program::Sequence(
                before_note.into_iter().chain([Program::Note(self.mark())]).collect(),
            );
        }
        match self.rng.u8(..31) {
            24 | 25 => {
                let forms = [Form::Focused, Form::Translated, Form::Holding, Form::Attentive];
                Program::Rewritten(forms[self.rng.usize(..4)], self.child(depth))
            }
            26 => Program::Rewritten(
                Form::InState,
                Program::Named(self.mark(), self.child(depth)).into(),
            ),
            27 => {
                let both = Program::Meanwhile { body: self.child(depth), side: self.child(depth) };
                Program::Rewritten(Form::Child([0, 0, 40][self.rng.usize(..3)]), both.into())
            }
            28 => Program::Switch(
                self.rng.usize(..STATE_FLAG),
                [(); 2].map(|()| self.option(depth, false)).into(),
            ),
            29 => Program::Priority([true, true, false].map(|it| self.option(depth, it)).into()),
            30 if self.has_beats && !self.is_skippable => {
                Program::LookEvery(self.rng.u64(1..8), self.child(depth))
            }
            21 => self.spread(depth, Program::First),
            22 => self.spread(depth, Program::All),
            23 => Program::Rewritten(Form::ForeignJoin, Program::All(self.children(depth)).into()),
            0..3 => Program::Sequence(self.children(depth)),
            3..5 => Program::First(self.children(depth)),
            5..7 => Program::All(self.children(depth)),
            7 => Program::Forever(self.child_then_input(depth)),
            8 => Program::Repeat(self.rng.u32(..4), self.child(depth)),
            9 => Program::Timeout(self.mark(), self.rng.u64(..12), self.child(depth)),
            10..12 => Program::During(self.mark(), self.child(depth)),
            12 => Program::Defer(self.mark(), self.child(depth)),
            13 => Program::Filter(event(self.rng), self.child(depth)),
            14 => Program::PauseWhile(self.rng.usize(..STATE_FLAG), self.child(depth)),
            15 => {
                let quarters = [(); 2].map(|()| [0, 1, 2, 3, 4, 6, 8, 20][self.rng.usize(..8)]);
                Program::TimeScale(Scale { flag: self.flag(), quarters }, self.child(depth))
            }
            16 => Program::Named(self.mark(), self.child(depth)),
            17 => {
                let skip = self.child(depth);
                let was_skippable = std::mem::replace(&mut self.is_skippable, true);
                let body = self.child(depth);
                self.is_skippable = was_skippable;
                Program::FastForwardOn { skip, body }
            }
            18 => Program::Unless {
                mark: self.mark(),
                body: self.child(depth),
                stop: self.child(depth),
            },
            19 => Program::Meanwhile { body: self.child(depth), side: self.child(depth) },
            _ => Program::InterruptedBy {
                body: self.child(depth),
                trigger: self.child(depth.min(2)),
                handler: self.child_then_input(depth.min(3)),
            },
        }
    }

    /// It changes no choice before it has waited for input.
    fn option(&mut self, depth: u32, may_give_up: bool) -> Program {
        if may_give_up && self.rng.u8(..4) == 0 {
            return Program::Note(self.mark());
        }
        let shared_flags = std::mem::replace(&mut self.shares_flags, false);
        let opening = self.child_then_input(depth.min(2));
        self.shares_flags = shared_flags;
        Program::Sequence(vec![*opening, *self.child(depth)])
    }

    fn spread(&mut self, depth: u32, fork: fn(Vec<Program>) -> Program) -> Program {
        Program::Rewritten(Form::Spread(self.rng.usize(1..30)), fork(self.children(depth)).into())
    }

    fn leaf_in_any_form(&mut self) -> Program {
        let body = Box::new(self.leaf());
        match self.rng.u8(..8) {
            0 => Program::Rewritten(Form::Peeked, body),
            1 => {
                let side = Program::Forever(Program::Event(event(self.rng)).into()).into();
                Program::Rewritten(Form::Borrowed, Program::Meanwhile { body, side }.into())
            }
            2..5 if matches!(*body, Program::Wait(..)) => Program::Rewritten(Form::Inbox, body),
            _ => *body,
        }
    }

    fn leaf(&mut self) -> Program {
        match self.rng.u8(..20) {
            0..3 if self.shares_flags => Program::Write(self.flag(), self.rng.bool()),
            3 => Program::Wait(self.mark(), event(self.rng)),
            4..7 => Program::Event(event(self.rng)),
            7 => Program::EventIf(event(self.rng), self.flag()),
            8..11 => Program::Until(self.flag(), self.rng.bool()),
            11 => Program::Tween(self.mark(), self.rng.u64(..12)),
            12 => Program::Each(self.mark()),
            13 => Program::Never,
            14 if self.frames => Program::Frame(self.mark()),
            15 if self.frames => Program::EachFrame(self.mark()),
            _ => Program::Sleep(self.rng.u64(..10)),
        }
    }

    fn child(&mut self, depth: u32) -> Box<Program> {
        let depth = if self.rng.u8(..4) == 0 { self.rng.u32(..depth) } else { depth - 1 };
        Box::new(self.tree(depth))
    }

    fn children(&mut self, depth: u32) -> Vec<Program> {
        let count = [0, 1, 2, 2, 2, 2, 2, 3, 3, 3, 4][self.rng.usize(..11)];
        (0..count).map(|_| *self.child(depth)).collect()
    }

    fn child_then_input(&mut self, depth: u32) -> Box<Program> {
        let child = self.child(depth);
        self.then_input(*child)
    }

    fn then_input(&mut self, program: Program) -> Box<Program> {
        let input = match self.rng.u8(..4) {
            0 if self.frames => Program::Frame(self.mark()),
            1 | 2 if !self.is_skippable => Program::Sleep(self.rng.u64(1..6)),
            _ => Program::Event(event(self.rng)),
        };
        Box::new(Program::Sequence(vec![program, input]))
    }
}
