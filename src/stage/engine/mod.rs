//! Turns host calls into steps of many behaviors, in an order that never varies.
//!
//! A *round* is one look, event, frame or deadline going to everyone it concerns, in spawn order.
//! Requests are carried out as soon as the step that made them is over, except that a post, and
//! whatever is queued behind it, waits for the round to end. So no event overtakes another.

mod inspecting;
mod requests;

use std::mem::take;
use std::pin::Pin;
use std::sync::Arc;
use std::task::Waker;
use std::time::Duration;

use super::kind::StageKind;
use super::queue::Queue;
use super::roster::{HeaderOf, Member, Roster};
use crate::keeper;
use crate::raw::pass;
use crate::state::{
    self, BehaviorId, Board, Key, Mode, Nanos, Needs, Origin, Site, TaskFlags, lock,
};
use crate::step::{self, Delivery, Task};

/// On whose behalf steps are being taken.
#[derive(Clone, Copy, PartialEq)]
enum Cause {
    Host,
    /// Later requests wait until this one is complete.
    Request,
}

/// Which requests may be carried out now.
#[derive(Clone, Copy, PartialEq)]
enum Moment {
    WithinRound,
    BetweenRounds,
}

pub(super) struct Engine<K: StageKind> {
    pub(super) roster: Roster<K>,
    pub(super) queue: Arc<Queue<K>>,
    board: Arc<Board>,
    /// The board again. During a host call it has changed places with the thread's.
    lent_board: Option<Arc<Board>>,
    /// Those on the key that is being delivered.
    listeners: Vec<BehaviorId>,
    pub(super) now: Nanos,
    /// The length of trace that new behaviors are inspected with.
    history: Option<usize>,
    /// Whether one behavior has written to the world since another's condition last looked.
    has_unseen_write: bool,
    /// The thread's count of writes before the step in progress, while anyone has a condition.
    writes: u64,
}

/// While this lives, the thread's requests count as made inside. It is a guard because a posted
/// event's destructor can panic out of the call.
pub(super) struct HostCall<'a, K: StageKind> {
    pub(super) engine: &'a mut Engine<K>,
}

impl<K: StageKind> Drop for HostCall<'_, K> {
    #[inline]
    fn drop(&mut self) {
        self.engine.board.end_call();
        step::swap_board(&mut self.engine.lent_board);
        keeper::end_call();
    }
}

impl<K: StageKind> Engine<K> {
    pub(super) fn new() -> Self {
        let roster = Roster::new();
        let board = Arc::clone(&roster.wakes.board);
        Self {
            roster,
            queue: Arc::new(Queue::new(Arc::clone(&board))),
            lent_board: Some(Arc::clone(&board)),
            board,
            listeners: Vec::new(),
            now: 0,
            history: None,
            has_unseen_write: false,
            writes: 0,
        }
    }

    pub(super) fn spawn(&mut self, task: Pin<Box<K::Task>>) -> BehaviorId {
        let queue = Arc::clone(&self.queue);
        let mut state = queue.lock();
        state.newcomers.push(Member::new(task));
        self.adopt(&mut state.newcomers);
        let index = self.roster.end() - 1;
        self.make_due(index);
        self.roster.header(index).id()
    }

