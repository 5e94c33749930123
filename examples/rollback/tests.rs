use std::collections::BTreeSet;

use ggrs::GgrsError;

use crate::duel::Duel;
use crate::hero::Animation;
use crate::player::Player;
use crate::session::{ROLLBACK_FRAMES, Restore, Session};
use crate::{play, random_inputs};

/// ggrs compares one replay with another, so a duel that is never saved is played alongside.
#[test]
fn ten_thousand_frames_of_rollback_change_nothing() {
    let mut session = Session::new(Restore::WorldAndBehavior).unwrap();
    let (mut straight, mut seen) = (Duel::new(Player::new), BTreeSet::new());
    for (frame, inputs) in random_inputs().take(10_000).enumerate() {
        session.advance(inputs).unwrap_or_else(|error| panic!("frame {frame}: {error}"));
        straight.advance(inputs);
        assert_eq!(session.duel.heroes(), straight.heroes(), "frame {frame}");
        for hero in straight.heroes() {
            seen.extend(hero.animation.map(Animation::name));
            seen.extend(hero.is_reloading.then_some("reloading"));
        }
    }
    assert_eq!(session.rollbacks, 10_000 - (ROLLBACK_FRAMES + 1));
    assert_eq!(seen.len(), 10, "only {seen:?} were rolled back");
}

#[test]
fn ggrs_notices_when_behaviors_are_not_restored() {
    let error = play(Restore::WorldOnly).err().expect("every checksum matched");
    assert!(matches!(error.downcast_ref(), Some(GgrsError::MismatchedChecksum { .. })), "{error}");
}
