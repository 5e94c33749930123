//! Behaviors in the browser, for any framework or none.

mod dom;
pub mod drag;
mod error;
mod event;
mod geometry;
mod host;
mod page;
mod template;

pub use error::Error;
pub use event::Event;
pub use host::Host;
pub use page::{On, Page};

/// The [`Cx`](behaviors::Cx) of a behavior that a [`Host`] runs on a world `W`.
///
/// # Examples
///
/// ```no_run
/// # use behaviors_web::prelude::*;
/// async fn count_a_click(cx: Cx<u32>) {
///     cx.on("click").await;
///     cx.with(|clicks| *clicks += 1);
/// }
/// ```
pub type Cx<W = ()> = behaviors::Cx<Event, W>;

/// What a behavior on a page usually needs, the combinators of `behaviors` included.
///
/// ```no_run
/// use behaviors_web::prelude::*;
///
/// Host::start(|cx| cx.on("click").unless(cx.on("keydown"))).detach();
/// ```
pub mod prelude {
    pub use behaviors::{BehaviorExt, Never, all, first, forever, never, repeat};

    pub use crate::drag::Drag;
    pub use crate::{Cx, Host, Page};
}
