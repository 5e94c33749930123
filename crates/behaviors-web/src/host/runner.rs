//! Turns the browser's callbacks into host calls, one at a time.

use std::cell::{Cell, RefCell};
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

/// The runner whose behavior is taking a step.
pub(super) fn stepping() -> Option<Rc<Runner>> {
    STEPPING.get()?.get()
}

/// Reports `error`, and cancels the behavior that is taking a step once that step is over.
pub(crate) fn fail(error: Error) {
    let runner = stepping();
    if runner.as_ref().is_some_and(|runner| runner.error.borrow().is_some()) {
        return;
    }
    web_sys::console::error_1(&format!("behaviors-web: {error}").into());
    if let Some(runner) = runner {
        runner.error.replace(Some(error));
        runner.is_cancelled.set(true);
    }
}

pub(super) struct Runner {
    id: RunnerId,
    /// Borrowed for as long as the behavior is being called, and `None` once it is finished.
    active: RefCell<Option<Active>>,
    queue: RefCell<Vec<Input>>,
    look: Function,
    frame: Function,
    pub(super) listeners: RefCell<Listeners>,
    is_cancelled: Cell<bool>,
    error: RefCell<Option<Error>>,
    awaiting_end: Cell<Option<Waker>>,
}

struct Active {
    machine: Box<dyn Machine>,
    /// The page's time at the last host call, in nanoseconds.
    clock: u64,
    alarm: Alarm,
    watcher: Option<Watcher>,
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
            listeners: RefCell::new(Listeners::new(id)),
            is_cancelled: Cell::new(false),
            error: RefCell::new(None),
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
            return Poll::Ready(self.error.take().map_or(Ok(()), Err));
        }
        self.awaiting_end.set(Some(context.waker().clone()));
        Poll::Pending
    }

    pub(super) fn cancel(&self) {
        self.is_cancelled.set(true);
        self.deliver(Input::Look);
    }

    pub(super) fn deliver(&self, input: Input) {
        self.queue.borrow_mut().push(input);
        // If it is borrowed, the behavior caused this, and the call further up will get to it.
        let Ok(mut slot) = self.active.try_borrow_mut() else { return };
        let Some(active) = slot.as_mut() else { return };

        let outer = STEPPING.replace(Some(self.id));
        self.drain(active);
        if self.is_cancelled.get() {
            active.machine.cancel();
        }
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

    fn drain(&self, active: &mut Active) {
        for _ in 0..CHAIN_LIMIT {
            if self.is_cancelled.get() || active.machine.is_finished() {
                return;
            }
            let Some(input) = self.dequeue().or_else(|| active.look_again(&self.look)) else {
                return;
            };
            if let Input::Frame = input {
                active.alarm.cancel_frame();
            }
            let now = page_time();
            let elapsed = now.saturating_sub(std::mem::replace(&mut active.clock, now));
            active.machine.advance(Duration::from_nanos(elapsed), &input);
        }
        fail(Error::Runaway);
    }

    fn dequeue(&self) -> Option<Input> {
        let mut queue = self.queue.borrow_mut();
        (!queue.is_empty()).then(|| queue.remove(0))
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
    fn look_again(&mut self, look: &Function) -> Option<Input> {
        if !self.machine.needs().conditions() {
            self.watcher = None;
            return None;
        }
        let has_changed = self.watcher.as_ref().is_none_or(Watcher::take_changes);
        self.watcher.get_or_insert_with(|| Watcher::new(look));
        has_changed.then_some(Input::Look)
    }
}

fn page_time() -> u64 {
    (js::now() * 1000.0) as u64 * 1000
}
