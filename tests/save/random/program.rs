//! Random programs whose course depends on everything that they have learnt.
//!
//! A program has a *memory*: one number, shared by plain sibling branches, into which every result
//! is mixed in order. It picks branches and lengths of sleeps, and notes copy it to the world. So a
//! replay that gets one value or one order wrong soon shows in the world.

use fastrand::Rng;

/// An index into the world's flags. Pauses depend on 0 and 1; hooks write only 2.
pub type Flag = usize;

#[derive(Clone, Copy, Debug)]
pub enum Leaf {
    /// Changes the memory and leaves no entry in the journal.
    Think(u8),
    Note,
    With(Flag, bool),
    Get,
    Now,
    Read,
    Write(Flag, bool),
    Update,
    Wait(char),
    /// A wait whose picker uses `get`, `read`, `now`, `write` and `with`.
    BusyWait(Flag),
    Event(char),
    EventIf(char, Flag),
    Until(Flag, bool),
    Sleep(u64),
    SleepByMemory,
    Frame,
    Tween(u64),
    Each,
    EachFrame,
    Never,
}

#[derive(Clone, Copy, Debug)]
pub enum Wrapper {
    Forever,
    /// Rust's own `loop`.
    Loop,
    /// `repeat` with a counter, which cannot forget its rounds.
    Repeat(u8),
    /// `repeat` with no state, until the flag is set.
    RepeatUntil(Flag),
    RepeatSaved(u8),
    Timeout(u64),
    During,
    Defer,
    Filter(char),
    PauseWhile(Flag, bool),
    /// The speed in quarters, by the flag.
    TimeScale(Flag, [u8; 2]),
    Named(u8),
    /// Polls the child three times against a rival that is ready, and then awaits it. After the
    /// given one of those polls, it flips the flag with a write that leaves no entry.
    Peek(u8, Flag),
    /// On the whole world, by `focus_saved` if it says so, while the host has not taken that away.
    Focus(bool),
    /// Hides one key and swaps the others.
    Translate(char),
    Switch(Flag),
    InState,
    /// Runs the child after each item, for ever or just once.
    Inbox(bool),
    LookEvery(u64),
    Holding,
    /// Runs the child beside a spawned one that ends after this time.
    Parent(u64),
}

#[derive(Clone, Copy, Debug)]
pub enum Pairing {
    IfMemoryIsOdd,
    Unless,
    Meanwhile,
    /// The first skips the second.
    FastForward,
    /// The `join` and the `select` of `futures`, which keep their order.
    ForeignJoin,
    ForeignRace,
    /// The first while flag 0 is set, and else the second.
    Priority,
}

#[derive(Clone, Debug)]
pub enum Program {
    Leaf(Leaf),
    Wrap(Wrapper, Box<Program>),
    Pair(Pairing, Box<[Program; 2]>),
    Sequence(Vec<Program>),
    First(Vec<Program>),
    All(Vec<Program>),
    /// An `All`, or a `First` if it says so, whose branches lie this far apart in a long `Vec`.
    Spread {
        gap: usize,
        is_race: bool,
        children: Vec<Program>,
    },
    /// Races the second by reference against the first, leaves it aside for the third, and awaits it.
    LeftAside(Box<[Program; 3]>),
    /// A body, a trigger and a handler.
    Interrupted(Box<[Program; 3]>),
    /// Pins the second, and races it by reference between the other two until it ends.
    Borrowed(Box<[Program; 3]>),
}

pub fn program(rng: &mut Rng) -> Program {
    let depth = rng.u8(1..6);
    let mut dice = Dice { rng, may_be_skipped: false, is_spread: false };
    let tree = dice.tree(depth);
    match dice.rng.u8(..4) {
        0 => tree,
        1 => Program::Wrap(Wrapper::Loop, Box::new(dice.paced(tree))),
        _ => Program::Wrap(Wrapper::Forever, Box::new(dice.paced(tree))),
    }
}

