//! The manual. Only rustdoc sees this module.
//!
//! Start with the [`guide`].

// The pages are links to the repository's, which `cargo package` follows. The first definition of a
// link wins, so those here lead to modules where the pages' own lead to files.

/// [actors page]: actors
/// [the method]: behaviors
#[cfg_attr(feature = "save", doc = "[saving page]: saving")]
#[cfg_attr(not(feature = "save"), doc = "[saving page]: crate#features")]
///
#[doc = include_str!("../docs/bevy.md")]
pub mod guide {}

/// [guide]: guide
/// [markers]: guide#markers
/// [core's actors]: behaviors::actor
///
#[doc = include_str!("../docs/bevy-actors.md")]
pub mod actors {}

/// [guide]: guide
/// [checkpoints]: behaviors::Cx::checkpoint
/// [snapshots]: behaviors::save
/// [format]: behaviors::save::Progress
///
#[doc = include_str!("../docs/bevy-saving.md")]
#[cfg(feature = "save")]
pub mod saving {}
