//! Markers that systems must see, and markers that outlive a replaced behavior.

use crate::support::*;

/// Logs "seen" in each frame in which a system finds `Stunned`.
fn watched_game() -> Game {
    let look = |stunned: Query<&Stunned>, mut log: ResMut<Log>| {
        log.0.extend(stunned.iter().map(|_| "seen".to_owned()));
    };
    let mut game = Game::new();
    game.app.add_systems(Update, look.before(BehaviorSystems));
    game
}

#[test]
fn a_short_marker_is_seen_for_one_frame_however_it_began() {
    type Wait = std::pin::Pin<Box<dyn Future<Output = ()> + Send>>;

    let starts: [fn(Actor) -> Wait; 3] = [
        |_| Box::pin(async {}),
        |me| Box::pin(me.sleep(ms(10))),
        |me| Box::pin(async move { _ = me.on::<Hit>().await }),
    ];
    for start in starts {
        let mut game = watched_game();
        let actor = game.actor(move |me| async move {
            start(me).await;
            me.having(Stunned, me.sleep(ms(5))).await;
            let value = me.showing(Stunned, async { (me.sleep(ms(100)).await, 7).1 }).await;
            log(&me, value);
        });
        game.hit(actor, 1);
        assert_eq!(game.frame(120), NOTHING);
        assert_eq!(game.frame(120), ["seen", "7"]);
        assert_eq!(game.frame(120), NOTHING);
    }
}

#[test]
fn a_marker_that_was_seen_ends_at_its_exact_deadline() {
    let mut game = watched_game();
    game.actor(|me| async move {
        me.showing(Stunned, me.sleep(ms(100))).await;
        log(&me, me.now().as_millis());
    });
    game.frame(60);
    assert_eq!(game.frame(60), ["seen", "100"]);
}

#[test]
fn a_marker_that_a_freeze_hid_is_shown_after_the_resume() {
    let mut game = watched_game();
    let actor = game.actor(|me| {
        me.showing(Stunned, me.sleep(ms(10)))
            .interrupted_by(move || me.on::<Hit>(), move |_| me.sleep(ms(150)))
    });
    game.hit(actor, 1);
    assert_eq!([game.frame(100), game.frame(100)], [NOTHING, NOTHING]);
    assert_eq!(game.frame(100), ["seen"]);
    assert!(!game.has::<Behavior>(actor));
}

#[test]
fn the_next_run_comes_once_a_run_even_in_a_pause() {
    let mut game = Game::new();
    game.actor(|me| async move {
        for run in 0.. {
            log(&me, run);
            me.next_run().await;
        }
    });
    assert_eq!(game.frame(10), ["0"]);
    game.write_message(Ping(1));
    assert_eq!(game.frame(1000), ["1"]);
    game.clock().pause();
    assert_eq!([game.frame(10), game.frame(10)], [["2"], ["3"]]);
}

fn holder() -> Behavior {
    Behavior::new(|me| me.having((Stunned, Doing::Work), never()))
}

fn idler() -> Behavior {
    Behavior::new(|_| never())
}

#[test]
fn what_comes_with_a_successor_stays_and_the_rest_goes() {
    let replacements: [fn(&mut Game, Entity); 4] = [
        |game, it| _ = game.entity_mut(it).insert((idler(), Doing::Talk)),
        |game, it| game.insert_batch([(it, (Doing::Talk, idler()))]),
        |game, it| _ = game.commands().entity(it).insert((idler(), Doing::Talk)),
        |game, it| {
            game.actor(move |me| async move {
                me.with(|world| _ = world.entity_mut(it).insert(idler()).insert(Doing::Talk));
            });
        },
    ];
    for replace in replacements {
        let mut game = Game::new();
        let actor = game.spawn(holder()).id();
        game.frame(0);
        replace(&mut game, actor);
        game.frame(0);
        assert_eq!(game.get(actor), Some(&Doing::Talk));
        assert!(!game.has::<Stunned>(actor));
    }
}

#[test]
fn a_marker_that_was_only_written_or_was_held_after_the_replacement_goes() {
    let mut game = Game::new();
    let writer = game.actor(|me| {
        me.having(Doing::Work, async move {
            me.write(|doing| *doing = Doing::Talk);
            me.insert(idler());
            me.having(Stunned, never()).await
        })
    });
    game.frame(0);
    assert!(!game.has::<Doing>(writer) && !game.has::<Stunned>(writer));
}

#[test]
fn a_successor_s_own_having_still_ends() {
    let mut game = Game::new();
    let actor = game.spawn(holder()).id();
    game.frame(0);
    game.entity_mut(actor)
        .insert((Stunned, Behavior::new(|me| me.having(Stunned, me.sleep(ms(10))))));
    game.frame(10);
    assert!(!game.has::<Stunned>(actor));
}

#[test]
fn a_required_component_stays_unless_the_bundle_names_it() {
    #[derive(Component, Clone, Default)]
    struct Smoke;

    #[derive(Component, Clone)]
    #[require(Smoke)]
    struct Burning;

    let mut game = Game::new();
    let bare = game.actor(|me| me.having(Burning, async {}));
    let named = game.actor(|me| me.having((Burning, Smoke), async {}));
    game.frame(0);
    assert_eq!([bare, named].map(|it| game.has::<Smoke>(it)), [true, false]);
}