struct Dice<'a> {
    rng: &'a mut Rng,
    may_be_skipped: bool,
    /// There, what the loser of a foreign race asked for lingers, and a restore would clear it.
    is_spread: bool,
}

impl Dice<'_> {
    fn tree(&mut self, depth: u8) -> Program {
        let Some(below) = depth.checked_sub(1) else {
            let leaves = (0..self.rng.u8(1..4)).map(|_| Program::Leaf(self.leaf()));
            return Program::Sequence(leaves.collect());
        };
        let below = if self.rng.u8(..5) == 0 { self.rng.u8(..=below) } else { below };
        match self.rng.u8(..52) {
            39..41 => {
                Program::Pair(Pairing::Priority, Box::new([self.option(below), self.option(below)]))
            }
            41 => Program::Pair(
                Pairing::Priority,
                Box::new([Program::Leaf(Leaf::Note), self.option(below)]),
            ),
            42 => Program::Wrap(Wrapper::Switch(self.rng.usize(..2)), Box::new(self.option(below))),
            43..52 => Program::Wrap(self.actor_wrapper(), Box::new(self.tree(below))),
            32..34 => {
                let (gap, is_race) = (self.rng.usize(1..20), self.rng.u8(..3) == 0);
                Program::Spread {
                    gap,
                    is_race,
                    children: Dice { rng: self.rng, is_spread: true, ..*self }.several(below),
                }
            }
            34..36 => {
                let is_race = self.rng.bool() && !self.is_spread;
                let pairing = if is_race { Pairing::ForeignRace } else { Pairing::ForeignJoin };
                Program::Pair(pairing, Box::new([self.tree(below), self.tree(below)]))
            }
            36..39 => {
                let state = Program::Wrap(Wrapper::During, Box::new(self.tree(below)));
                Program::LeftAside(Box::new([self.tree(0), state, self.tree(0)]))
            }
            0..3 => Program::Sequence(self.several(below)),
            3..6 => Program::First(self.several(below)),
            6..10 => Program::All(self.several(below)),
            10..13 => Program::Interrupted(Box::new(self.interruption(below))),
            13 => {
                let before = self.tree(0);
                let parts = [self.paced(before), self.tree(below), self.tree(0)];
                Program::Borrowed(Box::new(parts))
            }
            14..16 => {
                let skip = if self.rng.bool() { self.thought() } else { self.tree(below) };
                let body = Dice { rng: self.rng, may_be_skipped: true, ..*self }.tree(below);
                Program::Pair(Pairing::FastForward, Box::new([skip, body]))
            }
            16..19 => {
                let pairing =
                    self.one_of([Pairing::IfMemoryIsOdd, Pairing::Unless, Pairing::Meanwhile]);
                Program::Pair(pairing, Box::new([self.tree(below), self.tree(below)]))
            }
            _ => {
                let (wrapper, mut child) = (self.wrapper(), self.tree(below));
                if let Wrapper::Forever | Wrapper::Loop | Wrapper::RepeatUntil(_) = wrapper {
                    child = self.paced(child);
                }
                Program::Wrap(wrapper, Box::new(child))
            }
        }
    }

    fn several(&mut self, depth: u8) -> Vec<Program> {
        let count = self.one_of([0, 1, 2, 2, 2, 2, 3, 3, 3, 4]);
        (0..count)
            .map(|_| if self.rng.u8(..6) == 0 { self.thought() } else { self.tree(depth) })
            .collect()
    }

    /// Either the trigger or the handler may end at once, and both if the handler disarms the trigger.
    fn interruption(&mut self, depth: u8) -> [Program; 3] {
        let (body, trigger, handler) =
            (self.tree(depth), self.tree(depth / 2), self.tree(depth / 2));
        match self.rng.u8(..5) {
            0 | 1 => [body, self.paced(trigger), handler],
            2 | 3 => [body, trigger, self.paced(handler)],
            _ => {
                let flag = self.rng.usize(..2);
                [
                    body,
                    Program::Leaf(Leaf::Until(flag, true)),
                    Program::Leaf(Leaf::With(flag, false)),
                ]
            }
        }
    }

    /// Ends `round` with a wait for input, so that a loop of it cannot run away.
    fn paced(&mut self, round: Program) -> Program {
        let pause = match self.rng.u8(..5) {
            0 => Leaf::Frame,
            1 | 2 if !self.may_be_skipped => Leaf::Sleep(self.rng.u64(1..6)),
            _ => Leaf::Event(self.key()),
        };
        Program::Sequence(vec![round, Program::Leaf(pause)])
    }

    /// It changes no choice before it has waited for input.
    fn option(&mut self, depth: u8) -> Program {
        Program::Sequence(vec![self.paced(Program::Leaf(Leaf::Note)), self.tree(depth)])
    }

    fn actor_wrapper(&mut self) -> Wrapper {
        match self.rng.u8(..12) {
            0..3 => Wrapper::Focus(self.rng.bool()),
            3 => Wrapper::Translate(self.key()),
            4 | 5 => Wrapper::InState,
            6 | 7 => Wrapper::Inbox(self.rng.bool()),
            8 | 9 if !self.may_be_skipped => Wrapper::LookEvery(self.rng.u64(1..8)),
            10 => Wrapper::Holding,
            _ => Wrapper::Parent(self.rng.u64(..5)),
        }
    }

    fn wrapper(&mut self) -> Wrapper {
        let speeds = [(); 2].map(|()| self.one_of([0, 1, 3, 4, 6, 8, 20]));
        match self.rng.u8(..19) {
            0 | 1 => Wrapper::Forever,
            2 => Wrapper::Loop,
            3 => Wrapper::Repeat(self.rng.u8(..3)),
            4 => Wrapper::RepeatUntil(self.flag()),
            5 | 6 => Wrapper::RepeatSaved(self.rng.u8(..4)),
            7 => Wrapper::Timeout(self.rng.u64(..12)),
            8 | 9 => Wrapper::During,
            10 => Wrapper::Defer,
            11 => Wrapper::Filter(self.key()),
            12 | 13 => Wrapper::PauseWhile(self.rng.usize(..2), self.rng.u8(..3) > 0),
            14 | 15 => Wrapper::TimeScale(self.flag(), speeds),
            16 => Wrapper::Named(self.rng.u8(..)),
            _ => Wrapper::Peek(self.rng.u8(..4), self.flag()),
        }
    }

    fn leaf(&mut self) -> Leaf {
        let (flag, value, key, time) =
            (self.flag(), self.rng.bool(), self.key(), self.rng.u64(..9));
        match self.rng.u8(..40) {
            0..7 => Leaf::Note,
            7..10 => Leaf::With(flag, value),
            10 => Leaf::Write(flag, value),
            11..16 => self.one_of([
                Leaf::Get,
                Leaf::Now,
                Leaf::Now,
                Leaf::Read,
                Leaf::Update,
                Leaf::Think(1),
            ]),
            16..19 => Leaf::Event(key),
            19..23 => {
                self.one_of([Leaf::Wait(key), Leaf::BusyWait(flag), Leaf::EventIf(key, flag)])
            }
            23..26 => Leaf::Until(flag, value),
            26..28 => Leaf::Frame,
            28..30 => Leaf::Tween(time),
            30..32 => self.one_of([Leaf::Each, Leaf::EachFrame, Leaf::Never]),
            32..34 => Leaf::SleepByMemory,
            _ => Leaf::Sleep(time),
        }
    }

    fn thought(&mut self) -> Program {
        Program::Leaf(Leaf::Think(self.rng.u8(..)))
    }

    fn flag(&mut self) -> Flag {
        self.rng.usize(..3)
    }

    fn key(&mut self) -> char {
        self.one_of(['a', 'b', 'c'])
    }

    fn one_of<T: Copy, const N: usize>(&mut self, choices: [T; N]) -> T {
        choices[self.rng.usize(..N)]
    }
}
