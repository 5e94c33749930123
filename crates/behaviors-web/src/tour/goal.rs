//! Waits for the behavior that ends a step.

use std::future::{pending, poll_fn};
use std::pin::pin;
use std::task::Poll;

use super::action::Action;
use super::position::Mark;
use super::session::Session;

pub(super) async fn reach(
    session: &Session,
    id: String,
    goal: impl Future<Output = String>,
) -> Action {
    let mut goal = pin!(goal);
    let mark =
        Mark::Done(match poll_fn(|context| Poll::Ready(goal.as_mut().poll(context))).await {
            // On a revisit, a goal that is met from the start would undo the user's Back.
            Poll::Ready(_) if session.journal.borrow().is_revisit() => pending().await,
            Poll::Ready(text) => text,
            Poll::Pending => goal.await,
        });
    // The event may be a click on a link, so record at once. Then let the page have the event
    // before the script looks for its effects.
    session.end_step(&id, &mark);
    session.cx.frame().await;
    Action::End(mark)
}
