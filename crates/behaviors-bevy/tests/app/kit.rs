//! Priorities, states, inboxes, replies, tokens and small worlds, on entities.

use behaviors::actor::{Inbox, Reply, Tokens};
use behaviors_bevy::priority;

use crate::support::*;

#[derive(EntityEvent, Clone)]
struct Order {
    entity: Entity,
    reply: Reply<u128>,
}

#[derive(Resource)]
struct Benches(Tokens);

#[derive(Component)]
struct Attackers(Tokens);

#[test]
fn priorities_read_components_and_the_world() {
    let mut game = Game::new();
    let actor = game.actor(|me| async move {
        priority! { me,
            |health: &Health| health.0 < 5 => me.being(Doing::Nothing, me.sleep(ms(100))),
            |_: &Stunned| true => never(),
            me.condition(resource_exists::<Benches>) => me.being(Doing::Work, never()),
            _ => me.being(Doing::Talk, never()),
        }
        .await
    });
    let doing = |game: &mut Game, millis| (game.frame(millis), game.get::<Doing>(actor).cloned()).1;
    assert_eq!(doing(&mut game, 0), Some(Doing::Talk));
    game.insert_resource(Benches(Tokens::new(1)));
    assert_eq!(doing(&mut game, 0), Some(Doing::Work));
    game.entity_mut(actor).insert((Health(1), Stunned));
    assert_eq!(doing(&mut game, 0), Some(Doing::Nothing));
    game.entity_mut(actor).remove::<Health>();
    assert_eq!(doing(&mut game, 100), None);
}

#[test]
fn states_nest_freeze_and_name_the_tree() {
    let mut game = Game::new();
    let actor = game.actor(|me| {
        let talk = me.being(Doing::Talk, me.sleep(ms(10)));
        me.being(Doing::Work, all((talk, me.sleep(ms(20)))))
            .interrupted_by(move || me.on::<Hit>(), move |_| me.sleep(ms(5)))
    });
    game.entity_mut(actor).insert((Doing::Nothing, LiveTree::default()));
    game.frame(0);
    assert_eq!(game.get::<LiveTree>(actor).unwrap().trees()[0].states(), ["Work", "Talk"]);
    game.hit(actor, 1);
    let doing = [0, 5, 10, 10].map(|it| (game.frame(it), game.get::<Doing>(actor).cloned()).1);
    assert_eq!(doing, [Doing::Nothing, Doing::Talk, Doing::Work, Doing::Nothing].map(Some));
}

#[test]
fn states_side_by_side_end_in_any_order() {
    struct Mouth;

    let being = |state, millis| Behavior::new(move |me| me.being(state, me.sleep(ms(millis))));
    for before in [None, Some(Doing::Nothing)] {
        for (work, talk, between) in [(10, 20, Doing::Talk), (20, 10, Doing::Work)] {
            let mut game = Game::new();
            let slots = (being(Doing::Work, work), being(Doing::Talk, talk).in_slot::<Mouth>());
            let actor = game.spawn(slots).id();
            if let Some(before) = before.clone() {
                game.entity_mut(actor).insert(before);
            }
            let doing = [0, 10, 10].map(|it| (game.frame(it), game.get::<Doing>(actor).cloned()).1);
            assert_eq!(doing, [Some(Doing::Talk), Some(between), before.clone()]);
        }
    }
}

#[test]
fn nested_states_leave_the_one_that_came_with_a_successor() {
    let mut game = Game::new();
    let actor = game.actor(|me| me.being(Doing::Work, me.being(Doing::Work, never())));
    game.entity_mut(actor).insert(Doing::Nothing);
    game.frame(0);
    game.entity_mut(actor).insert((Doing::Talk, Behavior::new(|_| never())));
    assert_eq!(game.get(actor), Some(&Doing::Talk));
}

#[test]
fn a_busy_shop_answers_in_order_and_its_end_answers_the_rest_with_none() {
    let mut game = Game::new();
    game.app.add_behavior_event::<Order>();
    let shop = game.actor(|me| {
        me.inbox_of(move |orders: Inbox<Order>| async move {
            for _ in 0..2 {
                let order = orders.next().await;
                me.sleep(ms(10)).await;
                order.reply.send(me.now().as_millis());
            }
        })
    });
    let (deaf, empty) = (game.actor(|_| never()), game.spawn_empty().id());
    for (customer, entity) in [shop, shop, shop, deaf, empty].into_iter().enumerate() {
        game.actor(move |me| async move {
            let answer = me.ask(|reply| Order { entity, reply }).await;
            log(&me, format!("{customer}: {answer:?}"));
        });
    }
    assert_eq!(game.frame(0), ["4: None"]);
    assert_eq!(game.frame(100), ["3: None", "0: Some(10)", "1: Some(20)", "2: None"]);
}

#[test]
fn an_observer_answers_at_once() {
    let mut game = Game::new();
    game.add_observer(|order: On<Order>| order.reply.send(7));
    game.actor(|me| async move {
        log(&me, me.ask(|reply| Order { entity: me.entity(), reply }).await.unwrap());
    });
    assert_eq!(game.frame(0), ["7"]);
}

#[test]
fn a_question_that_is_never_awaited_is_never_asked() {
    let mut game = Game::new();
    game.add_observer(|_: On<Order>| panic!("it was asked"));
    game.actor(|me| async move {
        drop(me.ask(|reply| Order { entity: me.entity(), reply }));
        log(&me, "dropped");
    });
    assert_eq!(game.frame(0), ["dropped"]);
}

async fn take_a_turn(me: Actor, name: &str) {
    log(&me, format!("{name} at {}", me.now().as_millis()));
    me.sleep(ms(10)).await;
}

