//! A frame of the platformer's hero, against the enum that his tests compare him with.

use crate::hero::Hero;
use crate::level::LEVEL;
use crate::platformer::frames::{FRAMES, Script};
use crate::platformer::oracle::Oracle;
use crate::support::{self, timed};

pub fn compare() {
    let script = Script::random();
    let with_enum = || {
        let oracle = Oracle::new(Hero::at(LEVEL.start()));
        script.play_on(oracle, |oracle| &mut oracle.hero, Oracle::react)
    };
    support::compare(
        "hero",
        (FRAMES, "frame"),
        &[("behaviors", &|| timed(|| script.play_unrecorded())), ("enum", &|| timed(with_enum))],
    );
}
