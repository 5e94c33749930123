//! The cursor's methods that read input themselves.

mod literal;
mod run;
mod token;

pub(crate) use literal::Ending;
