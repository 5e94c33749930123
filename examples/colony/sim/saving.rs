//! Save games. Only the quest has checkpoints: colonists decide afresh, and buffs wear off.
//!
//! A file is one line, `colony save VERSION CHECKSUM`, and then JSON. The checksum is a CRC-32 of the
//! JSON without its white space.

#[path = "../../support/replace.rs"]
mod replace;

use std::cell::OnceCell;
use std::error::Error;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::rc::Rc;

use behaviors::prelude::*;
use behaviors::save::{StageProgress, Unclaimed};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::cast::{self, Cx, Event, Post, Role};
use super::game::Game;
use super::world::Colony;

const TITLE: &str = "colony save";
const VERSION: &str = "1";
/// Three times the save of a million colonists. No more than this is read.
const MAX_BYTES: u64 = 1 << 30;

type Outcome<T> = Result<T, Box<dyn Error>>;

#[derive(Serialize, Deserialize)]
pub struct Saved<W = Colony> {
    pub progress: StageProgress,
    pub colony: W,
}

impl Game {
    /// A new game that can be saved.
    pub fn lasting(colony: Colony) -> Self {
        let (mut stage, post) = (Stage::new(), Rc::default());
        let spawn = |role| {
            let post = Rc::clone(&post);
            (role, stage.spawn_as(role, move |cx, role, stage| act(cx, role, stage, &post)))
        };
        let actors = cast::roles(&colony).map(spawn).collect();
        Self { colony, stage, actors }
    }

    pub fn saved(&mut self) -> Outcome<Saved> {
        let (progress, colony) = self.stage.save_progress(&self.colony)?;
        Ok(Saved { progress, colony })
    }

    pub fn from_saved(Saved { progress, mut colony }: Saved) -> Outcome<(Self, Vec<Unclaimed>)> {
        let post = Rc::default();
        let mut stage =
            Stage::resume(&progress, move |cx, role, stage| act(cx, role, stage, &post))?;
        let unclaimed = stage.try_start(&mut colony)?;
        let actors =
            cast::roles(&colony).filter_map(|role| Some((role, stage.find(&role)?))).collect();
        Ok((Self { colony, stage, actors }, unclaimed))
    }

    /// After an error, or a crash, the file is as it was.
    pub fn save(&mut self, path: &Path) -> Outcome<()> {
        let json = serde_json::to_string(&self.saved()?)?;
        let text = format!("{TITLE} {VERSION} {}\n{json}\n", checksum(&json));
        Ok(replace::replace(path, text.as_bytes())?)
    }

    pub fn load(path: &Path) -> Outcome<Self> {
        let (game, unclaimed) = Self::from_saved(read(path)?)?;
        unclaimed.iter().for_each(|step| eprintln!("note: {step}"));
        Ok(game)
    }
}

/// The first actor sets up the post for all.
fn act(
    cx: Cx<Colony>,
    role: Role,
    stage: StageHandle<Event, Colony>,
    post: &Rc<OnceCell<Rc<Post>>>,
) -> impl Future + use<> {
    cast::act(cx, role, Rc::clone(post.get_or_init(|| Rc::new(Post::new(stage)))))
}

pub fn read<W: DeserializeOwned>(path: &Path) -> Outcome<Saved<W>> {
    let text = io::read_to_string(File::open(path)?.take(MAX_BYTES))?;
    let header = text.trim_start_matches('\u{feff}').strip_prefix(TITLE);
    let mut words =
        header.ok_or("it is no colony save")?.trim_start().splitn(3, char::is_whitespace);
    match [(); 3].map(|()| words.next().unwrap_or_default()) {
        [VERSION, sum, json] if sum == checksum(json) => Ok(serde_json::from_str(json)?),
        [VERSION, ..] => Err("it is damaged or cut short".into()),
        [other, ..] => {
            Err(format!("it has version {other:.20}, and this game reads {VERSION}").into())
        }
    }
}

fn checksum(json: &str) -> String {
    let mut hasher = crc32fast::Hasher::new();
    json.split_ascii_whitespace().for_each(|word| hasher.update(word.as_bytes()));
    format!("{:08x}", hasher.finalize())
}
