//! Users' values as bytes, in postcard's format.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Carry;

pub(super) fn encode<T: Serialize>(value: &T) -> Result<Vec<u8>, String> {
    postcard::to_allocvec(value).map_err(|error| error.to_string())
}

/// `None` unless `bytes` are one whole `T`.
pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::take_from_bytes(bytes).ok().and_then(|(value, rest)| rest.is_empty().then_some(value))
}

/// Stores a loop's carried state with serde.
pub(crate) struct Serialized;

impl<S: Serialize + DeserializeOwned> Carry<S> for Serialized {
    const FORGETS: bool = true;

    fn encode(state: &S) -> Result<Vec<u8>, String> {
        encode(state)
    }

    fn decode(bytes: &[u8], state: &mut S) -> bool {
        decode(bytes).map(|decoded| *state = decoded).is_some()
    }
}
