//! The cursor's methods that read input themselves.

mod counted;
mod delimited;
mod literal;
mod number;
mod run;
mod token;

pub(crate) use literal::Ending;
