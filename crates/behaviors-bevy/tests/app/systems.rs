//! Systems as actions and as conditions.

use crate::support::*;

fn share(In(among): In<i32>, all: Query<&Health>, mut commands: Commands) -> i32 {
    commands.queue(move |world: &mut World| note(world, format!("among {among}")));
    all.iter().map(|health| health.0).sum::<i32>() / among
}

#[test]
fn a_panic_in_a_shared_system_ends_only_its_caller() {
    let mut game = Game::new();
    let sharer =
        |among| move |me: Actor| async move { log(&me, me.run_system_with(share, among).unwrap()) };
    let actors = [3, 0, 6].map(|among| game.actor(sharer(among)));
    let [fault] = &game.faulty_frame(0)[..] else { panic!("expected one fault") };
    assert_eq!(fault.entity, Some(actors[1]));
    assert_eq!(game.log(), ["among 3", "10", "among 6", "5"]);
    game.actor(sharer(4));
    assert_eq!(game.frame(0), ["among 4", "10"]);
}

#[test]
fn a_system_keeps_its_state_and_returns_its_error() {
    fn count(mut calls: Local<u32>) -> u32 {
        *calls += 1;
        *calls
    }
    let mut game = Game::new();
    for _ in 0..2 {
        game.actor(|me| async move { log(&me, me.run_system(count).unwrap()) });
    }
    game.actor(|me| async move {
        me.run_system::<(), _>(|| -> Result { Err("no path".into()) })?;
        Result::<()>::Ok(())
    });
    let [fault] = &game.faulty_frame(0)[..] else { panic!("expected one fault") };
    assert!(fault.fault.message.contains("no path"), "{fault}");
    assert_eq!(game.log(), ["1", "2"]);
}

#[test]
fn a_condition_queries_takes_input_and_is_false_while_skipped() {
    let mut game = Game::new();
    game.actor(|me| async move {
        me.until(me.condition(|_: Single<&Stunned>| true)).await;
        log(&me, "one is stunned");
        let is_crowd = |In(least): In<usize>, all: Query<&Health>| all.count() >= least;
        me.until(me.condition_with(is_crowd, 3)).await;
        log(&me, "a crowd");
    });
    assert_eq!(game.frame(10), NOTHING);
    game.spawn((Stunned, Health(1)));
    assert_eq!(game.frame(10), ["one is stunned"]);
    game.spawn(Health(1));
    assert_eq!(game.frame(10), ["a crowd"]);
}

#[test]
fn a_condition_that_fails_names_its_line() {
    #[derive(Resource)]
    struct Missing;

    let mut game = Game::new();
    game.actor(|me| me.until(me.condition(|_: Res<Missing>| true)));
    let [fault] = &game.faulty_frame(0)[..] else { panic!("expected one fault") };
    assert!(fault.fault.message.contains(&format!("{}:{}", file!(), line!() - 2)), "{fault}");
}
