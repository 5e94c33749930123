//! The one timer and the one animation frame that a host may have asked for.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use behaviors::Needs;
use wasm_bindgen::prelude::*;

use super::machine::Input;
use super::runner::RunnerId;
use crate::dom;

pub(super) struct Alarm {
    frame: Request,
    timer: Request,
    /// The page time that the timer is set for.
    due: Option<Duration>,
}

struct Request {
    /// The browser's handle, until it calls back.
    handle: Rc<Cell<Option<i32>>>,
    callback: Closure<dyn Fn(JsValue)>,
}

impl Request {
    fn new(runner: RunnerId, input: fn() -> Input) -> Self {
        let handle = Rc::new(Cell::new(None));
        let spent = Rc::clone(&handle);
        let callback = Closure::new(move |_| {
            spent.set(None);
            runner.deliver(input());
        });
        Self { handle, callback }
    }

    fn function(&self) -> &js_sys::Function {
        self.callback.as_ref().unchecked_ref()
    }
}

impl Alarm {
    pub(super) fn new(runner: RunnerId) -> Self {
        let frame = Request::new(runner, || Input::Frame);
        Self { frame, timer: Request::new(runner, || Input::Look), due: None }
    }

    /// A deadline gets its timer even while frames come, because a hidden tab has none.
    pub(super) fn set(&mut self, needs: Needs, now: Duration) {
        let window = dom::window();
        if !needs.frames() {
            self.cancel_frame();
        } else if self.frame.handle.get().is_none() {
            self.frame.handle.set(window.request_animation_frame(self.frame.function()).ok());
        }

        let due = needs.time_left().map(|left| now.saturating_add(left));
        if std::mem::replace(&mut self.due, due) != due {
            self.cancel_timer();
        }
        if let (Some(left), None) = (needs.time_left(), self.timer.handle.get()) {
            // The cast saturates: browsers fire a longer delay at once.
            let delay = (left.as_secs_f64() * 1000.0).ceil() as i32;
            let timer = self.timer.function();
            let handle = window.set_timeout_with_callback_and_timeout_and_arguments_0(timer, delay);
            self.timer.handle.set(handle.ok());
        }
    }

    fn cancel_frame(&self) {
        if let Some(handle) = self.frame.handle.take() {
            let _ = dom::window().cancel_animation_frame(handle);
        }
    }

    fn cancel_timer(&self) {
        if let Some(handle) = self.timer.handle.take() {
            dom::window().clear_timeout_with_handle(handle);
        }
    }
}

impl Drop for Alarm {
    fn drop(&mut self) {
        self.cancel_frame();
        self.cancel_timer();
    }
}
