//! Progress as a value. The fields here are part of the stored format.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

use crate::keeper::{Step, Text, check_steps};
use crate::save::Error;
use crate::state::{NEVER, Nanos};

const FORMAT: u32 = 1;

/// How far one behavior has come: its clock, and its checkpoints by name. The default is a new game.
///
/// It holds no copy of the world. Store it with serde in any format, beside the world that
/// [`save_progress`](crate::Behavior::save_progress) gives, which has an example. It opens in every later
/// release, and reading refuses one that is malformed or from a later release.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    format: Format,
    #[serde(deserialize_with = "clock")]
    pub(crate) now_nanos: Nanos,
    #[serde(deserialize_with = "steps")]
    pub(crate) steps: Vec<Step>,
}

/// The [`Progress`] of a whole stage: its clock, and the role and the checkpoints of each lasting actor,
/// in spawn order. [`Stage::resume`](crate::Stage::resume) has an example.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct StageProgress {
    format: Format,
    #[serde(deserialize_with = "clock")]
    pub(crate) now_nanos: Nanos,
    #[serde(deserialize_with = "actors")]
    pub(crate) actors: Vec<Actor>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Actor {
    pub(crate) role: Text,
    pub(crate) steps: Vec<Step>,
}

impl Progress {
    pub(crate) fn new(now_nanos: Nanos, steps: Vec<Step>) -> Self {
        Self { format: Format::default(), now_nanos, steps }
    }
}

impl StageProgress {
    pub(crate) fn new(now_nanos: Nanos, actors: Vec<Actor>) -> Self {
        Self { format: Format::default(), now_nanos, actors }
    }
}

/// It comes first, so that a later one is refused before anything else is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
struct Format(u32);

impl Default for Format {
    fn default() -> Self {
        Self(FORMAT)
    }
}

impl<'de> Deserialize<'de> for Format {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            FORMAT => Ok(Self(FORMAT)),
            other => Err(D::Error::custom(format_args!(
                "the progress has format {other}, and this release of `behaviors` reads format {FORMAT}"
            ))),
        }
    }
}

fn clock<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Nanos, D::Error> {
    match Nanos::deserialize(deserializer)? {
        NEVER => Err(D::Error::custom("the progress has a clock past the end of time")),
        now => Ok(now),
    }
}

fn steps<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Step>, D::Error> {
    let steps = Vec::deserialize(deserializer)?;
    check_steps(&steps).map_err(|problem| D::Error::custom(Error::checkpoint(None, problem)))?;
    Ok(steps)
}

fn actors<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Actor>, D::Error> {
    let actors = Vec::<Actor>::deserialize(deserializer)?;
    for Actor { role, steps } in actors.iter().filter(|actor| !actor.steps.is_empty()) {
        let refuse =
            |problem| D::Error::custom(Error::checkpoint(Some(role.as_str().into()), problem));
        check_steps(steps).map_err(refuse)?;
    }
    Ok(actors)
}
