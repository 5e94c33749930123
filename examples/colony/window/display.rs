//! Opens a window if there is a display.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex};

use macroquad::prelude::*;

/// A missing display, library or driver makes macroquad panic, so until the window is there a panic
/// is kept as the reason and not printed.
pub fn open(settings: Conf, body: impl Future<Output = ()> + 'static) -> Result<(), String> {
    let reason = Arc::new(Mutex::new(None));
    let noted = Arc::clone(&reason);
    panic::set_hook(Box::new(move |panic| {
        *noted.lock().unwrap() = Some(panic.payload_as_str().unwrap_or("no reason").to_owned());
    }));
    let opened = async {
        drop(panic::take_hook());
        body.await;
    };
    let show = AssertUnwindSafe(|| macroquad::Window::from_config(settings, opened));
    let outcome = panic::catch_unwind(show);
    drop(panic::take_hook());
    let reason = reason.lock().unwrap().take();
    outcome.map_err(|panic| reason.unwrap_or_else(|| panic::resume_unwind(panic)))
}
