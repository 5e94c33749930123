//! The kinds of input, and the stretch of it that is in memory.

mod delimiter;
mod literal;
mod places;
mod position;
mod run;
mod source;
mod window;

pub use literal::Literal;
pub(crate) use literal::lend_units;
pub(crate) use places::Places;
pub use position::Position;
pub(crate) use run::is_stateless;
pub(crate) use source::NotUtf8;
pub use source::Source;
pub(crate) use window::{Comparison, Window};
