//! Behaviors in the browser, for any framework or none: product [tours](tour), [dragging](drag),
//! and the [`Host`] that runs them and your own.
//!
//! ```no_run
//! use behaviors_web::prelude::*;
//!
//! async fn welcome(_: Cx, tour: Tour) {
//!     tour.step("hello").title("Welcome").text("This takes a minute.").await;
//!     tour.step("save").at("#save").text("Save your work here.").until_click().await;
//! }
//!
//! Guide::new("welcome").start(welcome).detach();
//! ```
//!
//! The [manual](_manual) starts with [a project of your own](_manual::web#in-your-own-project).
//!
//! The crate compiles for every target, and works on a page's main thread under
//! `wasm32-unknown-unknown`. Elsewhere, whatever reaches for the page panics, and a test runs a tour
//! in a `tour::Rehearsal`.

#[cfg(doc)]
pub mod _manual;
mod dom;
pub mod drag;
mod error;
mod event;
mod failure;
mod geometry;
mod host;
mod js;
mod page;
mod pageless;
mod sheet;
mod template;
mod top_layer;
pub mod tour;
mod tree;

pub use error::Error;
pub use event::{Cx, Event};
pub use host::{Host, look_again};
pub use page::{On, Page};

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
    pub use crate::tour::{Ending, Guide, Outcome, Tour};
    pub use crate::{Cx, Host, Page};
}
