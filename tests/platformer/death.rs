//! Death and restart.

use crate::hero::Animation::{self, Dead};
use crate::hero::{Event, Hero};
use crate::input::Key::{self, Dash, Down, Fire, Jump, Left, Reload, Restart, Right};
use crate::physics::Side;
use crate::rig::Rig;

const ACTIONS: [Key; 7] = [Left, Right, Down, Jump, Dash, Fire, Reload];

fn kill(rig: &mut Rig, keys: &[Key]) {
    rig.player.hero.health = 1;
    assert_eq!(rig.frame_with(keys, Some(Side::Left)), Dead);
}

#[test]
fn death_beats_everything_else_in_the_same_frame() {
    for key in ACTIONS.into_iter().chain([Restart]) {
        let mut rig = Rig::armed();
        let before = rig.hero().clone();
        let changes = rig.changes_during(|rig| kill(rig, &[key]));
        assert_eq!(changes, ["Left idle", "Left pistol", "Entered dead"], "with {key:?}");
        let after = rig.hero();
        assert_eq!(
            (after.body, after.charges, after.ammo),
            (before.body, before.charges, before.ammo)
        );
    }
}

#[test]
fn death_ends_a_dash() {
    let mut rig = Rig::new();
    rig.hold(3, &[Left, Dash]);
    kill(&mut rig, &[]);
    assert!(!rig.hero().body.is_weightless);
    assert_eq!((rig.hold(60, &[]), rig.hero().body.speed.x), (Dead, 0));
}

#[test]
fn death_blocks_all_actions() {
    let mut rig = Rig::armed();
    kill(&mut rig, &[]);
    let corpse = rig.hero().clone();
    for key in ACTIONS {
        rig.frame_with(&[key], Some(Side::Right));
        rig.hold(40, &[key]);
        rig.frame(&[]);
        assert_eq!(rig.hero(), &corpse, "after {key:?}");
    }
}

#[test]
fn a_late_dash_animation_ended_changes_nothing() {
    let mut rig = Rig::new();
    rig.hold(3, &[Left, Dash]);
    kill(&mut rig, &[]);
    for frames in [0, 60] {
        rig.hold(frames, &[]);
        let corpse = rig.hero().clone();
        assert_eq!(rig.changes_during(|rig| rig.feed(Event::DashAnimationEnded)), [""; 0]);
        assert_eq!(rig.hero(), &corpse);
    }
}

#[test]
fn restart_restores_all_data_also_the_second_time() {
    let fresh: Hero = Rig::new().hero().clone();
    let mut rig = Rig::new();
    for _ in 0..3 {
        rig.player.hero.has_pistol = true;
        rig.frame(&[Fire]);
        rig.frame(&[Reload]);
        rig.hold(4, &[Jump]);
        assert_eq!(rig.hold(4, &[Left, Dash]), Animation::Dash);
        kill(&mut rig, &[Jump]);
        rig.hold(30, &[]);
        rig.feed(Event::Restart);
        assert_eq!((rig.hero(), &*rig.states()), (&fresh, "idle, unarmed"));
    }
}

#[test]
fn restart_also_works_in_the_middle_of_a_life() {
    let mut rig = Rig::armed();
    rig.frame(&[Dash]);
    rig.frame_with(&[], Some(Side::Left));
    rig.feed(Event::Restart);
    assert_eq!(rig.hero(), Rig::new().hero());
}
