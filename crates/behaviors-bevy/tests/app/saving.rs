//! Progress that is saved with an entity, and resumed in another app.

use behaviors::actor::Tokens;
use behaviors_bevy::{BehaviorProgress, save_behaviors};
use bevy_ecs::entity_disabling::Disabled;

use crate::logger::logged_errors;
use crate::support::*;

/// Heals by 100 once, and has 5 more while it travels for 100 ms.
async fn quest(me: Actor) {
    let damage = me.checkpoint("ambush", async { me.on::<Hit>().await.damage }).await;
    me.checkpoint("reward", async { me.write(|health: &mut Health| health.0 += 100) }).await;
    let add = |it| move |world: &mut World| world.get_mut::<Health>(me.entity()).unwrap().0 += it;
    me.during(add(5), add(-5), me.having(Stunned, me.kept_sleep("travel", ms(100)))).await;
    log(&me, format!("home after {damage}"));
}

fn save(game: &mut Game, hero: Entity) -> String {
    let write = |world: &mut World| {
        assert!(world.get::<Stunned>(hero).is_none());
        let (health, progress) = world.entity(hero).components::<(&Health, &BehaviorProgress)>();
        serde_json::to_string(&(health.0, progress)).unwrap()
    };
    save_behaviors(game, write).unwrap()
}

fn load(mut game: Game, file: &str) -> (Game, Entity) {
    let (health, progress): (i32, BehaviorProgress) = serde_json::from_str(file).unwrap();
    game.spawn_batch([Health(0), Health(0)]).count();
    // A loader may insert components in any order.
    let hero = game.spawn(Behavior::resumable(quest)).insert((Health(health), progress)).id();
    (game, hero)
}

fn on_the_road(mut game: Game) -> (Game, Entity) {
    let hero = game.spawn((Health(10), Behavior::resumable(quest))).id();
    game.hit(hero, 3);
    game.frame(60);
    (game, hero)
}

#[track_caller]
fn assert_has_40_ms_to_go((mut game, hero): (Game, Entity)) {
    assert_eq!(game.frame(39), NOTHING);
    assert_eq!(game.get(hero), Some(&Health(115)));
    assert!(game.has::<Stunned>(hero) && !game.has::<BehaviorProgress>(hero));
    assert_eq!(game.frame(1), ["home after 3"]);
    assert_eq!(game.get(hero), Some(&Health(110)));
}

const GOLDEN: &str = include_str!("golden/progress-1.json");

#[test]
fn the_saved_game_and_the_loaded_one_go_on_alike_and_no_state_doubles() {
    let (mut game, hero) = on_the_road(Game::new());
    let file = save(&mut game, hero);
    assert_eq!(file, GOLDEN.trim_end());
    let (loaded, loaded_hero) = load(Game::new(), &file);
    assert_ne!(hero, loaded_hero);
    assert_has_40_ms_to_go((game, hero));
    assert_has_40_ms_to_go((loaded, loaded_hero));
}

#[test]
fn the_first_format_opens_and_can_be_saved_again_before_it_has_run() {
    let (mut game, hero) = load(Game::new(), GOLDEN);
    let file = save(&mut game, hero);
    assert_has_40_ms_to_go(load(Game::new(), &file));
}

#[test]
fn a_behavior_that_had_ended_does_not_run_again() {
    const ENDED: &str = include_str!("golden/progress-1-ended.json");

    let (mut finished, hero) = on_the_road(Game::new());
    assert_eq!(finished.frame(40), ["home after 3"]);
    finished.entity_mut(hero).insert(Disabled);
    assert_eq!(save(&mut finished, hero), ENDED.trim_end());
    assert!(!finished.has::<BehaviorProgress>(hero));

    let (mut cancelled, hero) = on_the_road(Game::new());
    cancelled.entity_mut(hero).remove::<Behavior>();
    assert_eq!(save(&mut cancelled, hero), ENDED.trim_end());

    let (mut game, hero) = load(Game::new(), ENDED);
    game.hit(hero, 3);
    assert_eq!(game.frame(500), NOTHING);
    assert!(!game.has::<Behavior>(hero) && !game.has::<BehaviorProgress>(hero));
    assert_eq!(save(&mut game, hero), ENDED.trim_end());

    game.entity_mut(hero).insert((Health(10), Behavior::resumable(quest)));
    game.hit(hero, 3);
    game.frame(60);
    let file = save(&mut game, hero);
    assert_has_40_ms_to_go(load(Game::new(), &file));
}

#[test]
fn a_behavior_that_is_replaced_before_it_starts_leaves_the_progress_to_its_successor() {
    let (health, progress): (i32, BehaviorProgress) = serde_json::from_str(GOLDEN).unwrap();
    let mut game = Game::new();
    let hero = game.spawn((Health(health), progress)).id();
    game.stage().spawn(move |loader| async move {
        loader.with(|world| {
            let mut hero = world.entity_mut(hero);
            hero.insert(Behavior::resumable(|_| never())).insert(Behavior::resumable(quest));
        });
    });
    game.frame(0);
    assert_has_40_ms_to_go((game, hero));
}

