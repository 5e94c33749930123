//! Turns the browser's callbacks into host calls, one at a time.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;
use std::task::{Context, Poll, Wake, Waker};
use std::time::Duration;

use js_sys::Function;

use super::alarm::Alarm;
use super::listeners::Listeners;
use super::machine::{Input, Machine};
use super::watcher::Watcher;
use crate::error::{CHAIN_LIMIT, Error};
use crate::event::Event;
use crate::failure::{self, Failure};
use crate::js;

thread_local! {
    /// Owns every unfinished runner, so that a callback or a waker needs only an id.
    static RUNNING: RefCell<Vec<Rc<Runner>>> = const { RefCell::new(Vec::new()) };
    static STEPPING: Cell<Option<RunnerId>> = const { Cell::new(None) };
    static NEXT_ID: Cell<usize> = const { Cell::new(0) };
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct RunnerId(usize);

impl RunnerId {
    pub(super) fn get(self) -> Option<Rc<Runner>> {
        RUNNING.with_borrow(|running| running.iter().find(|runner| runner.id == self).cloned())
    }

    fn listener(self) -> Function {
        js::callback(move |event| {
            let event = Event::new(event);
            if let Some(runner) = self.get()
                && !runner.listeners.borrow().heard_further_out(&event)
            {
                runner.deliver(Input::Event(event));
            }
        })
    }

    fn shadow_listener(self) -> Function {
        js::callback(move |event| {
            let mut event = Event::new(event);
            event.is_from_shadow = true;
            if let Some(runner) = self.get() {
                let is_wanted = runner.listeners.borrow().hears_kind_of(&event);
                runner.deliver(if is_wanted { Input::Event(event) } else { Input::Look });
            }
        })
    }

    fn callback(self, input: fn() -> Input) -> Function {
        js::callback(move |_| {
            if let Some(runner) = self.get() {
                runner.deliver(input());
            }
        })
    }
}

impl Wake for RunnerId {
    fn wake(self: Arc<Self>) {
        // A runner that is busy asks about wakes when it is done. Any other looks soon and not at
        // once, because whoever wakes us may be in the middle of something.
        if let Some(runner) = self.get()
            && runner.active.try_borrow_mut().is_ok()
        {
            js::queue_microtask(&runner.look);
        }
    }
}

pub(super) fn look_again() {
    for runner in RUNNING.with_borrow(Clone::clone) {
        if runner.active.try_borrow_mut().is_ok() {
            js::queue_microtask(&runner.look);
        } else {
            // In the queue, a behavior that keeps asking for this is caught as a runaway.
            runner.queue.borrow_mut().push_back(Input::Look);
        }
    }
}

/// The runner whose behavior is taking a step.
pub(super) fn stepping() -> Option<Rc<Runner>> {
    STEPPING.get()?.get()
}

pub(super) struct Runner {
    id: RunnerId,
    /// Borrowed for as long as the behavior is being called, and `None` once it is finished.
    active: RefCell<Option<Active>>,
    queue: RefCell<VecDeque<Input>>,
    look: Function,
    frame: Function,
    shadow_listener: Function,
    pub(super) listeners: RefCell<Listeners>,
    is_cancelled: Cell<bool>,
    failure: Failure,
    awaiting_end: Cell<Option<Waker>>,
}

struct Active {
    machine: Box<dyn Machine>,
    /// The page's time at the last host call.
    clock: Duration,
    alarm: Alarm,
    watcher: Option<Rc<Watcher>>,
}

impl Runner {
    pub(super) fn start(mut machine: Box<dyn Machine>) -> Rc<Self> {
        let id = RunnerId(NEXT_ID.replace(NEXT_ID.get() + 1));
        machine.set_waker(Arc::new(id).into());
        let active = Active { machine, clock: page_time(), alarm: Alarm::default(), watcher: None };
        let runner = Rc::new(Self {
            id,
            active: RefCell::new(Some(active)),
            queue: RefCell::default(),
            look: id.callback(|| Input::Look),
            frame: id.callback(|| Input::Frame),
            shadow_listener: id.shadow_listener(),
            listeners: RefCell::new(Listeners::new(id.listener())),
            is_cancelled: Cell::new(false),
            failure: Failure::default(),
            awaiting_end: Cell::new(None),
        });
        RUNNING.with_borrow_mut(|running| running.push(Rc::clone(&runner)));
        runner.deliver(Input::Look);
        runner
    }

    pub(super) fn is_finished(&self) -> bool {
        self.id.get().is_none()
    }

    pub(super) fn poll_end(&self, context: &Context<'_>) -> Poll<Result<(), Error>> {
        if self.is_finished() {
            return Poll::Ready(self.failure.take().map_or(Ok(()), Err));
        }
        self.awaiting_end.set(Some(context.waker().clone()));
        Poll::Pending
    }

    pub(super) fn cancel(&self) {
        self.is_cancelled.set(true);
        self.deliver(Input::Look);
    }

    pub(super) fn deliver(&self, input: Input) {
        self.queue.borrow_mut().push_back(input);
        // If it is borrowed, the behavior caused this, and the call further up will get to it.
        let Ok(mut slot) = self.active.try_borrow_mut() else { return };
        let Some(active) = slot.as_mut() else { return };

        let outer = STEPPING.replace(Some(self.id));
        self.failure.catch(|| {
            self.drain(active);
            if self.must_stop() {
                active.machine.cancel();
            }
        });
        STEPPING.set(outer);

        if active.machine.is_finished() {
            *slot = None;
            drop(slot);
            self.retire();
        } else {
            let needs = active.machine.needs();
            active.alarm.set(needs, &self.frame, &self.look);
            if needs.woken() {
                js::queue_microtask(&self.look);
            }
        }
        self.listeners.borrow_mut().remove_unused();
    }

    fn must_stop(&self) -> bool {
        self.is_cancelled.get() || self.failure.has_happened()
    }

    fn drain(&self, active: &mut Active) {
        for _ in 0..CHAIN_LIMIT {
            if self.must_stop() || active.machine.is_finished() {
                return;
            }
            let queued = self.queue.borrow_mut().pop_front();
            let Some(input) = queued.or_else(|| active.look_again(self)) else {
                return;
            };
            if let Input::Frame = input {
                active.alarm.cancel_frame();
            }
            let now = page_time();
            let elapsed = now.saturating_sub(std::mem::replace(&mut active.clock, now));
            active.machine.advance(elapsed, &input);
        }
        failure::fail(Error::Runaway);
    }

    fn retire(&self) {
        RUNNING.with_borrow_mut(|running| running.retain(|runner| runner.id != self.id));
        self.queue.take();
        self.listeners.borrow_mut().remove_all();
        if let Some(waker) = self.awaiting_end.take() {
            waker.wake();
        }
    }
}

impl Active {
    /// Watches the page while a condition waits, and asks for a look if one may have missed a change.
    fn look_again(&mut self, runner: &Runner) -> Option<Input> {
        if !self.machine.needs().conditions() {
            self.watcher = None;
            return None;
        }
        let has_changed = self.watcher.as_ref().is_none_or(|watcher| watcher.take_changes());
        self.watcher.get_or_insert_with(|| Watcher::new(&runner.look, &runner.shadow_listener));
        has_changed.then_some(Input::Look)
    }
}

fn page_time() -> Duration {
    Duration::from_micros((js::now() * 1000.0) as u64)
}
