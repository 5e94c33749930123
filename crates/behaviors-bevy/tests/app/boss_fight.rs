//! The example plays out as its code reads.

#[path = "../../examples/boss_fight/main.rs"]
#[expect(dead_code, reason = "its `main` only prints")]
mod example;

#[test]
fn the_timeline() {
    let expected = [
        " 0.0 s  Ogre wakes",
        " 0.0 s  Ogre winds up for 2 s",
        " 1.0 s  Ogre takes 10 damage",
        " 2.0 s  Ogre slams the ground",
        " 3.0 s  Ogre winds up for 2 s",
        " 3.5 s  Ogre takes 20 damage",
        " 3.5 s  Ogre staggers for 1.5 s",
        " 4.5 s  Ogre takes 10 damage",
        " 5.0 s  Ogre carries on",
        " 6.5 s  Ogre slams the ground",
        " 7.0 s  Ogre takes 15 damage",
        " 7.0 s  Ogre is enraged, and calls for help",
        " 7.0 s  Imp appears",
        " 7.0 s  Bat appears",
        " 8.5 s  Ogre roars",
        #[cfg(feature = "save")]
        " 8.8 s  The game is saved, and loaded into a new app",
        " 9.0 s  Imp bites",
        " 9.5 s  Bat bites",
        "10.0 s  Ogre roars",
        "10.5 s  Imp bites",
        "11.0 s  Bat bites",
        "11.0 s  Ogre takes 15 damage",
        "11.2 s  Ogre takes 15 damage",
        "11.4 s  Ogre takes 15 damage",
        "11.4 s  Ogre falls",
        "11.4 s  Imp vanishes",
        "11.4 s  Bat vanishes",
    ];
    assert_eq!(example::fight().unwrap(), expected);
}
