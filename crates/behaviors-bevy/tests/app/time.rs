//! Bevy's clocks, and the combinators of the core that bend them.

use crate::support::*;

async fn alarm(me: Actor) {
    me.sleep(ms(100)).await;
    log(&me, "ring");
}

#[test]
fn a_pause_stops_sleeps_and_frames() {
    for mut game in [Game::new(), Game::fixed()] {
        game.actor(alarm);
        game.frame(40);
        game.actor(|me| async move {
            me.frame().await;
            log(&me, "frame");
        });
        game.clock().pause();
        assert_eq!([game.frame(1000), game.frame(1000)], [NOTHING; 2]);
        game.clock().unpause();
        assert_eq!(game.frame(59), ["frame"]);
        assert_eq!(game.frame(1), ["ring"]);
    }
}

#[test]
fn speed_scales_time() {
    for mut game in [Game::new(), Game::fixed()] {
        game.actor(alarm);
        game.clock().set_relative_speed(4.0);
        assert_eq!(game.frame(10), NOTHING);
        game.clock().set_relative_speed(0.5);
        assert_eq!(game.frame(119), NOTHING);
        assert_eq!(game.frame(1), ["ring"]);
    }
}

#[test]
fn fixed_update_gives_one_frame_for_each_timestep() {
    let mut game = Game::fixed();
    game.actor(|me| me.each_frame(|elapsed, world| note(world, elapsed.as_millis())));
    assert_eq!(game.frame(9), NOTHING);
    assert_eq!(game.frame(26), ["10", "10", "10"]);
}

#[test]
fn repeated_sleeps_do_not_drift() {
    for (frames, millis) in [(625, 16), (1, 10_000)] {
        for mut game in [Game::new(), Game::fixed()] {
            game.actor(|me| forever(move || alarm(me)));
            assert_eq!((0..frames).flat_map(|_| game.frame(millis)).count(), 100);
        }
    }
}

#[test]
fn an_interruption_lifts_a_state_and_resumes_with_the_time_that_was_left() {
    let mut game = Game::new();
    let actor = game.actor(|me| {
        me.having(Stunned, alarm(me))
            .interrupted_by(move || me.on::<Hit>(), move |_| me.sleep(ms(500)))
    });
    game.frame(40);
    assert!(game.has::<Stunned>(actor));
    game.hit(actor, 1);
    game.frame(499);
    assert!(!game.has::<Stunned>(actor));
    assert_eq!(game.frame(60), NOTHING);
    assert!(game.has::<Stunned>(actor));
    assert_eq!(game.frame(1), ["ring"]);
    assert!(!game.has::<Stunned>(actor));
}

#[test]
fn one_actor_can_be_paused_slowed_or_skipped() {
    let mut game = Game::new();
    let paused = game.actor(|me| {
        me.pause_while(move |world| world.entity(me.entity()).contains::<Stunned>(), alarm(me))
    });
    game.entity_mut(paused).insert(Stunned);
    game.actor(|me| me.time_scale(|_| 0.5, alarm(me)));
    game.actor(|me| {
        me.fast_forward_on(me.event(Stop), async move {
            me.sleep(ms(60_000)).await;
            log(&me, "skipped");
        })
    });
    assert_eq!(game.frame(199), NOTHING);
    assert_eq!(game.frame(1), ["ring"]);
    game.write_message(Stop);
    game.entity_mut(paused).remove::<Stunned>();
    assert_eq!(game.frame(99), ["skipped"]);
    assert_eq!(game.frame(1), ["ring"]);
}

#[test]
fn a_real_sleep_ignores_the_pause_and_not_a_freeze() {
    let mut game = Game::new();
    game.clock().pause();
    let actor = game.actor(|me| async move {
        let is_stunned = |world: &World| world.get::<Stunned>(me.entity()).is_some();
        me.pause_while(is_stunned, me.sleep_real(ms(100))).await;
        log(&me, "over");
    });
    game.frame(500);
    assert_eq!(game.frame(60), NOTHING);
    game.entity_mut(actor).insert(Stunned);
    assert_eq!([game.frame(0), game.frame(500), game.frame(500)], [NOTHING; 3]);
    game.entity_mut(actor).remove::<Stunned>();
    assert_eq!([game.frame(0), game.frame(39)], [NOTHING; 2]);
    assert_eq!(game.frame(1), ["over"]);
}

#[test]
fn a_real_sleep_counts_a_frame_of_many_fixed_steps_once() {
    let mut game = Game::fixed();
    game.actor(|me| async move { log(&me, (me.sleep_real(ms(100)).await, "over").1) });
    assert_eq!([game.frame(50), game.frame(50)], [NOTHING; 2]);
    assert_eq!(game.frame(50), ["over"]);
}
