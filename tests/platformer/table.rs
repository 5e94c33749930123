//! The hero's table of transitions, row by row.

use crate::hero::Animation::{self, Crouch, Fall, Idle, Run, SuperJump};
use crate::hero::Event;
use crate::input::Key::{self, Down, Jump, Left, Right};
use crate::level::TILE;
use crate::physics::PIXEL;
use crate::rig::Rig;

/// A hero in each of idle and run, with the keys that keep him there.
fn idle_and_running() -> [(Rig, Vec<Key>); 2] {
    [(Idle, vec![]), (Run, vec![Left])].map(|(state, keys)| {
        let mut rig = Rig::new();
        assert_eq!(rig.hold(3, &keys), state);
        (rig, keys)
    })
}

fn just_off_the_ledge() -> Rig {
    let mut rig = Rig::new();
    rig.frame(&[Right]);
    assert_eq!(rig.finish(&[Right]), Fall);
    rig
}

#[test]
fn idle_runs_when_left_or_right_is_held() {
    for (key, sign) in [(Left, -1), (Right, 1)] {
        let mut rig = Rig::new();
        assert_eq!(rig.hold(5, &[]), Idle);
        assert_eq!(rig.frame(&[key]), Run);
        assert_eq!(rig.hero().body.speed.x.signum(), sign);
    }
}

#[test]
fn run_idles_only_when_both_are_released() {
    let mut rig = Rig::new();
    for keys in [&[Left][..], &[Left, Right], &[Right]] {
        assert_eq!(rig.hold(3, keys), Run);
    }
    assert_eq!(rig.frame(&[]), Idle);
}

#[test]
fn idle_and_run_jump_when_jump_is_pressed() {
    for (mut rig, mut keys) in idle_and_running() {
        keys.push(Jump);
        assert_eq!(rig.frame(&keys), Animation::Jump);
        assert!(rig.hero().body.speed.y < 0);
    }
}

#[test]
fn idle_and_run_crouch_when_down_is_held() {
    for (mut rig, mut keys) in idle_and_running() {
        keys.push(Down);
        assert_eq!(rig.frame(&keys), Crouch);
    }
}

#[test]
fn idle_and_run_fall_when_the_ground_is_gone() {
    for (mut rig, keys) in idle_and_running() {
        rig.player.hero.body.feet.x += 10 * TILE;
        assert_eq!(rig.frame(&keys), Fall);
    }
}

#[test]
fn jump_falls_on_the_frame_that_its_speed_turns_downward() {
    let mut rig = Rig::new();
    while rig.frame(&[Jump]) == Animation::Jump {
        assert!(rig.hero().body.speed.y <= 0);
    }
    assert_eq!(rig.animation(), Fall);
    assert!(rig.hero().body.speed.y > 0);
}

#[test]
fn fall_lands_in_idle_or_straight_in_run() {
    for (keys, landed) in [(&[][..], "Entered idle"), (&[Right], "Entered run")] {
        let changes = just_off_the_ledge().changes_during(|rig| _ = rig.finish(keys));
        assert_eq!(changes, ["Left fall", landed]);
    }
}

#[test]
fn crouch_ends_in_idle_or_after_more_than_half_a_second_in_a_super_jump() {
    for (nanos, next) in [(1, Idle), (500_000_000, Idle), (500_000_001, SuperJump)] {
        let mut rig = Rig::new();
        rig.player.hero.held = rig.hero().held.with(Down);
        assert_eq!(rig.wait_nanos(nanos), Crouch);
        assert_eq!(rig.frame(&[]), next);
    }
}

#[test]
fn a_super_jump_is_higher_than_a_jump_which_is_higher_than_a_tap() {
    let height = |wind_up: &[Key], keys: &[Key]| {
        let mut rig = Rig::new();
        rig.hold(40, wind_up);
        rig.frame(&[Jump]);
        assert_eq!(rig.finish(keys), Fall);
        (rig.hero().home.y - rig.hero().body.feet.y) / PIXEL
    };
    assert!(height(&[Down], &[]) > 3 * height(&[], &[Jump]) / 2);
    assert!(height(&[], &[Jump]) > 3 * height(&[], &[]) / 2);
}

#[test]
fn sliding_off_a_ledge_ends_a_crouch_without_a_super_jump() {
    for keys in [&[Down][..], &[]] {
        let mut rig = Rig::new();
        rig.hold(40, &[Down]);
        rig.player.hero.body.feet.x += 10 * TILE;
        assert_eq!(rig.frame(keys), Fall);
    }
}

#[test]
fn jump_is_ignored_in_a_jump_and_in_a_fall() {
    for (frames, state) in [(1, Animation::Jump), (10, Animation::Jump), (22, Fall)] {
        let [mut pressed, mut plain] = [(); 2].map(|()| Rig::new());
        assert_eq!([pressed.hold(frames, &[Jump]), plain.hold(frames, &[Jump])], [state; 2]);
        pressed.feed(Event::Jump);
        for _ in 0..60 {
            assert_eq!(pressed.frame(&[Jump]), plain.frame(&[Jump]));
            assert_eq!(pressed.hero().body, plain.hero().body);
        }
    }
}

#[test]
fn coyote_time_lasts_a_tenth_of_a_second() {
    for (nanos, state) in [(99_999_999, Animation::Jump), (100_000_000, Fall)] {
        let mut rig = Rig::new();
        rig.player.hero.body.on_ground = false;
        assert_eq!(rig.wait_nanos(nanos), Fall);
        rig.feed(Event::Jump);
        assert_eq!(rig.animation(), state);
    }
    assert_eq!(just_off_the_ledge().frame(&[Jump]), Animation::Jump);
}

#[test]
fn the_jump_buffer_lasts_a_tenth_of_a_second_from_the_latest_press() {
    for (nanos, state) in [(99_999_999, Animation::Jump), (100_000_000, Idle)] {
        let mut rig = just_off_the_ledge();
        rig.hold(10, &[]);
        for wait in [50_000_000, nanos] {
            rig.feed(Event::Jump);
            assert_eq!(rig.wait_nanos(wait), Fall);
        }
        rig.player.hero.body.on_ground = true;
        assert_eq!(rig.wait_nanos(0), state);
    }
}

#[test]
fn idle_and_run_are_children_of_one_parent_that_holds_their_shared_transitions() {
    let [idle, run] = idle_and_running().map(|(rig, _)| {
        let tree = rig.player.behavior.tree().unwrap().to_string();
        ["may_jump", "is_airborne", "holds_down"].map(|condition| {
            let line = tree.lines().find(|line| line.contains(condition));
            line.expect("the transition is in the tree").to_owned()
        })
    });
    assert_eq!(idle, run, "each is the same source line in both states");
}

#[test]
fn the_animation_and_the_low_hitbox_are_unset_on_a_cancel_too() {
    let mut rig = Rig::new();
    let standing = rig.hero().hitbox();
    rig.frame(&[Down]);
    assert!(rig.hero().hitbox().top > standing.top);
    rig.player.behavior.cancel(&mut rig.player.hero);
    assert_eq!((rig.hero().animation, rig.hero().hitbox()), (None, standing));
}
