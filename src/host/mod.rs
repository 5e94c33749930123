//! What a host hears from its behaviors, whatever drives them.

mod needs;
mod status;

pub use needs::Needs;
pub use status::Status;
