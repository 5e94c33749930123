//! Users' values as bytes: in postcard's format, or in CBOR if they need their fields' names.

mod cbor;
mod names;
mod readable;
mod whole;

use std::mem::discriminant;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) use cbor::{from_cbor, to_cbor};
use names::leaves_a_field_out;
pub(crate) use names::{needs_names, suits_cbor};
use whole::{Room, Whole};

use crate::state::Carry;

/// What CBOR follows. Part of the stored format of snapshots.
const NAMED: &[u8] = b"\xff\xd9\xd9\xf7CBOR";

pub(super) fn is_named(bytes: &[u8]) -> bool {
    bytes.starts_with(NAMED)
}

/// Also says whether the value comes back whole from these bytes.
pub(super) fn encode<T: Serialize + DeserializeOwned>(
    value: &T,
) -> Result<(Vec<u8>, bool), String> {
    let positional = postcard::to_allocvec(value).ok();
    if let Some(bytes) = positional.filter(|it| !is_named(it) && !needs_names(value))
        && let Some(Whole::<T>(room, _)) = decode(&bytes)
    {
        return Ok((bytes, room == Room::Filled));
    }
    let bytes = [NAMED, &to_cbor(value)?].concat();
    let is_same = |Whole::<T>(room, copy)| {
        (room == Room::Filled || room == Room::SpareOrLeftOut && leaves_a_field_out(value))
            // An `untagged` enum comes back as the first variant that fits.
            && discriminant(&copy) == discriminant(value)
    };
    let is_whole = suits_cbor(value) && decode(&bytes).is_some_and(is_same);
    Ok((bytes, is_whole))
}

/// `None` unless `bytes` are one `T` and no more.
pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    if let Some(rest) = bytes.strip_prefix(NAMED) {
        return from_cbor(rest).ok();
    }
    postcard::take_from_bytes(bytes).ok().and_then(|(value, rest)| rest.is_empty().then_some(value))
}

/// Stores a loop's carried state with serde.
pub(crate) struct Serialized;

impl<S: Serialize + DeserializeOwned> Carry<S> for Serialized {
    const IS_STORED: bool = true;

    fn encode(state: &S) -> Result<Option<Vec<u8>>, String> {
        encode(state).map(|(bytes, is_whole)| is_whole.then_some(bytes))
    }

    fn decode(bytes: &[u8], state: &mut S) -> bool {
        decode(bytes).map(|decoded| *state = decoded).is_some()
    }
}
