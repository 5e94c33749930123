//! State machines written as `async` blocks.

#[cfg(not(feature = "std"))]
compile_error!("`behaviors` needs its `std` feature: turn default features back on");

mod behavior;
mod combinator;
mod cx;
mod docs;
mod endless;
mod host;
pub mod inspect;
mod opaque;
#[cfg(feature = "save")]
pub mod save;
mod stage;
mod step;
mod wait;

pub use behavior::{Behavior, Input, SendBehavior};
pub use combinator::{BehaviorExt, all, first, forever, repeat};
pub use cx::Cx;
pub use endless::Never;
pub use host::{Needs, Status};
pub use stage::{Fault, SendStage, SendStageHandle, Stage, StageHandle};
pub use step::BehaviorId;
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
///
/// Each is `Send`, `Sync` and `Unpin` if what it holds is, whatever the event and the world are.
/// Their sizes are not promised.
///
/// ```
/// use behaviors::{future::Sleep, prelude::*};
///
/// fn beat(cx: Cx<()>) -> Sleep<(), ()> {
///     cx.sleep(std::time::Duration::from_millis(500))
/// }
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

/// What `first!` expands to. Not part of the API.
#[doc(hidden)]
pub mod __private {
    pub use crate::combinator::{Either, Nil, Pair, first_of_pairs};
}
