//! Waits for the behavior that ends a step, and for the user to be ready for the next.

use std::cell::Cell;
use std::future::{pending, poll_fn};
use std::pin::pin;
use std::task::Poll;
use std::time::Duration;

use behaviors::{first, forever};

use super::action::Action;
use super::position::Mark;
use super::session::Session;
use crate::js::any;
use crate::{Event, Page};

/// How long the keys must rest before the next step may take the focus from a field.
const PAUSE: Duration = Duration::from_secs(1);
const USER_INPUT: &str = "keydown beforeinput pointerdown";

pub(super) async fn reach(
    session: &Session,
    id: String,
    goal: impl Future<Output = String>,
) -> Action {
    let cx = session.cx;
    let was_typing = Cell::new(false);
    let watch = forever(|| async { was_typing.set(is_typing(&cx.on(USER_INPUT).await)) });
    let mark = first! {
        never = watch => match never {},
        text = afresh(goal, session) => Mark::Done(text),
    };

    // The event may be a click on a link, so record at once.
    session.end_step(&id, &mark);
    while was_typing.get()
        && let Some(input) = cx.timeout(PAUSE, cx.on(USER_INPUT)).await
    {
        was_typing.set(is_typing(&input));
    }
    // Let the page have the event before the script looks for its effects.
    cx.frame().await;
    session.was_typing.set(was_typing.get());
    Action::End(mark)
}

/// On a revisit, a goal that is met from the start is ignored: it would undo the user's Back.
async fn afresh(goal: impl Future<Output = String>, session: &Session) -> String {
    let mut goal = pin!(goal);
    match poll_fn(|context| Poll::Ready(goal.as_mut().poll(context))).await {
        Poll::Ready(_) if session.journal.borrow().is_revisit() => pending().await,
        Poll::Ready(text) => text,
        Poll::Pending => goal.await,
    }
}

fn is_typing(input: &Event) -> bool {
    let leaves_the_field = input.is("pointerdown")
        || input.is_key("Enter")
        || input.is_key("Tab")
        || any(input).has("inputType", "insertLineBreak");
    !leaves_the_field && input.closest(":read-write").is_some()
}