    #[inline]
    pub(super) fn host_call(&mut self) -> HostCall<'_, K> {
        self.board.begin_call();
        step::swap_board(&mut self.lent_board);
        self.writes = pass(|pass| pass.writes.get());
        HostCall { engine: self }
    }

    #[inline]
    pub(super) fn start(&mut self, world: &mut K::World) {
        self.hear_outside(world);
        self.look(world);
    }

    pub(super) fn feed(&mut self, event: &K::Event, world: &mut K::World) {
        self.start(world);
        self.host_round(TaskFlags::EVENTS, Delivery::event(event), world);
    }

    pub(super) fn send(&mut self, id: BehaviorId, event: &K::Event, world: &mut K::World) {
        // The look is a round of its own, so that what it posts comes before the event.
        if let Some(index) = self.roster.find(id)
            && self.roster.header(index).has(TaskFlags::CONDITIONS)
        {
            self.make_due(index);
        }
        self.hear_outside(world);
        self.host_round(TaskFlags::DUE, Delivery::NOTHING, world);
        self.step_one(id, TaskFlags::EVENTS, Delivery::event(event), world);
        self.end_round(world);
    }

    pub(super) fn feed_on(&mut self, key: Key, event: &K::Event, world: &mut K::World) {
        self.hear_outside(world);
        self.host_round(TaskFlags::DUE, Delivery::NOTHING, world);
        self.signal(key, TaskFlags::CONDITIONS, Delivery::NOTHING, world);
        self.end_round(world);
        self.signal(key, TaskFlags::EVENTS, Delivery::keyed(event), world);
        self.end_round(world);
    }

    pub(super) fn audit(&mut self, world: &mut K::World) -> Vec<(BehaviorId, Site)> {
        self.start(world);
        self.board.set_signal(Key::AUDIT);
        for index in 0..self.roster.end() {
            if self.roster.header(index).has(TaskFlags::SIGNALS) {
                self.step(index, Delivery::SIGNAL, world);
            }
        }
        self.end_round(world);
        take(&mut lock(&self.board.missed))
    }

    #[inline]
    pub(super) fn tick(&mut self, elapsed: Duration, world: &mut K::World) {
        self.start(world);
        self.visit_deadlines(state::advance(self.now, state::nanos(elapsed)), world);
        self.host_round(TaskFlags::FRAMES, Delivery::FRAME, world);
    }

    pub(super) fn catch_up(&mut self, elapsed: Duration, world: &mut K::World) {
        let end = state::advance(self.now, state::nanos(elapsed));
        if self.board.has_any_requests() {
            // As late as can be, but before any step: what a step asks must not overtake these.
            self.now = end.min(self.roster.next_deadline() - 1).max(self.now);
            self.hear_outside(world);
        }
        self.visit_deadlines(end, world);
        self.hear_wakes();
        self.look(world);
    }

    pub(super) fn cancel(&mut self, id: BehaviorId, world: &mut K::World) {
        self.hear_outside(world);
        self.cancel_one(id, world);
        self.end_round(world);
    }

    pub(super) fn len(&self) -> usize {
        self.roster.live() + self.queue.lock().newcomers.len()
    }

    pub(super) fn contains(&self, id: BehaviorId) -> bool {
        let is_newcomer =
            || self.queue.lock().newcomers.binary_search_by_key(&id, |it| it.header.id()).is_ok();
        self.roster.find(id).is_some() || self.board.has_any_requests() && is_newcomer()
    }

    pub(super) fn needs(&self) -> Needs {
        Needs::new(self.roster.wants(), self.is_woken(), self.roster.next_deadline(), self.now)
    }

    pub(super) fn set_waker(&mut self, waker: Waker) {
        self.board.host.set(Some(waker));
        if self.is_woken() {
            self.board.host.wake();
        }
    }

    fn is_woken(&self) -> bool {
        let needs_look =
            self.has_unseen_write && self.roster.wants().intersects(TaskFlags::CONDITIONS);
        needs_look || self.board.has_any_requests() || self.roster.wakes.has_woken()
    }

    pub(super) fn adopt_newcomers(&mut self) {
        self.adopt(&mut Arc::clone(&self.queue).lock().newcomers);
    }

    fn adopt(&mut self, newcomers: &mut Vec<Member<K>>) {
        for member in newcomers.drain(..) {
            let index = self.roster.push(member);
            if self.history.is_some() {
                self.inspect_at(index, self.history);
            }
        }
    }

    fn make_due(&mut self, index: usize) {
        self.roster.update(index, |_, header| header.make_due());
    }

    #[inline]
    fn look(&mut self, world: &mut K::World) {
        self.host_round(TaskFlags::DUE | TaskFlags::CONDITIONS, Delivery::NOTHING, world);
    }

    #[inline]
    fn hear_wakes(&mut self) {
        if self.roster.wakes.has_woken() {
            self.collect_wakes();
        }
    }

    #[inline(never)]
    fn collect_wakes(&mut self) {
        Arc::clone(&self.roster.wakes).take_woken(|id| {
            // A later step of the same call may have answered the wake already.
            if let Some(index) =
                self.roster.find(id).filter(|&it| self.roster.header(it).is_woken())
            {
                self.make_due(index);
            }
        });
    }

    #[inline]
    fn host_round(
        &mut self,
        wanted: TaskFlags,
        delivery: Delivery<'_, K::Event>,
        world: &mut K::World,
    ) {
        if self.roster.wants().intersects(wanted) {
            self.round(wanted, delivery, Cause::Host, world);
            self.end_round(world);
        }
    }

    /// Steps everyone who waits for any of `wanted`, and returns how many that was.
    fn round(
        &mut self,
        wanted: TaskFlags,
        delivery: Delivery<'_, K::Event>,
        cause: Cause,
        world: &mut K::World,
    ) -> usize {
        // Those spawned during the round began after its input.
        let end = self.roster.end();
        self.has_unseen_write &= !wanted.contains(TaskFlags::CONDITIONS);
        let (mut from, mut steps, mut may_carry_out) = (0, 0, cause == Cause::Host);
        while let Some((first, mut waiting)) = self.roster.next_waiting(wanted, from) {
            while waiting != 0 {
                let index = first + waiting.trailing_zeros() as usize;
                if index >= end {
                    return steps;
                }
                self.step(index, delivery, world);
                (from, steps, waiting) = (index + 1, steps + 1, waiting & (waiting - 1));
                if self.board.has_requests(Origin::Inside) {
                    std::hint::cold_path();
                    may_carry_out = may_carry_out && self.carry_out(Moment::WithinRound, world);
                    // That may have changed who waits.
                    break;
                }
            }
        }
        steps
    }

    #[inline]
    fn end_round(&mut self, world: &mut K::World) {
        if self.board.has_requests(Origin::Inside) {
            self.carry_out(Moment::BetweenRounds, world);
        }
        self.tidy();
    }

    /// This may renumber the members, so no round over them may be under way.
    #[inline]
    fn tidy(&mut self) {
        if self.roster.is_mostly_finished() && self.roster.compact() {
            self.queue.shrink();
        }
    }

    #[inline]
    fn visit_deadlines(&mut self, end: Nanos, world: &mut K::World) {
        if self.roster.may_have_due(end) {
            self.wake_sleepers(end, world);
        }
        self.now = end;
    }

    fn wake_sleepers(&mut self, end: Nanos, world: &mut K::World) {
        // While a post waits, only the rest of this instant's round may run.
        let mut post_waits = false;
        loop {
            match self.roster.pop_due(if post_waits { self.now } else { end }) {
                Some(timer) => {
                    self.now = timer.deadline;
                    self.step(timer.member, Delivery::NOTHING, world);
                    if !post_waits && self.board.has_requests(Origin::Inside) {
                        post_waits = !self.carry_out(Moment::WithinRound, world);
                        // Timers are rebuilt along with the members, so this round survives it.
                        self.tidy();
                    }
                }
                None if post_waits => {
                    self.end_round(world);
                    post_waits = false;
                }
                None => return self.tidy(),
            }
        }
    }

    fn step_one(
        &mut self,
        id: BehaviorId,
        wanted: TaskFlags,
        delivery: Delivery<'_, K::Event>,
        world: &mut K::World,
    ) {
        if let Some(index) = self.roster.find(id).filter(|&it| self.roster.header(it).has(wanted)) {
            self.roster.prefetch(index);
            self.step(index, delivery, world);
        }
    }

    #[inline(always)]
    fn step(&mut self, index: usize, mut delivery: Delivery<'_, K::Event>, world: &mut K::World) {
        let now = self.now;
        delivery.mode |= Mode::STAGED;
        self.run(index, |task, header| _ = task.step(header, now, delivery, world));
    }

    fn cancel_one(&mut self, id: BehaviorId, world: &mut K::World) {
        if let Some(index) = self.roster.find(id) {
            self.cancel_at(index, world);
        }
    }

    fn cancel_at(&mut self, index: usize, world: &mut K::World) {
        let now = self.now;
        self.run(index, |task, header| task.cancel(header, now, Mode::STAGED, world));
    }

    #[inline(always)]
    fn run(&mut self, index: usize, run: impl FnOnce(Pin<&mut K::Task>, &mut HeaderOf<K>)) {
        self.roster.update(
            index,
            #[inline(always)]
            |task, header| {
                self.queue.note_step(header.id());
                run(task, header);
            },
        );
        let writes = pass(|pass| pass.writes.get());
        if self.roster.has_watchers() && writes != self.writes {
            self.writes = writes;
            self.has_unseen_write =
                self.has_unseen_write || self.roster.has_watchers_besides(index);
        }
    }
}
