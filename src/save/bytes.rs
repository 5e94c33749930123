//! A snapshot as a file.
//!
//! | Bytes | Content |
//! |---|---|
//! | 4 | `BHVR` |
//! | 4 | the format version, little-endian |
//! | 8 | the length of the body, little-endian |
//! | 8 | the 64-bit FNV-1a hash of the body, little-endian |
//! | the rest | the body: the snapshot in postcard's format |
//!
//! The body of format 1.1 is two lists of bytes, in postcard's format: the snapshot in CBOR, if its
//! types need field names, and the body of format 1, if they allow it. A type whose serde code is
//! written by hand may look as if it needed names, and read only the second.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::error::{Error, MAX_BYTES};
use super::snapshot::{FORMAT_1, FORMAT_1_1, Snapshot, check_format};
use crate::journal::{from_cbor, needs_names, suits_cbor, to_cbor};

const MAGIC: [u8; 4] = *b"BHVR";
const OTHER_TYPES: &str = "it does not hold these types of event and world";

impl<E: Serialize, W: Serialize> Snapshot<E, W> {
    /// Writes it compactly, with a format version, a length and a checksum.
    ///
    /// Field names are stored only if an event or a world shows that it needs them, as one with `tag`,
    /// `flatten` or `skip_serializing_if` does. An `untagged` one does not show it, and needs another
    /// serde format.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::{prelude::*, save::Options};
    /// let mut idle = Behavior::<(), (), _>::recorded(Options::new(), |_| never());
    /// assert!(idle.snapshot(&())?.to_bytes()?.starts_with(b"BHVR"));
    /// # Ok::<(), behaviors::save::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If an event or a world cannot be serialized, or the result is over 1 GiB.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let mut named = Vec::new();
        if needs_names(self) {
            if !suits_cbor(self) {
                return Err(unserializable(
                    "it needs field names, and beside those an `Option` of an `Option` or of nothing would load as `None`",
                ));
            }
            named = to_cbor(self).map_err(unserializable)?;
        }
        let (format, body) = match postcard::to_allocvec(self) {
            body if named.is_empty() && (self.format == FORMAT_1 || body.is_err()) => {
                (FORMAT_1, body)
            }
            body => (FORMAT_1_1, postcard::to_allocvec(&(named, body.unwrap_or_default()))),
        };
        let body = body.map_err(unserializable)?;
        let length = within_limit(body.len() as u64)?;
        Ok([
            &MAGIC[..],
            &format.to_le_bytes(),
            &length.to_le_bytes(),
            &hash(&body).to_le_bytes(),
            &body,
        ]
        .concat())
    }
}

impl<E: DeserializeOwned, W: DeserializeOwned> Snapshot<E, W> {
    /// Reads what [`to_bytes`](Self::to_bytes) wrote, in this release or an earlier one.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::{prelude::*, save::{Error, Options, Snapshot}};
    /// let bytes = Behavior::<(), (), _>::recorded(Options::new(), |_| never()).snapshot(&())?.to_bytes()?;
    /// assert!(Snapshot::<(), ()>::from_bytes(&bytes).is_ok());
    /// assert_eq!(Snapshot::<(), ()>::from_bytes(&bytes[..bytes.len() - 1]), Err(Error::Truncated));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the bytes are something else, truncated, damaged, over 1 GiB or from a later release.
    pub fn from_bytes(mut bytes: &[u8]) -> Result<Self, Error> {
        if !MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]) {
            return Err(Error::NotASnapshot);
        }
        take::<4>(&mut bytes)?;
        let format = check_format(u32::from_le_bytes(take(&mut bytes)?))?;
        let length = within_limit(u64::from_le_bytes(take(&mut bytes)?))?;
        let checksum = u64::from_le_bytes(take(&mut bytes)?);
        match (bytes.len() as u64).checked_sub(length) {
            None => return Err(Error::Truncated),
            Some(0) if hash(bytes) == checksum => {}
            Some(0) => return Err(Error::corrupt("its checksum does not match")),
            Some(extra) => {
                return Err(Error::corrupt(format_args!("{extra} bytes follow its end")));
            }
        }
        if format == FORMAT_1_1 {
            let (named, positional): (&[u8], &[u8]) = read_postcard(bytes)?;
            return match named {
                [] => read_postcard(positional),
                _ => from_cbor(named).or_else(|reason| {
                    read_postcard(positional)
                        .map_err(|_| Error::corrupt(format_args!("{OTHER_TYPES}: {reason}")))
                }),
            };
        }
        read_postcard(bytes)
    }
}

fn read_postcard<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, Error> {
    match postcard::take_from_bytes(bytes) {
        Ok((value, [])) => Ok(value),
        Err(postcard::Error::WontImplement) => Err(Error::NeedsFieldNames),
        _ => Err(Error::corrupt(OTHER_TYPES)),
    }
}

fn unserializable(error: impl ToString) -> Error {
    Error::Unserializable { location: None, reason: error.to_string() }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], Error> {
    let (taken, rest) = bytes.split_first_chunk().ok_or(Error::Truncated)?;
    *bytes = rest;
    Ok(*taken)
}

fn within_limit(bytes: u64) -> Result<u64, Error> {
    if bytes <= MAX_BYTES { Ok(bytes) } else { Err(Error::TooManyBytes { bytes }) }
}

fn hash(bytes: &[u8]) -> u64 {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix)
}
