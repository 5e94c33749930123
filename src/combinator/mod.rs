//! Futures made of other futures. Each is a struct: nested `async fn`s would store their arguments
//! again at every level.

mod all;
mod defer;
mod during;
mod ext;
mod fast_forward_on;
mod filter;
mod first;
mod first_macro;
mod forever;
mod interrupted_by;
mod meanwhile;
mod named;
mod named_by;
mod pair;
mod pause_while;
mod repeat;
mod time_scale;
mod timeout;
mod tuples;
mod unless;

pub use all::{All, AllBranches, all};
pub use defer::Defer;
pub use during::During;
pub use ext::BehaviorExt;
pub use fast_forward_on::FastForwardOn;
pub use filter::Filter;
pub use first::{Branch, Branches, Either, First, first, first_of_pairs};
pub use forever::{Forever, forever};
pub use interrupted_by::InterruptedBy;
pub use meanwhile::Meanwhile;
pub use named::Named;
pub use named_by::named_by;
pub use pair::{Nil, Pair};
pub use pause_while::PauseWhile;
pub use repeat::{Repeat, repeat};
pub use time_scale::TimeScale;
pub use timeout::Timeout;
pub use unless::Unless;

/// Seals a trait: other crates can neither call nor implement a method that takes this.
#[derive(Debug)]
pub struct Seal;
