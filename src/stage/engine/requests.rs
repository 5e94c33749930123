//! Carries out what was asked for through a handle or a bell.

use std::mem::take;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::{Cause, Engine, Moment};
use crate::stage::kind::StageKind;
use crate::stage::queue::{Audience, Queue, Request};
use crate::state::{BehaviorId, Key, Origin, TaskFlags, lock};
use crate::step::Delivery;

impl<K: StageKind> Engine<K> {
    pub(in crate::stage) fn clear(&mut self, world: &mut K::World) {
        self.queue.accept_outside();
        for index in 0..self.roster.end() {
            self.cancel_at(index, world);
        }
        let queue = Arc::clone(&self.queue);
        while let Some((request, origin)) = self.next_request(&queue, Moment::BetweenRounds, 0) {
            match request {
                Request::Start(id) | Request::Cancel(id) => self.cancel_one(id, world),
                Request::Post { unpack, .. } => unpack(&queue, origin, &mut |_| {}),
                Request::Touch(_) | Request::Ring(..) => {}
            }
        }
        self.tidy();
    }

    /// Wakes first, so that the woken have moved on before a post reaches them.
    #[inline]
    pub(super) fn hear_outside(&mut self, world: &mut K::World) {
        self.hear_wakes();
        if self.board.has_any_requests() {
            self.carry_out_outside(world);
        }
    }

    #[inline(never)]
    fn carry_out_outside(&mut self, world: &mut K::World) {
        self.queue.accept_outside();
        self.carry_out(Moment::BetweenRounds, world);
    }

    /// Carries out requests in order. Returns whether all were, or else a post has to wait.
    pub(super) fn carry_out(&mut self, moment: Moment, world: &mut K::World) -> bool {
        let queue = Arc::clone(&self.queue);
        let mut steps = 0;
        while let Some((request, origin)) = self.next_request(&queue, moment, take(&mut steps)) {
            match request {
                Request::Start(id) => match (self.roster.find(id), origin) {
                    // It starts in the coming look, in order with the host's own spawns.
                    (Some(index), Origin::Outside) => self.make_due(index),
                    (Some(index), Origin::Inside) => self.step(index, Delivery::NOTHING, world),
                    (None, _) => {}
                },
                Request::Cancel(id) => self.cancel_one(id, world),
                // A runaway's backlog can be a million broadcasts, each to the whole crowd.
                Request::Post { to: Audience::Everyone, unpack, is_chained: true }
                    if queue.lock().chain.is_stopped() =>
                {
                    unpack(&queue, origin, &mut |_| {});
                }
                Request::Post { to, unpack, .. } => {
                    unpack(&queue, origin, &mut |event| steps = self.deliver(to, event, world));
                }
                Request::Touch(key) => {
                    steps = self.signal(key, TaskFlags::SIGNALS, Delivery::SIGNAL, world);
                }
                Request::Ring(id, key) => self.ring(id, key, world),
            }
            if moment == Moment::BetweenRounds {
                self.tidy();
            }
        }
        !self.board.has_requests(Origin::Inside)
    }

    /// `steps` is how many the last request caused.
    fn next_request(
        &mut self,
        queue: &Queue<K>,
        moment: Moment,
        steps: usize,
    ) -> Option<(Request<K>, Origin)> {
        let mut state = queue.lock();
        state.chain.end_request(steps);
        self.adopt(&mut state.newcomers);
        queue.pop(&mut state, moment == Moment::BetweenRounds)
    }

    /// Delivers a post as the host would: conditions get a look first. Returns the steps that a
    /// broadcast took.
    fn deliver(&mut self, to: Audience, event: &K::Event, world: &mut K::World) -> usize {
        let (looks, delivery) = (TaskFlags::DUE | TaskFlags::CONDITIONS, Delivery::event(event));
        match to {
            Audience::Everyone => {
                self.round(looks, Delivery::NOTHING, Cause::Request, world)
                    + self.round(TaskFlags::EVENTS, delivery, Cause::Request, world)
            }
            Audience::One(id) => {
                self.round(TaskFlags::DUE, Delivery::NOTHING, Cause::Request, world);
                self.step_one(id, looks, Delivery::NOTHING, world);
                self.step_one(id, TaskFlags::EVENTS, delivery, world);
                0
            }
            Audience::Listeners(key) => {
                self.signal(key, looks, Delivery::NOTHING, world)
                    + self.signal(key, TaskFlags::EVENTS, Delivery::keyed(event), world)
            }
        }
    }

    /// Steps those on `key` who wait for any of `wanted`, and returns how many are on it.
    pub(super) fn signal(
        &mut self,
        key: Key,
        wanted: TaskFlags,
        delivery: Delivery<'_, K::Event>,
        world: &mut K::World,
    ) -> usize {
        // New behaviors have yet to say what they listen on.
        if self.roster.wants().contains(TaskFlags::DUE) {
            self.round(TaskFlags::DUE, Delivery::NOTHING, Cause::Request, world);
        }
        let mut listeners = take(&mut self.listeners);
        lock(&self.board.listeners).collect(key, &mut listeners);
        self.board.set_signal(key);
        let count = listeners.len();
        listeners.drain(..).for_each(|id| self.step_one(id, wanted, delivery, world));
        self.listeners = listeners;
        count
    }

    fn ring(&mut self, id: BehaviorId, key: Key, world: &mut K::World) {
        let has_run_away = self.queue.lock().chain.rings_run_away(self.roster.live());
        self.board.has_run_away.store(has_run_away, Ordering::Relaxed);
        self.board.set_signal(key);
        self.step_one(id, TaskFlags::SIGNALS, Delivery::SIGNAL, world);
        self.board.has_run_away.store(false, Ordering::Relaxed);
    }
}
