//! Lets a user finish typing before the next step takes the focus.

use std::cell::Cell;
use std::time::Duration;

use behaviors::{first, forever};

use super::session::Session;
use crate::event::Event;
use crate::js::any;
use crate::page::Page;

const PAUSE: Duration = Duration::from_secs(1);
const USER_INPUT: &str = "keydown beforeinput pointerdown";

/// Ends when `goal` has, and any typing that met it has paused or left the field.
pub(super) async fn and_pause<T>(session: &Session, goal: impl IntoFuture<Output = T>) -> T {
    let (cx, was_typing) = (session.cx, Cell::new(false));
    let watch = forever(|| async { was_typing.set(is_typing(&cx.on(USER_INPUT).await)) });
    // The watch comes first, to hear the event that meets the goal.
    let value = first! {
        never = watch => match never {},
        value = goal => value,
    };
    while was_typing.get()
        && let Some(input) = cx.timeout(PAUSE, cx.on(USER_INPUT)).await
    {
        was_typing.set(is_typing(&input));
    }
    session.was_typing.set(was_typing.get());
    value
}

fn is_typing(input: &Event) -> bool {
    let leaves_the_field = input.is("pointerdown")
        || input.is_key("Enter")
        || input.is_tab()
        || any(input).has("inputType", "insertLineBreak");
    !leaves_the_field && input.closest(":read-write").is_some()
}
