//! Values in CBOR, which stores the names of fields.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::readable::Readable;

/// Comes before a value that is in its [`Readable`] form, and begins nothing in CBOR. Part of the
/// stored format of snapshots.
const READABLE: u8 = 0xff;

pub(crate) fn to_cbor(value: &impl Serialize) -> Result<Vec<u8>, String> {
    let (mut compact, mut readable) = (Vec::new(), vec![READABLE]);
    ciborium::into_writer(value, &mut compact)
        .and_then(|()| ciborium::into_writer(&Readable(value), &mut readable))
        .map_err(|error| match error {
            ciborium::ser::Error::Value(reason) => reason,
            ciborium::ser::Error::Io(error) => error.to_string(),
        })?;
    Ok(if compact == readable[1..] { compact } else { readable })
}

/// Fails unless `bytes` are one `T` and no more.
pub(crate) fn from_cbor<T: DeserializeOwned>(mut bytes: &[u8]) -> Result<T, String> {
    let value = if let [READABLE, rest @ ..] = bytes {
        bytes = rest;
        ciborium::from_reader(&mut bytes).map(|Readable(value)| value)
    } else {
        ciborium::from_reader(&mut bytes)
    };
    match value {
        Ok(value) if bytes.is_empty() => Ok(value),
        Ok(_) => Err("bytes are left over".into()),
        Err(ciborium::de::Error::Semantic(_, reason)) => Err(reason),
        Err(error) => Err(error.to_string()),
    }
}