#[test]
fn progress_beside_a_behavior_that_keeps_none_is_kept_with_a_warning() {
    logged_errors();
    let (_, progress): (i32, BehaviorProgress) = serde_json::from_str(GOLDEN).unwrap();
    let mut game = Game::new();
    let (hero, line) = (game.spawn((progress, Behavior::new(quest))).id(), line!());
    game.frame(0);
    let site = format!("{}:{line}:", file!());
    assert!(logged_errors().iter().any(|it| it.contains(&site) && it.contains("resumable")));
    assert!(game.has::<BehaviorProgress>(hero));
}

#[test]
fn a_frozen_entity_keeps_its_progress_through_saves() {
    let freezing = || Game::with(BehaviorPlugin::default().freeze_disabled());
    let (mut game, hero) = on_the_road(freezing());
    game.entity_mut(hero).insert(Disabled);
    game.frame(500);
    let (mut game, hero) = load(freezing(), &save(&mut game, hero));
    game.entity_mut(hero).insert(Disabled);
    game.frame(500);
    let file = save(&mut game, hero);
    game.entity_mut(hero).remove::<Disabled>();
    assert_has_40_ms_to_go((game, hero));
    assert_has_40_ms_to_go(load(Game::new(), &file));
}

#[test]
fn a_round_of_a_loop_is_resumed_in_its_own_slot() {
    struct Weapon;

    let weapon = || {
        let round =
            |me: Actor| async move { log(&me, (me.kept_sleep("aim", ms(100)).await, "bang").1) };
        Behavior::resumable(move |me| forever(move || round(me))).in_slot::<Weapon>()
    };
    let mut game = Game::new();
    let hero = game.spawn((weapon(), Behavior::new(|_| never()))).id();
    game.frame(270);
    let progress = save_behaviors(&mut game, |world| {
        assert!(world.get::<BehaviorProgress>(hero).is_none());
        world.get::<BehaviorProgress<Weapon>>(hero).cloned()
    });
    let mut game = Game::new();
    game.spawn((weapon(), progress.unwrap().unwrap()));
    let frames = [29, 1, 99, 1].map(|millis| game.frame(millis).len());
    assert_eq!(frames, [0, 1, 0, 1]);
}

#[test]
fn other_behaviors_do_not_see_a_save() {
    let (mut game, hero) = on_the_road(Game::new());
    game.actor(move |me| async move {
        first((me.until(move |it| it.get::<Stunned>(hero).is_none()), me.removed::<Stunned>(hero)))
            .await;
        log(&me, "unstunned");
    });
    game.frame(0);
    save(&mut game, hero);
    assert_eq!(game.frame(0), NOTHING);
}

#[test]
fn tokens_are_free_in_a_save_and_are_taken_again_in_order() {
    #[derive(Resource)]
    struct Benches(Tokens);

    let mut game = Game::new();
    game.insert_resource(Benches(Tokens::new(1)));
    for name in ["a", "b"] {
        game.spawn(Behavior::resumable(move |me| async move {
            me.holding_resource(|it: &mut Benches| &mut it.0, me.kept_sleep("craft", ms(10))).await;
            log(&me, format!("{name} at {}", me.now().as_millis()));
        }));
    }
    game.frame(4);
    assert_eq!(save_behaviors(&mut game, |it| it.resource::<Benches>().0.free()).unwrap(), 1);
    assert_eq!(game.frame(100), ["a at 10", "b at 20"]);
}

#[test]
fn a_value_that_no_longer_fits_is_a_fault_that_names_its_checkpoint() {
    let (mut game, hero) = load(Game::new(), &GOLDEN.replace(r#""done":"3""#, r#""done":"true""#));
    let [fault] = &game.faulty_frame(0)[..] else { panic!("expected one fault") };
    assert_eq!(fault.entity, Some(hero));
    assert!(fault.fault.message.contains("`ambush`"), "{fault}");
}

#[test]
fn a_failed_save_says_why_and_the_game_goes_on() {
    let (mut game, hero) = on_the_road(Game::new());
    let save = || save_behaviors(&mut game, |_| panic!("the disk is full"));
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(save)).is_err());

    let careless = game
        .spawn(Behavior::resumable(|me| async move {
            let mut aside = Box::pin(me.having(Stunned, never()));
            me.timeout(ms(0), &mut aside).await;
            never().await
        }))
        .id();
    let error = save_behaviors(&mut game, |_| ()).unwrap_err().to_string();
    assert!(error.contains(&format!("on entity {careless}")) && error.contains(file!()), "{error}");

    game.actor(|me| async move { log(&me, me.with(|it| save_behaviors(it, |_| ())).unwrap_err()) });
    assert!(game.frame(0)[0].contains("from a system"));
    assert_has_40_ms_to_go((game, hero));
}
