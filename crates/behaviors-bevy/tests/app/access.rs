//! Components, resources and change detection.

use crate::support::*;

#[derive(Resource)]
struct Score(i32);

#[test]
fn components_and_resources_are_read_and_written() {
    let mut game = Game::new();
    game.insert_resource(Score(5));
    let actor = game.actor(|me| async move {
        let bonus = me.read_resource(|score: &Score| score.0);
        me.write(|health: &mut Health| health.0 += bonus);
        let health = me.read(|health: &Health| health.0);
        me.write_resource(|score: &mut Score| score.0 = 2 * health);
        me.insert(Stunned);
    });
    game.frame(0);
    assert_eq!(game.get(actor), Some(&Health(15)));
    assert_eq!(game.resource::<Score>().0, 30);
    assert!(game.has::<Stunned>(actor));
}

#[test]
fn a_missing_component_is_a_value() {
    let mut game = Game::new();
    game.actor(|me| async move {
        let look = || {
            let written = me.try_write(|health: &mut Health| health.0);
            log(&me, format!("{:?} {written:?}", me.try_read(|health: &Health| health.0)));
        };
        look();
        me.remove::<Health>();
        look();
        me.despawn();
        me.insert(Health(1));
        me.remove::<Health>();
        me.despawn();
        look();
    });
    assert_eq!(game.frame(0), ["Some(10) Some(10)", "None None", "None None"]);
}

#[test]
fn only_writing_trips_change_detection() {
    fn report(changed: Query<(), Changed<Health>>, score: Res<Score>, mut log: ResMut<Log>) {
        log.0.push(format!("{} {}", changed.iter().count(), score.is_changed()));
    }
    let mut game = Game::new();
    game.app.insert_resource(Score(0)).add_systems(Update, report.after(BehaviorSystems));
    game.actor(|me| async move {
        let read = || async {
            me.frame().await;
            me.read(|_: &Health| ());
            me.try_read(|_: &Health| ());
            me.read_resource(|_: &Score| ());
        };
        forever(read).unless(me.when(|health: &Health| health.0 < 0)).unless(me.event(Stop)).await;
        me.write(|health: &mut Health| health.0 += 1);
        me.event(Stop).await;
        me.write_resource(|score: &mut Score| score.0 += 1);
    });
    assert_eq!([game.frame(10), game.frame(10)], [["1 true"], ["0 false"]]);
    for expected in ["1 false", "0 true"] {
        game.write_message(Stop);
        assert_eq!([game.frame(10), game.frame(10)], [[expected], ["0 false"]]);
    }
}

#[test]
fn when_waits_for_the_component_and_for_its_condition() {
    let mut game = Game::new();
    let behavior = Behavior::new(|me| async move {
        me.when(|health: &Health| health.0 <= 0).await;
        log(&me, "dead");
    });
    let actor = game.spawn(behavior).id();
    assert_eq!(game.frame(10), NOTHING);
    game.entity_mut(actor).insert(Health(1));
    assert_eq!(game.frame(10), NOTHING);
    game.get_mut::<Health>(actor).unwrap().0 = 0;
    assert_eq!(game.frame(0), ["dead"]);
}

#[test]
fn animate_runs_from_zero_to_one() {
    let mut game = Game::new();
    let actor = game
        .actor(|me| me.animate(ms(100), |health: &mut Health, t| health.0 = (t * 100.0) as i32));
    for (millis, health) in [(0, 0), (25, 25), (1000, 100)] {
        game.frame(millis);
        assert_eq!(game.get(actor), Some(&Health(health)));
    }
}

#[test]
fn having_takes_its_components_along_when_the_behavior_is_removed() {
    let mut game = Game::new();
    let actor = game.actor(|me| me.having(Stunned, never()));
    game.frame(0);
    assert!(game.has::<Stunned>(actor));
    game.entity_mut(actor).remove::<Behavior>();
    assert!(!game.has::<Stunned>(actor));
}

#[test]
fn a_behavior_runs_queries_and_systems() {
    fn total_health(actors: Query<&Health>) -> i32 {
        actors.iter().map(|health| health.0).sum()
    }
    let mut game = Game::new();
    game.spawn(Health(5));
    game.actor(|me| async move {
        log(&me, me.with(|world| world.run_system_cached(total_health)).unwrap());
    });
    assert_eq!(game.frame(0), ["15"]);
}
