//! The one timer and the one animation frame that a host may have asked for.

use behaviors::Needs;
use js_sys::Function;

use crate::js;

/// The browser's handles.
#[derive(Default)]
pub(super) struct Alarm {
    frame: Option<i32>,
    timer: Option<i32>,
}

impl Alarm {
    /// A deadline gets its timer even while frames come, because a hidden tab has none.
    pub(super) fn set(&mut self, needs: Needs, on_frame: &Function, on_time: &Function) {
        // Asking again for a frame that is about to come would put it off until the next.
        if !needs.frames() {
            self.cancel_frame();
        } else if self.frame.is_none() {
            self.frame = Some(js::request_frame(on_frame));
        }

        self.cancel_timer();
        // The cast saturates: browsers fire a longer delay at once.
        let delay = needs.time_left().map(|left| (left.as_secs_f64() * 1000.0).ceil() as i32);
        self.timer = delay.map(|delay| js::set_timeout(on_time, delay));
    }

    pub(super) fn cancel_frame(&mut self) {
        if let Some(handle) = self.frame.take() {
            js::cancel_frame(handle);
        }
    }

    fn cancel_timer(&mut self) {
        if let Some(handle) = self.timer.take() {
            js::clear_timeout(handle);
        }
    }
}

impl Drop for Alarm {
    fn drop(&mut self) {
        self.cancel_frame();
        self.cancel_timer();
    }
}
