//! The weapon, beside movement.

use crate::hero::MAGAZINE;
use crate::input::Key::{Fire, Jump, Left, Reload};
use crate::physics::Side;
use crate::rig::Rig;

#[test]
fn unarmed_he_neither_fires_nor_reloads() {
    let mut rig = Rig::new();
    rig.frame(&[Fire, Reload]);
    assert_eq!((&*rig.states(), rig.hero().has_fired), ("idle, unarmed", false));
}

#[test]
fn the_weapon_runs_beside_movement() {
    let mut rig = Rig::armed();
    rig.frame(&[Left, Fire]);
    assert_eq!((&*rig.states(), rig.hero().has_fired), ("run, pistol", true));
    rig.frame(&[Left, Reload]);
    assert_eq!(rig.states(), "run, reloading");
    rig.frame(&[Jump, Fire]);
    assert_eq!((&*rig.states(), rig.hero().ammo), ("jump, reloading", MAGAZINE - 2));
    rig.hold(60, &[]);
    assert_eq!((&*rig.states(), rig.hero().ammo), ("idle, pistol", MAGAZINE));
}

#[test]
fn an_empty_pistol_does_not_fire() {
    let mut rig = Rig::armed();
    let shots = (0..20).filter(|_| {
        rig.frame(&[]);
        rig.frame(&[Fire]);
        rig.hero().has_fired
    });
    assert_eq!(shots.count(), usize::from(MAGAZINE - 1));
}

#[test]
fn a_reload_cannot_start_in_a_jump_and_is_not_kept_for_later() {
    for frames_into_the_jump in [0, 5, 25] {
        let mut rig = Rig::armed();
        rig.hold(frames_into_the_jump, &[Jump]);
        let changes = rig.changes_during(|rig| _ = rig.hold(90, &[Jump, Reload]));
        assert!(changes.iter().all(|change| !change.contains("reloading")), "{changes:?}");
        assert_eq!(rig.hero().ammo, MAGAZINE - 1);
    }
}

#[test]
fn a_hit_puts_a_reload_on_hold() {
    let mut rig = Rig::armed();
    rig.hold(40, &[Reload]);
    rig.frame_with(&[], Some(Side::Left));
    rig.finish(&[]);
    assert_eq!(rig.states(), "idle, reloading");
    rig.hold(8, &[]);
    assert_eq!((&*rig.states(), rig.hero().ammo), ("idle, pistol", MAGAZINE));
}
