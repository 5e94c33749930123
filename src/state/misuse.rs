//! What users read when they break a rule.

use std::any::Any;

use super::id::Site;
use super::pass::BUDGET;

#[cold]
#[track_caller]
pub(crate) fn outside_its_behavior(site: Site) -> ! {
    panic!(
        "the `Cx` at {site} was used outside its own behavior. A `Cx` works only while the host is \
         stepping the behavior it was given to: give each behavior its own, and reach the world \
         from outside through the host. One from `focus` or `translate` works only in that body"
    )
}

#[cold]
pub(crate) fn outside_its_body(site: Site) -> ! {
    panic!(
        "the inbox or the children at {site} were used outside the body that they were given to. \
         Move this into that body, or reach it with an event"
    )
}

#[cold]
#[track_caller]
pub(crate) fn part_is_gone(site: Site) -> ! {
    panic!(
        "{site} needs the part of a `focus`, which its own body has just removed. Return from the \
         body after the removal"
    )
}

#[cold]
#[track_caller]
pub(crate) fn world_is_borrowed(site: Site) -> ! {
    panic!(
        "{site} needs the world, which is already borrowed: this is inside `with`, `get` or another \
         callback that was given the world. Use the reference that the callback has, or move this after it. \
         The world and the part of a `focus` cannot be borrowed together, so a condition on both takes the outer `Cx`"
    )
}

#[cold]
pub(crate) fn polled_inside_a_callback(site: Site) -> ! {
    panic!(
        "the wait at {site} was polled inside `with`, `get` or another callback, where the world or \
         the event is already borrowed. Await it after the callback"
    )
}

#[cold]
pub(crate) fn runaway(site: Site) -> ! {
    panic!(
        "runaway behavior at {site}: it went on {BUDGET} times without needing an event or time. \
         Make each round of the loop wait for something that is not yet true, such as an event, a \
         frame or a sleep longer than zero"
    )
}

#[cold]
pub(crate) fn too_many_polls(site: Site, limit: u32) -> ! {
    panic!(
        "runaway behavior at {site}: it polled {limit} waits and combinators without coming to rest. \
         If this is a loop, make each round wait for something. If they are branches, spawn \
         them on a `Stage`"
    )
}

#[cold]
pub(crate) fn inbox_is_full(site: Site, capacity: usize) -> ! {
    panic!(
        "the inbox at {site} holds {capacity} items, and another has come. Take them with `next` as \
         fast as they arrive, or pick fewer"
    )
}

#[cold]
pub(crate) fn left_its_clock(site: Site) -> ! {
    panic!(
        "what was made at {site} has been timed on a clock that was frozen, scaled or \
         fast-forwarded, and is now polled on another, which would change its length. Keep it inside \
         that `interrupted_by`, `pause_while`, `time_scale` or `fast_forward_on`, or wholly outside"
    )
}

#[cold]
pub(crate) fn abort_on_crossed_stacks() -> ! {
    // A page has no standard error.
    #[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
    eprintln!(
        "behaviors: a stackful coroutine was suspended inside a step or inside `with`, and outlived \
         it. Aborting, because it could reach freed memory. Suspend outside the callback"
    );
    std::process::abort()
}

pub(crate) fn panic_message(panic: &(dyn Any + Send)) -> String {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    let text = text.or_else(|| panic.downcast_ref::<&str>().copied());
    text.unwrap_or("a panic whose payload is not text").to_owned()
}
