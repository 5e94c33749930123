//! A moment as bytes. This is a stored format, pinned by a file in `tests/platformer/saves/`.
//!
//! | Bytes | Content |
//! |---|---|
//! | 8 | `PLATFORM` |
//! | 4 | the version |
//! | 4 | the length of the body |
//! | 4 | the CRC-32 of the body |
//! | the rest | the body: [`Worlds`] in postcard's format, then the hero's snapshot |
//!
//! The header's numbers are little-endian.

use std::{fmt, io};

use behaviors::save::{self, Snapshot};
use serde::{Deserialize, Serialize};

use super::Moment;
use super::hero::SavedHero;
use crate::hero::Hero;
use crate::level::Level;
use crate::scene::Scene;

const MAGIC: &[u8] = b"PLATFORM";
/// Raise this with any change to `Worlds`, to a type in it, or to the hero's `Event`.
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Worlds {
    level_checksum: u32,
    hero: Hero,
    scene: Scene,
    trail_left: u8,
}

/// Why a save could not be written or read.
#[derive(Debug)]
pub enum Refusal {
    HeroIsDead,
    Missing,
    Io(io::Error),
    NotASave,
    Truncated,
    Corrupt,
    OtherVersion(u32),
    OtherLevel,
    Behavior(save::Error),
}

pub fn encode(moment: Moment) -> Result<Vec<u8>, Refusal> {
    let Moment { player: SavedHero { hero, behavior }, scene, trail_left } = moment;
    let worlds = Worlds { level_checksum: checksum_of(scene.level), hero, scene, trail_left };
    let mut body = postcard::to_allocvec(&worlds).expect("the worlds are plain data");
    body.extend(behavior.to_bytes()?);
    let header = [VERSION, body.len() as u32, crc32fast::hash(&body)].map(u32::to_le_bytes);
    Ok([MAGIC, header.as_flattened(), &body].concat())
}

pub fn decode(bytes: &[u8], level: Level) -> Result<Moment, Refusal> {
    let (Worlds { level_checksum, hero, scene, trail_left }, snapshot) =
        postcard::take_from_bytes(body_of(bytes)?).map_err(|_| Refusal::Corrupt)?;
    if level_checksum != checksum_of(level) {
        return Err(Refusal::OtherLevel);
    }
    let player = SavedHero { hero, behavior: Snapshot::from_bytes(snapshot)? };
    Ok(Moment { player, scene: Scene { level, ..scene }, trail_left })
}

fn body_of(bytes: &[u8]) -> Result<&[u8], Refusal> {
    let Some(mut rest) = bytes.strip_prefix(MAGIC) else {
        return Err(if MAGIC.starts_with(bytes) { Refusal::Truncated } else { Refusal::NotASave });
    };
    let version = take_number(&mut rest)?;
    if version != VERSION {
        return Err(Refusal::OtherVersion(version));
    }
    let (length, checksum) = (take_number(&mut rest)? as usize, take_number(&mut rest)?);
    match (crc32fast::hash(rest) == checksum, rest.len()) {
        (true, found) if found == length => Ok(rest),
        (false, found) if found < length => Err(Refusal::Truncated),
        _ => Err(Refusal::Corrupt),
    }
}

fn take_number(bytes: &mut &[u8]) -> Result<u32, Refusal> {
    let number = bytes.split_off(..4).and_then(<[u8]>::as_array).ok_or(Refusal::Truncated)?;
    Ok(u32::from_le_bytes(*number))
}

fn checksum_of(level: Level) -> u32 {
    crc32fast::hash(level.0.join("\n").as_bytes())
}

impl From<save::Error> for Refusal {
    fn from(error: save::Error) -> Self {
        Self::Behavior(error)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::HeroIsDead => f.write_str("the hero is dead"),
            Self::Missing => f.write_str("nothing has been saved yet"),
            Self::Io(error) => error.fmt(f),
            Self::NotASave => f.write_str("the file is not a save of this game"),
            Self::Truncated => f.write_str("the file is truncated"),
            Self::Corrupt => f.write_str("the file is corrupt"),
            Self::OtherVersion(saved) => {
                write!(f, "the file is of version {saved}, and this game reads version {VERSION}")
            }
            Self::OtherLevel => f.write_str("the file was saved on another level"),
            Self::Behavior(error) => error.fmt(f),
        }
    }
}
