//! The dash.

use crate::hero::Animation::{self, Fall, Idle};
use crate::hero::{CHARGES, Event};
use crate::input::Key::{Dash, Jump, Left, Right};
use crate::physics::Side;
use crate::rig::Rig;

#[test]
fn a_dash_lasts_eighteen_hundredths_of_a_second() {
    let mut rig = Rig::new();
    rig.feed(Event::Dash);
    assert_eq!(rig.wait_nanos(179_999_999), Animation::Dash);
    assert_eq!(rig.wait_nanos(1), Idle);
}

#[test]
fn its_direction_is_fixed_at_the_start() {
    let mut rig = Rig::new();
    rig.frame(&[Left, Dash]);
    let speed = rig.hero().body.speed;
    assert!(speed.x < 0);
    while rig.frame(&[Right]) == Animation::Dash {
        assert_eq!(rig.hero().body.speed, speed);
    }
}

#[test]
fn pressed_twice_it_spends_one_charge_and_is_no_longer() {
    let mut rig = Rig::new();
    rig.feed(Event::Dash);
    rig.feed(Event::Dash);
    rig.wait_nanos(100_000_000);
    rig.feed(Event::Dash);
    assert_eq!((rig.wait_nanos(80_000_000), rig.hero().charges), (Idle, CHARGES - 1));
}

#[test]
fn after_a_hit_it_goes_on_the_same_way_for_the_time_left_on_the_same_charge() {
    let mut rig = Rig::new();
    rig.feed(Event::Dash);
    let speed = rig.hero().body.speed;
    rig.wait_nanos(100_000_000);
    rig.feed(Event::Hit(Side::Left));
    rig.player.hero.held = rig.hero().held.with(Left);
    assert_eq!(rig.wait_nanos(400_000_000 + 79_999_999), Animation::Dash);
    assert_eq!(rig.hero().body.speed, speed);
    assert_eq!((rig.wait_nanos(1), rig.hero().charges), (Animation::Run, CHARGES - 1));
}

#[test]
fn without_a_charge_there_is_no_dash() {
    let mut rig = Rig::new();
    for _ in 0..CHARGES {
        assert_eq!(rig.frame(&[Left, Dash]), Animation::Dash);
        rig.finish(&[]);
    }
    assert_eq!((rig.frame(&[Dash]), rig.hero().charges), (Idle, 0));
}

#[test]
fn in_the_air_it_keeps_its_height_and_ends_in_a_fall() {
    let mut rig = Rig::new();
    rig.hold(8, &[Jump]);
    rig.frame(&[Dash]);
    let height = rig.hero().body.feet.y;
    assert_eq!((rig.finish(&[]), rig.hero().body.feet.y), (Fall, height));
}

#[test]
fn the_late_end_of_one_animation_does_not_cut_the_next_dash_short() {
    let mut rig = Rig::new();
    rig.feed(Event::Dash);
    rig.wait_nanos(180_000_000);
    rig.feed(Event::Dash);
    rig.feed(Event::DashAnimationEnded);
    assert_eq!(rig.wait_nanos(179_999_999), Animation::Dash);
}
