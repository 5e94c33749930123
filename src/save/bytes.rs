//! A snapshot as a file.
//!
//! | Bytes | Content |
//! |---|---|
//! | 4 | `BHVR` |
//! | 4 | the format version, little-endian |
//! | 8 | the length of the body, little-endian |
//! | 8 | the 64-bit FNV-1a hash of the body, little-endian |
//! | the rest | the body: the snapshot in postcard's format |

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::snapshot::{FORMAT, check_format};
use super::{Error, Snapshot};

const MAGIC: [u8; 4] = *b"BHVR";
pub(super) const MAX_BYTES: u64 = 1 << 30;

impl<E: Serialize, W: Serialize> Snapshot<E, W> {
    /// Writes it compactly, with a format version, a length and a checksum.
    ///
    /// Events and worlds are written with postcard, which stores no field names. Types that need
    /// them (`untagged`, `flatten`, `skip_serializing_if`) need another serde format.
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
        let body = postcard::to_allocvec(self)
            .map_err(|error| Error::Unserializable { location: None, reason: error.to_string() })?;
        let length = within_limit(body.len() as u64)?;
        Ok([
            &MAGIC[..],
            &FORMAT.to_le_bytes(),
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
        check_format(u32::from_le_bytes(take(&mut bytes)?))?;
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
        match postcard::take_from_bytes(bytes) {
            Ok((snapshot, [])) => Ok(snapshot),
            _ => Err(Error::corrupt("it does not hold these types of event and world")),
        }
    }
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
