//! State machines written as `async` blocks.
//!
//! A [`Behavior`] is fed events and time by its host, and answers "running" or "done, with this
//! value". Sequencing is `.await`, and the state enum is the compiler's job. There is no executor, no
//! thread and no clock inside.
//!
//! ```
//! use behaviors::prelude::*;
//! use std::time::Duration;
//!
//! /// Opens on a knock, and shuts once nobody has knocked for three seconds.
//! async fn door(cx: Cx<str, bool>) {
//!     cx.event("knock").await;
//!     cx.during(|open| *open = true, |open| *open = false, async {
//!         while cx.timeout(Duration::from_secs(3), cx.event("knock")).await.is_some() {}
//!     })
//!     .await;
//! }
//!
//! let mut open = false;
//! let mut door = Behavior::new(door);
//! assert_eq!(door.feed("knock", &mut open), Status::Running);
//! assert!(open);
//! assert_eq!(door.tick(Duration::from_secs(3), &mut open), Status::Done(()));
//! assert!(!open);
//! ```
//!
//! The [guide](_manual::guide) teaches this an idea at a time, and the [manual](_manual) has a page for
//! each topic.
//!
//! | To | Use |
//! |---|---|
//! | host one behavior, or many | [`Behavior`], [`Stage`], and their twins [`SendBehavior`] and [`SendStage`] |
//! | reach the world | [`Cx::with`], [`Cx::get`] |
//! | wait for an event | [`Cx::event`] for an equal one, [`Cx::wait`] to pick by a closure, [`Cx::event_if`] while the world allows, [`Cx::each`] |
//! | wait for a condition | [`Cx::until`] |
//! | wait for time | [`Cx::sleep`], [`Cx::timeout`], [`Cx::tween`], [`Cx::frame`], [`Cx::each_frame`] |
//! | race | [`first!`], [`first`](fn@first), [`unless`](BehaviorExt::unless) |
//! | run side by side | [`all`], [`meanwhile`](BehaviorExt::meanwhile) |
//! | loop, or stay | [`forever`], [`repeat`], [`never`](fn@never) |
//! | enter and exit | [`Cx::during`], [`Cx::defer`] |
//! | interrupt and resume | [`interrupted_by`](BehaviorExt::interrupted_by), [`Cx::pause_while`] |
//! | bend events or time | [`Cx::filter`], [`Cx::time_scale`], [`Cx::fast_forward_on`] |
//! | choose by priority, share, queue, and sleep in a crowd | [`actor`] |
//! | see what it is doing | [`named`](BehaviorExt::named), [`inspect`] |
//!
//! # Features
//!
//! - `std`, on by default, is required.
//! - `save` adds the module `save`: progress for save games, and snapshots for rollback.
//! - `tokio` makes a [`Parser`](parse::Parser) a `Decoder` for tokio-util.

#[cfg(not(feature = "std"))]
compile_error!("`behaviors` needs its `std` feature: turn default features back on");

#[cfg(doc)]
pub mod _manual;
pub mod actor;
mod adapter;
mod behavior;
mod combinator;
mod cx;
mod docs;
mod dropped;
mod endless;
pub mod inspect;
#[cfg_attr(not(feature = "save"), path = "journal/off.rs")]
mod journal;
#[cfg_attr(not(feature = "save"), path = "keeper/off.rs")]
mod keeper;
mod node;
mod opaque;
pub mod parse;
mod raw;
#[cfg(feature = "save")]
pub mod save;
mod stage;
mod state;
mod step;
#[cfg(not(feature = "save"))]
mod stubs;
mod wait;

pub use behavior::{Behavior, Input, SendBehavior};
pub use combinator::{BehaviorExt, all, first, forever, repeat};
pub use cx::Cx;
pub use endless::Never;
pub use stage::{Fault, SendStage, SendStageHandle, Stage, StageHandle};
pub use state::{BehaviorId, Needs, Status};
pub use wait::never;

/// Everything that a behavior or its host usually needs.
///
/// ```
/// use behaviors::prelude::*;
///
/// let mut quit = Behavior::<char>::new(|cx| first((cx.event('q'), never())));
/// assert_eq!(quit.feed(&'q', &mut ()), Status::Done(()));
/// ```
pub mod prelude {
    pub use crate::{
        Behavior, BehaviorExt, BehaviorId, Cx, Fault, Needs, Never, SendBehavior, SendStage,
        SendStageHandle, Stage, StageHandle, Status, all, first, forever, never, repeat,
    };
}

/// The types that waits and combinators return, for the rare signature that has to name one.
/// Each links to the function that makes it, which has the example.
///
/// Each is `Send`, `Sync` and `Unpin` if the closures and futures that it holds are, and their
/// outputs, whatever the event and the world are. Their sizes are not promised.
///
/// ```
/// use behaviors::{future::Sleep, prelude::*};
/// use std::time::Duration;
///
/// // A function pointer cannot return `impl Future`.
/// let pace: fn(Cx<()>) -> Sleep<(), ()> = |cx| cx.sleep(Duration::from_secs(1));
/// assert_eq!(Behavior::new(pace).tick(Duration::from_secs(1), &mut ()), Status::Done(()));
/// ```
pub mod future {
    pub use crate::combinator::{
        All, AllBranches, Branch, Branches, Defer, During, FastForwardOn, Filter, First, Forever,
        InterruptedBy, Meanwhile, Named, PauseWhile, Repeat, TimeScale, Timeout, Unless,
    };
    pub use crate::endless::Endless;
    pub use crate::wait::{
        Each, EachFrame, Event, EventIf, Frame, Pending, Sleep, Tween, Until, Wait,
    };
}

/// What the macros expand to, and what `behaviors-bevy` needs. Not part of the API.
#[doc(hidden)]
pub mod __private {
    pub use crate::actor::priority::{option, priority};
    pub use crate::adapter::{
        cancel_alone, named_by, on_dropped_output, untraced, with_at, writes,
    };
    pub use crate::combinator::{Either, Nil, Pair, first_of_pairs};
}
