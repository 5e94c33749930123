//! Panics end one behavior and leave the app usable.

use crate::logger::logged_errors;
use crate::support::*;

#[derive(Resource)]
struct Score(i32);

/// Runs `body` on an actor, and checks that its one fault leaves everything else working.
#[track_caller]
fn fault_of<F>(mut game: Game, body: impl FnOnce(Actor) -> F + Send + 'static) -> (Game, String)
where
    F: Future + Send + 'static,
{
    let actor = game.actor(|me| async move {
        let _exit = me.defer(|world| note(world, "exit"));
        body(me).await;
    });
    let faults = game.faulty_frame(10);
    assert_eq!(faults.iter().map(|fault| fault.entity).collect::<Vec<_>>(), [Some(actor)]);
    assert_eq!(game.log(), ["exit"]);
    assert!(!game.has::<Behavior>(actor));

    let next = game.spawn(witnessed("next")).id();
    game.hit(next, 1);
    assert_eq!(game.frame(100), ["next starts", "next is hit", "next wakes"]);
    game.despawn(next);
    assert_eq!(game.log(), ["next exits, gone"]);
    let message = faults[0].fault.message.replace(&actor.to_string(), "E");
    (game, message)
}

#[test]
fn a_panic_is_logged_and_sent_and_the_others_go_on() {
    logged_errors();
    let mut game = Game::new();
    let actor = game.actor(|me| {
        let fail = async move {
            me.sleep(ms(100)).await;
            panic!("no path")
        };
        me.having(Stunned, fail).named("guard")
    });
    game.spawn(witnessed("other"));
    game.stage()
        .spawn(|cx| async move { log(&cx, cx.message::<BehaviorFault>().await.fault.message) });

    let [fault] = &game.faulty_frame(100)[..] else { panic!("expected one fault") };
    let text = fault.to_string();
    assert!(text.starts_with(&format!("on entity {actor}, behavior ")), "{text}");
    assert!(text.ends_with("(guard) panicked: no path"), "{text}");
    assert_eq!(logged_errors().iter().filter(|line| **line == text).count(), 1);
    assert!(game.has::<Health>(actor) && !game.has::<Stunned>(actor));
    assert_eq!(game.frame(100), ["other starts", "other wakes", "no path", "other wakes"]);
}

#[test]
fn a_fault_without_an_entity_names_its_behavior() {
    let mut game = Game::new();
    let id = game.stage().spawn(|_| async { panic!("no level") });
    let [fault] = &game.faulty_frame(0)[..] else { panic!("expected one fault") };
    assert_eq!((fault.entity, fault.fault.id), (None, id));
}

#[test]
fn a_panic_in_an_exit_action_names_the_despawned_entity() {
    let mut game = Game::new();
    let actor = game.actor(|me| async move {
        let _outer = me.defer(|world| note(world, "outer exit"));
        let _careless = me.defer(|world| _ = world.entity(me.entity()));
        never().await
    });
    game.frame(0);
    game.despawn(actor);
    assert_eq!(game.log(), ["outer exit"]);
    let [fault] = &game.faulty_frame(0)[..] else { panic!("expected one fault") };
    assert_eq!(fault.entity, Some(actor));
}

#[test]
fn what_is_missing_is_named() {
    let (_, message) = fault_of(Game::new(), |me| async move { me.read(|Stunned| ()) });
    assert!(message.starts_with("entity E has no `app::support::Stunned`"), "{message}");
    let (_, message) = fault_of(Game::new(), |me| async move { me.write(|Stunned| ()) });
    assert!(message.starts_with("entity E has no `app::support::Stunned`"), "{message}");
    let (_, message) = fault_of(Game::new(), |me| me.animate(ms(1), |Stunned, _| ()));
    assert!(message.starts_with("entity E has no `app::support::Stunned` to animate"), "{message}");
    assert!(message.contains(file!()), "{message}");
    let (_, message) = fault_of(Game::new(), |me| async move { me.read_resource(|Score(_)| ()) });
    assert!(message.contains("no resource `app::faults::Score`"), "{message}");
    let (_, message) = fault_of(Game::new(), |me| async move { me.write_resource(|Score(_)| ()) });
    assert!(message.contains("no resource `app::faults::Score`"), "{message}");
    let (_, message) = fault_of(Game::new(), |me| async move {
        me.despawn();
        me.read(|Health(_)| ());
    });
    assert!(message.starts_with("entity E was despawned"), "{message}");
}

#[test]
fn waiting_for_an_unregistered_type_says_what_to_call() {
    #[derive(EntityEvent, Message, Clone, PartialEq)]
    struct Unknown(Entity);

    let (_, message) = fault_of(Game::new(), |me| me.message::<Unknown>());
    assert!(
        message.contains("add_behavior_message::<") && message.contains("Unknown>"),
        "{message}"
    );
    let (_, message) = fault_of(Game::new(), |me| me.on::<Unknown>());
    assert!(message.contains("add_behavior_event::<") && message.contains("Unknown>"), "{message}");
    let (_, message) = fault_of(Game::new(), |me| me.event(Unknown(me.entity())));
    assert!(message.contains("Unknown` with `add_behavior_message`"), "{message}");
}

#[test]
fn a_panic_inside_a_resource_scope_keeps_the_resource() {
    let mut game = Game::new();
    game.insert_resource(Score(1));
    let (game, message) = fault_of(game, |me| async move {
        me.with(|world| {
            world.resource_scope(|_, mut score: Mut<Score>| {
                score.0 += 1;
                panic!("halfway");
            })
        })
    });
    assert_eq!((game.resource::<Score>().0, &*message), (2, "halfway"));
}

#[test]
fn a_panic_in_a_command_or_an_observer_is_a_fault_of_the_behavior_that_caused_it() {
    let (_, message) = fault_of(Game::new(), |me| async move {
        me.with(|world| {
            world.commands().queue(|_: &mut World| -> () { panic!("in a command") });
            world.flush();
        });
    });
    assert_eq!(message, "in a command");

    let mut game = Game::new();
    game.add_observer(|hit: On<Hit>| assert!(hit.damage > 0, "in an observer"));
    let (_, message) = fault_of(game, |me| async move {
        me.with(|world| world.trigger(Hit { entity: me.entity(), damage: 0 }));
    });
    assert_eq!(message, "in an observer");
}

#[test]
fn nested_access_and_a_loop_that_takes_no_time_are_faults_that_name_the_line() {
    let (_, message) =
        fault_of(Game::new(), |me| async move { me.with(|_| me.read(|Health(_)| ())) });
    assert!(message.contains(file!()), "{message}");
    let (_, message) =
        fault_of(Game::new(), |me| forever(move || me.when(|Health(_)| true)).into_future());
    assert!(message.contains(file!()), "{message}");
}

#[test]
fn a_spent_component_logs_an_error_and_starts_nothing() {
    logged_errors();
    let mut game = Game::new();
    let from = game.spawn(witnessed("moved")).id();
    game.frame(0);
    let spent = game.entity_mut(from).take::<Behavior>().unwrap();
    let to = game.spawn(spent).id();
    assert_eq!(game.frame(1000), ["moved exits, present"]);
    let error = format!("the `Behavior` inserted on entity {to} is spent: make a new one");
    assert!(logged_errors().contains(&error));
}

#[test]
fn waiting_for_an_entity_event_without_an_entity_is_a_fault() {
    let mut game = Game::new();
    let entity = game.spawn_empty().id();
    game.stage().spawn(move |cx| cx.event(Hit { entity, damage: 1 }));
    let [fault] = &game.faulty_frame(0)[..] else { panic!("expected one fault") };
    assert!(fault.fault.message.ends_with("this behavior has no entity"), "{fault}");
}

#[test]
fn a_runaway_chain_of_spawns_names_the_line_that_made_the_behavior() {
    const LINE: u32 = line!() + 2;
    fn breeder() -> Behavior {
        Behavior::new(|me| async move { me.insert(breeder()) })
    }

    // A million insertions would be slow, so behaviors without an entity use up most of the budget.
    let mut game = Game::new();
    fn burn(cx: Cx, left: u32) {
        match left {
            0 => _ = cx.spawn(breeder()),
            _ => cx.read_resource(|stage: &BehaviorStage| {
                stage.spawn(move |cx| async move { burn(cx, left - 1) });
            }),
        }
    }
    game.stage().spawn(|cx| async move { burn(cx, 999_900) });
    let [fault] = &game.faulty_frame(0)[..] else { panic!("expected one fault") };
    let start = format!("runaway stage at {}:{LINE}:", file!());
    assert!(fault.fault.message.starts_with(&start), "{fault}");
    assert!(fault.fault.message.ends_with("a sleep somewhere"), "{fault}");
}
