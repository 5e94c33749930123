//! What users may rely on of the public types, without a browser.

use std::panic::UnwindSafe;

use behaviors_web::drag::{Announcements, Cancelled, Drag, Dropped};
use behaviors_web::tour::{Ending, History, Labels, Notice, Outcome};
use behaviors_web::{Error, Event, Host, On};

const fn is_error<T: std::error::Error + 'static>() {}
const fn is_plain_data<T: Clone + Send + Sync + Unpin>() {}
const fn can_be_handed_over<T: Send + Unpin + UnwindSafe>() {}
const fn can_be_awaited_by_reference<T: Future + Unpin>() {}

const _: () = {
    is_error::<Error>();
    is_error::<Notice>();
    is_error::<Cancelled>();
    is_plain_data::<(Error, Notice, Ending, Outcome, History, Labels, Announcements)>();
    is_plain_data::<(Event, Dropped, Cancelled)>();
    can_be_handed_over::<Drag>();
    can_be_awaited_by_reference::<Host<std::marker::PhantomPinned>>();
    can_be_awaited_by_reference::<On<std::marker::PhantomPinned>>();
};
