//! Product tours written as one `async fn`, which can loop, branch, race and wait for the user.
//!
//! A [`Guide`] holds the settings and starts a script. The script gets a [`Tour`] and awaits its
//! [`Step`]s.
//!
//! ```no_run
//! use behaviors_web::prelude::*;
//!
//! async fn onboarding(_: Cx, tour: Tour) {
//!     let roles = [("writer", "I write"), ("editor", "I edit")];
//!     if tour.step("role").text("What do you do?").choose(roles).await == Outcome::Done("editor") {
//!         tour.step("inbox").at("#inbox").text("Drafts arrive here.").await;
//!     }
//!     tour.step("new").at("#new").text("Start a page.").until_click().await;
//! }
//!
//! Guide::new("onboarding").start(onboarding).detach();
//! ```
//!
//! # Replay
//!
//! A future cannot be rewound. To go Back, or to resume after a reload, the script runs again from
//! its start, and the steps already passed return their recorded outcomes without showing. So the
//! same outcomes must lead to the same steps. Put effects, and waits between steps, into
//! [`Tour::once`], and anything else that steers the script into [`Tour::decide`].

mod action;
mod area;
mod arrow;
mod beacon;
mod boxed;
mod bullets;
mod card;
mod controls;
mod fitting;
mod focus;
mod goal;
mod guide;
mod journal;
mod keeper;
mod labels;
mod milestone;
mod mover;
#[cfg(not(target_family = "wasm"))]
mod off_page;
mod on_page;
mod options;
mod outcome;
mod overlay;
mod part;
mod placement;
mod plan;
mod popover;
mod position;
#[cfg(not(target_family = "wasm"))]
mod rehearsal;
mod room;
mod run;
mod script;
mod session;
mod settings;
mod shade;
mod shield;
mod showing;
mod stacking;
mod stand_in;
mod step;
mod store;
mod styles;
mod targets;
mod typing;
mod view;
mod waiting;

pub use area::Area;
pub use guide::Guide;
pub use labels::Labels;
pub use milestone::Milestone;
pub use options::{Align, Backdrop, Side, Storage};
pub use outcome::{Ending, History, Notice, Outcome, Reason};
#[cfg(not(target_family = "wasm"))]
pub use popover::Popover;
#[cfg(not(target_family = "wasm"))]
pub use rehearsal::Rehearsal;
pub use script::Tour;
pub use step::Step;
