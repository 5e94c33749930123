//! No `Err` is dropped in silence.

use behaviors_bevy::priority;
use bevy_ecs::error::{ErrorContext, FallbackErrorHandler};

use crate::logger::logged_errors;
use crate::support::*;

#[test]
fn an_error_goes_to_bevy_s_handler_which_makes_it_a_fault_or_not() {
    async fn fail() -> Result {
        Err("no mark".into())
    }
    let mut game = Game::new();
    let actor = game.actor(|_| fail());
    game.actor(|_| async { Result::<()>::Ok(()) });
    game.stage().spawn(|_| fail());
    let faults = game.faulty_frame(0);
    assert_eq!(faults.iter().map(|it| it.entity).collect::<Vec<_>>(), [Some(actor), None]);
    assert!(faults.iter().all(|it| it.fault.message.contains("no mark")), "{faults:?}");

    game.insert_resource(bevy_ecs::error::FallbackErrorHandler(bevy_ecs::error::ignore));
    game.actor(|_| fail());
    assert_eq!(game.faulty_frame(0), []);
}

#[test]
fn an_error_is_found_in_what_combinators_end_with() {
    async fn fail<T>(what: &'static str) -> Result<T> {
        Err(what.into())
    }
    let mut game = Game::new();
    game.actor(|_| fail::<Never>("endless"));
    game.actor(|me| fail::<()>("unless").unless(me.on::<Hit>()));
    game.actor(|me| me.timeout(ms(1), fail::<Never>("both").unless(me.on::<Hit>())));
    game.actor(|_| all((async { Result::<()>::Ok(()) }, fail::<()>("pair"))));
    game.stage().spawn(|_| all(vec![fail::<()>("list")]));
    game.actor(|_| fail::<()>("stopped first").unless(async {}));
    let faults = game.faulty_frame(0);
    assert_eq!(faults.len(), 5, "{faults:?}");
    for (fault, what) in faults.iter().zip(["endless", "unless", "both", "pair", "list"]) {
        assert!(fault.fault.message.contains(&format!(": {what}")), "{fault}");
    }
}

#[test]
fn a_result_that_cannot_be_looked_into_is_warned_of_once() {
    struct Loot;

    logged_errors();
    let mut game = Game::new();
    for _ in 0..2 {
        game.actor(|_| async { Result::<Loot>::Err("empty chest".into()) });
    }
    game.frame(0);
    let is_warning = |line: &&String| line.contains("Loot") && line.contains("is lost");
    assert_eq!(logged_errors().iter().filter(is_warning).count(), 1);
}

async fn jam(cx: Cx) -> Result {
    cx.sleep(ms(10)).await;
    log(&cx, "jams");
    Err("jammed".into())
}

#[test]
fn a_repeated_body_s_error_is_a_fault_by_default() {
    let mut game = Game::new();
    game.actor(|me| forever(move || me.reporting(jam(*me))));
    game.actor(|me| async move { priority! { me, _ => jam(*me) }.await });
    game.actor(|me| async move {
        priority! { me, |_: &Health| true => jam(*me).unless(never()), _ => never() }.await
    });
    game.stage().spawn(|cx| async move {
        priority! { cx, |_: &World| true => jam(cx), _ => never() }.await
    });
    let faults = game.faulty_frame(100);
    assert_eq!(faults.len(), 4, "{faults:?}");
    assert!(faults.iter().all(|it| it.fault.message.contains("jammed")), "{faults:?}");
    assert_eq!(game.log(), ["jams"; 4]);
}

#[test]
fn rounds_go_on_if_the_handler_does_not_panic_and_it_gets_each_error() {
    fn handle(error: BevyError, _: ErrorContext) {
        log::error!("handled {error}");
    }

    logged_errors();
    let mut game = Game::new();
    game.insert_resource(FallbackErrorHandler(handle));
    game.actor(|me| forever(move || me.reporting(jam(*me))));
    game.actor(|me| async move { priority! { me, _ => jam(*me) }.await });
    assert_eq!(game.frame(30), ["jams"; 6]);
    assert_eq!(logged_errors().iter().filter(|it| it.starts_with("handled jammed")).count(), 6);
}

#[test]
fn reporting_gives_the_value_and_takes_any_error_that_bevy_does() {
    let mut game = Game::new();
    game.actor(|me| async move {
        log(&me, format!("{:?}", me.reporting(async { "7".parse::<u32>() }).await));
        let mild = async { Err::<u32, _>(BevyError::warning("no mark")) };
        log(&me, format!("{:?}", me.reporting(mild).await));
        me.reporting(async { "x".parse::<u32>() }).await;
    });
    let [fault] = &game.faulty_frame(0)[..] else { panic!("expected one fault") };
    assert!(fault.fault.message.contains("invalid digit"), "{fault}");
    assert_eq!(game.log(), ["Some(7)", "None"]);
}

#[test]
fn each_combinator_that_drops_a_result_is_warned_of_once_with_its_line() {
    async fn plain(cx: Cx) -> Result<(), std::num::ParseIntError> {
        cx.sleep(ms(10)).await;
        "x".parse::<u32>().map(drop)
    }

    logged_errors();
    let mut game = Game::new();
    let first_line = line!() + 2;
    for _ in 0..2 {
        game.actor(|me| forever(move || jam(*me)));
        game.actor(|me| forever(move || plain(*me)));
        game.actor(|me| forever(move || me.timeout(ms(50), jam(*me))));
        game.actor(|me| me.switch(|_| (), move |()| jam(*me)));
        game.actor(|me| async move { behaviors::priority! { **me, _ => jam(*me) }.await });
        game.actor(|me| never().meanwhile(jam(*me)));
        game.actor(|me| never().unless(jam(*me)));
        game.actor(|me| never().interrupted_by(|| async {}, move |()| jam(*me)));
        game.actor(|me| me.fast_forward_on(jam(*me), never()));
        game.actor(|me| me.children(move |it| async move { it.spawn(jam(*me)) }));
    }
    let lines = first_line..line!() - 1;
    game.actor(|me| forever(move || me.timeout(ms(5), me.reporting(jam(*me)))));
    game.actor(|_| never().meanwhile(async { String::new() }));
    game.frame(30);
    let line_of = |warning: &String| {
        warning.split_once(concat!(file!(), ":"))?.1.split(':').next()?.parse::<u32>().ok()
    };
    let warnings = logged_errors();
    let warnings = warnings.iter().filter(|it| it.contains("is lost"));
    assert_eq!(warnings.filter_map(line_of).collect::<Vec<_>>(), lines.collect::<Vec<_>>());
}