#[test]
fn tokens_in_a_resource_pass_on_at_the_instant_and_after_a_despawn() {
    let mut game = Game::new();
    game.insert_resource(Benches(Tokens::new(1)));
    let actors = ["a", "b", "c"].map(|name| {
        game.actor(move |me| {
            me.holding_resource(|it: &mut Benches| &mut it.0, take_a_turn(me, name))
        })
    });
    let bystander = game.actor(|_| never());
    assert_eq!(game.frame(15), ["a at 0", "b at 10"]);
    game.despawn(actors[1]);
    game.despawn(bystander);
    assert_eq!(game.log(), NOTHING);
    assert_eq!(game.frame(15), ["c at 15"]);
    assert_eq!(game.resource::<Benches>().0.free(), 1);
}

#[test]
fn holders_and_waiters_end_when_the_owner_of_the_tokens_is_gone() {
    let mut game = Game::new();
    let prey = game.spawn(Attackers(Tokens::new(1))).id();
    for name in ["a", "b", "c"] {
        game.actor(move |me| async move {
            let turn = take_a_turn(me, name);
            let ended = me.holding_component(prey, |it: &mut Attackers| &mut it.0, turn).await;
            log(&me, format!("{name}: {ended:?}"));
        });
    }
    assert_eq!(game.frame(15), ["a at 0", "a: Some(())", "b at 10"]);
    game.despawn(prey);
    assert_eq!(game.frame(0), ["b: None", "c: None"]);
}

#[test]
fn a_behavior_without_an_engine_runs_on_a_component() {
    async fn bleed(cx: behaviors::Cx<i32, Health>) {
        loop {
            let damage = cx.wait(|damage| Some(*damage)).await;
            cx.sleep(ms(10)).await;
            cx.with(|health| health.0 -= damage);
        }
    }

    let mut game = Game::new();
    let actor = game.actor(|me| async move {
        let ended = me.focus_component(|it| Some(it.event::<Hit>()?.damage), bleed).await;
        log(&me, format!("{ended:?}"));
    });
    game.stage().spawn(move |cx| async move {
        let is_hurt = cx.until(move |world| world.get(actor) == Some(&Health(7)));
        cx.look_on_change::<Health, _>(actor, is_hurt).await;
        log(&cx, "hurt");
    });
    game.hit(actor, 3);
    assert_eq!(game.frame(10), ["hurt"]);
    game.entity_mut(actor).remove::<Health>();
    game.hit(actor, 3);
    assert_eq!(game.frame(10), ["None"]);
}

#[test]
fn an_asker_goes_on_in_the_next_run_after_a_despawn() {
    let mut game = Game::new();
    game.app.add_behavior_event::<Order>();
    let shop = game.actor(|me| me.inbox_of(|_: Inbox<Order>| never()));
    game.actor(move |me| async move {
        log(&me, format!("{:?}", me.ask(|reply| Order { entity: shop, reply }).await));
    });
    assert_eq!([game.frame(0), game.frame(0)], [NOTHING; 2]);
    game.despawn(shop);
    assert_eq!(game.log(), NOTHING);
    assert_eq!(game.frame(0), ["None"]);
}

fn log_changes<C: Component>(game: &mut Game) {
    let system = |changed: Query<(), Changed<C>>, mut log: ResMut<Log>| {
        log.0.extend(changed.iter().map(|()| "changed".to_owned()));
    };
    game.app.add_systems(Last, system);
    game.frame(0);
}

#[test]
fn a_mind_marks_its_component_only_when_it_writes() {
    async fn mind(cx: behaviors::Cx<(), Health>) {
        cx.sleep(ms(10)).await;
        cx.until(|health| health.0 > 0).await;
        cx.sleep(ms(10)).await;
        let _exit = cx.defer(|health| health.0 = 0);
        cx.with(|health| health.0 += 1);
        cx.until(|health| health.0 < 0).await;
    }

    let mut game = Game::new();
    let actor = game.actor(|me| me.focus_component(|_| None, mind));
    log_changes::<Health>(&mut game);
    assert_eq!([10, 10, 10].map(|it| game.frame(it).len()), [0, 1, 0]);
    game.entity_mut(actor).remove::<Behavior>();
    assert_eq!(game.get(actor), Some(&Health(0)));
    assert_eq!([0, 0].map(|it| game.frame(it).len()), [1, 0]);
}

#[test]
fn a_mind_s_write_is_marked_even_if_it_then_panics() {
    async fn mind(cx: behaviors::Cx<(), Health>) {
        cx.sleep(ms(10)).await;
        cx.with(|health| health.0 = 0);
        panic!("too late");
    }

    let mut game = Game::new();
    game.actor(|me| me.focus_component(|_| None, mind));
    log_changes::<Health>(&mut game);
    assert_eq!(game.faulty_frame(10).len(), 1);
    assert_eq!(game.log(), ["changed"]);
}

#[test]
fn tokens_are_marked_when_they_pass_and_not_while_others_wait() {
    let mut game = Game::new();
    game.insert_resource(Benches(Tokens::new(1)));
    let prey = game.spawn(Attackers(Tokens::new(1))).id();
    for _ in 0..3 {
        game.actor(move |me| {
            let turn = || me.sleep(ms(30));
            let attack = me.holding_component(prey, |it: &mut Attackers| &mut it.0, turn());
            let craft = me.holding_resource(|it: &mut Benches| &mut it.0, turn());
            all((attack, craft)).unless(me.until(|_| false))
        });
    }
    log_changes::<Attackers>(&mut game);
    log_changes::<Benches>(&mut game);
    assert_eq!([10; 6].map(|it| game.frame(it).len()), [0, 0, 2, 0, 0, 2]);
}
