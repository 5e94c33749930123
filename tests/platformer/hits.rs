//! A hit, on top of whatever he was doing.

use crate::hero::Animation::{self, Crouch, Fall, Hurt, Idle, Run, SuperJump};
use crate::hero::{Event, HEALTH};
use crate::input::Key::{Down, Jump, Left, Right};
use crate::physics::Side;
use crate::rig::Rig;

#[test]
fn a_hit_gives_four_tenths_of_a_second_of_knock_back_and_blinking() {
    let mut rig = Rig::new();
    rig.feed(Event::Hit(Side::Left));
    assert_eq!(rig.wait_nanos(399_999_999), Hurt);
    assert!(rig.hero().is_blinking && rig.hero().body.speed.x < 0);
    assert_eq!(rig.wait_nanos(1), Idle);
    assert!(!rig.hero().is_blinking && rig.hero().body.speed.x == 0);
}

#[test]
fn keys_and_further_hits_do_nothing_meanwhile() {
    let mut rig = Rig::new();
    for _ in 0..23 {
        assert_eq!(rig.frame_with(&[Right, Jump], Some(Side::Left)), Hurt);
    }
    assert_eq!(rig.frame(&[]), Idle);
    assert_eq!(rig.hero().health, HEALTH - 1);
    assert!(rig.hero().body.feet.x < rig.hero().home.x);
}

#[test]
fn what_he_was_doing_resumes() {
    for (keys, state) in [(&[][..], Idle), (&[Left], Run), (&[Down], Crouch)] {
        let mut rig = Rig::new();
        rig.frame(keys);
        let changes = rig.changes_during(|rig| {
            rig.frame_with(keys, Some(Side::Left));
            assert!(!rig.hero().is_low);
            assert_eq!(rig.finish(keys), state);
        });
        assert!(changes.contains(&format!("Resumed {}", state.name())), "{changes:?}");
        assert_eq!(rig.hero().is_low, state == Crouch);
    }
}

#[test]
fn a_super_jump_resumes_without_a_second_take_off() {
    let mut rig = Rig::new();
    rig.hold(40, &[Down]);
    rig.frame(&[]);
    let at_take_off = rig.hero().body.speed.y;
    rig.frame_with(&[], Some(Side::Left));
    assert_eq!(rig.finish(&[]), SuperJump);
    assert!(rig.hero().body.speed.y > at_take_off / 4);
}

#[test]
fn time_spent_hurt_does_not_wind_up_a_super_jump() {
    let mut rig = Rig::new();
    rig.hold(20, &[Down]);
    rig.frame_with(&[Down], Some(Side::Left));
    assert_eq!(rig.finish(&[Down]), Crouch);
    assert_eq!(rig.frame(&[]), Idle);
}

#[test]
fn knocked_off_a_ledge_he_resumes_falling_with_no_frame_of_running() {
    let mut rig = Rig::new();
    rig.hold(5, &[Right]);
    rig.frame_with(&[Right], Some(Side::Right));
    let changes = rig.changes_during(|rig| assert_eq!(rig.finish(&[Right]), Fall));
    assert_eq!(changes, ["Left hurt", "Left run", "Entered fall", "Resumed unarmed"]);
}

#[test]
fn coyote_time_runs_out_while_he_is_hurt() {
    let mut rig = Rig::new();
    rig.hold(8, &[Right]);
    rig.frame_with(&[], Some(Side::Right));
    assert_eq!(rig.finish(&[]), Fall);
    assert_eq!(rig.frame(&[Jump]), Fall);
}

#[test]
fn a_jump_pressed_just_before_he_recovers_is_buffered() {
    let mut rig = Rig::new();
    rig.frame_with(&[], Some(Side::Left));
    rig.hold(20, &[]);
    assert_eq!(rig.finish(&[Jump]), Animation::Jump);
}
