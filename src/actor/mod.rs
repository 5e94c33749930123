//! What it takes to write the mind of one actor among thousands.
//!
//! | To | Use |
//! |---|---|
//! | write a behavior for a part of the world, or for its own events | [`Cx::focus`], [`Cx::translate`] |
//! | do the best thing, and change when that changes | [`priority!`](crate::priority), [`Cx::switch`] |
//! | let others see the current state | [`Cx::in_state`] |
//! | serve requests while busy | [`Cx::inbox`], [`StageHandle::ask`](crate::StageHandle::ask) |
//! | share something scarce | [`Cx::holding`], [`Tokens`] |
//! | stack effects | [`Cx::children`] |
//! | sleep cheaply, yet react | [`Cx::look_every`], [`Cx::look_on`], [`Cx::listen_on`] |
//!
//! The futures here are `Send` if what they hold is.
//!
//! [`Cx::focus`]: crate::Cx::focus
//! [`Cx::translate`]: crate::Cx::translate
//! [`Cx::switch`]: crate::Cx::switch
//! [`Cx::in_state`]: crate::Cx::in_state
//! [`Cx::inbox`]: crate::Cx::inbox
//! [`Cx::holding`]: crate::Cx::holding
//! [`Cx::children`]: crate::Cx::children
//! [`Cx::look_every`]: crate::Cx::look_every
//! [`Cx::look_on`]: crate::Cx::look_on
//! [`Cx::listen_on`]: crate::Cx::listen_on

mod children;
mod focus;
mod holding;
mod in_state;
mod inbox;
mod keys;
mod look_every;
pub(crate) mod priority;
mod reply;
mod switch;
mod tokens;
mod translate;

pub use children::{Children, LocalChildren, WithChildren};
pub use focus::Focus;
pub use holding::Holding;
pub use in_state::InState;
pub use inbox::{Inbox, Next, WithInbox};
pub use keys::{ListenOn, LookOn};
pub use look_every::LookEvery;
pub use priority::Priority;
pub use reply::{Answer, Reply};
pub use switch::Switch;
pub use tokens::Tokens;
pub use translate::Translate;

pub use crate::node::ChildId;
