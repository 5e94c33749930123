//! What the documentation of `Stage` and `StageHandle` says that a crowd does.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use super::script::{Action, Entry, Request, Script, Wait};

#[derive(Default)]
pub struct Model {
    members: BTreeMap<usize, Member>,
    spawned: usize,
    queue: VecDeque<Queued>,
    now: u64,
    pub flag: bool,
    pub log: Vec<Entry>,
    pub faults: Vec<usize>,
}

struct Member {
    script: Rc<Script>,
    next_action: usize,
    state: State,
}

#[derive(Clone, Copy)]
enum State {
    /// Spawned by the host: starts at the next look.
    New,
    /// Spawned through a handle: starts when its request's turn comes.
    Queued,
    Waiting {
        wait: Wait,
        deadline: Option<u64>,
    },
    /// Has asked for its own cancellation.
    Halted,
}

#[derive(Clone, Copy)]
enum Queued {
    Start(usize),
    Cancel(usize),
    Post(Option<usize>, u8),
}

#[derive(Clone, Copy, PartialEq)]
enum Input {
    Look,
    Event(u8),
    Deadline,
    Frame,
}

impl Model {
    pub fn len(&self) -> usize {
        self.members.len()
    }

    pub fn contains(&self, number: usize) -> bool {
        self.members.contains_key(&number)
    }

    pub fn time_left(&self) -> Option<u64> {
        let deadline = |member: &Member| match member.state {
            State::Waiting { deadline, .. } => deadline,
            _ => None,
        };
        self.members.values().filter_map(deadline).min().map(|deadline| deadline - self.now)
    }

    pub fn spawn(&mut self, script: Rc<Script>) {
        self.add(script, State::New);
    }

    pub fn feed(&mut self, event: u8) {
        self.carry_out(true);
        self.host_round(Input::Look, self.everyone());
        self.host_round(Input::Event(event), self.everyone());
    }

    pub fn send(&mut self, number: usize, event: u8) {
        self.carry_out(true);
        let mut looking = self.new_members();
        looking.push(number);
        looking.sort_unstable();
        looking.dedup();
        self.host_round(Input::Look, looking);
        self.host_round(Input::Event(event), vec![number]);
    }

    pub fn tick(&mut self, time: u64) {
        self.carry_out(true);
        self.host_round(Input::Look, self.everyone());
        let end = self.now + time;
        while let Some(left) = self.time_left().filter(|left| self.now + left <= end) {
            self.now += left;
            self.host_round(Input::Deadline, self.everyone());
        }
        self.now = end;
        self.host_round(Input::Frame, self.everyone());
    }

    pub fn cancel(&mut self, number: usize) {
        self.carry_out(true);
        self.remove(number);
        self.carry_out(true);
    }

    pub fn clear(&mut self) {
        self.everyone().into_iter().for_each(|number| self.remove(number));
        self.members.clear();
        self.queue.clear();
    }

    pub fn request(&mut self, request: &Request, from: usize) {
        let target = |offset| from.checked_add_signed(offset).filter(|&it| it < self.spawned);
        let queued = match *request {
            Request::Spawn(ref script) => {
                Some(Queued::Start(self.add(Rc::clone(script), State::Queued)))
            }
            Request::Cancel(offset) => target(offset).map(Queued::Cancel),
            Request::Post(event) => Some(Queued::Post(None, event)),
            Request::Send(offset, event) => target(offset).map(|to| Queued::Post(Some(to), event)),
        };
        self.queue.extend(queued);
    }

    fn add(&mut self, script: Rc<Script>, state: State) -> usize {
        self.members.insert(self.spawned, Member { script, next_action: 0, state });
        self.spawned += 1;
        self.spawned - 1
    }

    fn everyone(&self) -> Vec<usize> {
        self.members.keys().copied().collect()
    }

    fn new_members(&self) -> Vec<usize> {
        self.members
            .iter()
            .filter(|(_, it)| matches!(it.state, State::New))
            .map(|(&number, _)| number)
            .collect()
    }

    fn host_round(&mut self, input: Input, numbers: Vec<usize>) {
        for number in numbers {
            self.offer(number, input);
            self.carry_out(false);
        }
        self.carry_out(true);
    }

    /// A post, and all that is queued behind it, waits for the round to be over.
    fn carry_out(&mut self, round_is_over: bool) {
        while let Some(queued) =
            self.queue.pop_front_if(|it| round_is_over || !matches!(it, Queued::Post(..)))
        {
            match queued {
                Queued::Start(number) => self.run(number),
                Queued::Cancel(number) => self.remove(number),
                Queued::Post(to, event) => {
                    let audience = to.map_or_else(|| self.everyone(), |to| vec![to]);
                    if to.is_some() {
                        self.new_members().into_iter().for_each(|number| self.run(number));
                    }
                    for input in [Input::Look, Input::Event(event)] {
                        audience.iter().for_each(|&number| self.offer(number, input));
                    }
                }
            }
        }
    }

    fn offer(&mut self, number: usize, input: Input) {
        let goes_on = match self.members.get(&number).map(|member| member.state) {
            Some(State::New) => input == Input::Look,
            Some(State::Waiting { wait, deadline }) => {
                let is_due = deadline == Some(self.now);
                let is_touched = match input {
                    Input::Look => wait.flag.is_some(),
                    Input::Event(_) => wait.event.is_some(),
                    Input::Deadline => is_due,
                    Input::Frame => wait.frame,
                };
                let is_awaited =
                    input == Input::Frame || wait.event.map(Input::Event) == Some(input);
                is_touched && (is_awaited || is_due || wait.flag == Some(self.flag))
            }
            Some(State::Queued | State::Halted) | None => false,
        };
        if goes_on {
            self.run(number);
        }
    }

    /// Runs a member up to its next wait.
    fn run(&mut self, number: usize) {
        let Some(member) = self.members.get_mut(&number) else { return };
        // From here on it has begun, and so has an exit.
        member.state = State::Halted;
        let (script, mut is_halted) = (Rc::clone(&member.script), false);
        for (index, action) in script.actions.iter().enumerate().skip(member.next_action) {
            self.log.push(Entry::Reached(number, index, self.now));
            match *action {
                Action::Wait(_) if is_halted => return,
                Action::Wait(wait) if wait.flag == Some(self.flag) => {}
                Action::Wait(wait) => {
                    let state =
                        State::Waiting { wait, deadline: wait.time.map(|time| self.now + time) };
                    self.members.insert(
                        number,
                        Member { script: Rc::clone(&script), next_action: index + 1, state },
                    );
                    return;
                }
                Action::Request(ref request) => {
                    is_halted |= matches!(request, Request::Cancel(0));
                    self.request(request, number);
                }
                Action::SetFlag(value) => self.flag = value,
                Action::Panic => {
                    self.faults.push(number);
                    break;
                }
            }
        }
        self.remove(number);
    }

    fn remove(&mut self, number: usize) {
        let Some(member) = self.members.remove(&number) else { return };
        if !matches!(member.state, State::New | State::Queued) {
            self.log.push(Entry::Exited(number));
            member.script.on_exit.iter().for_each(|request| self.request(request, number));
        }
    }
}
