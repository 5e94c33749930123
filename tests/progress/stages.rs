//! Whole stages.

use behaviors::actor::{Inbox, Reply};
use behaviors::prelude::*;
use behaviors::save::{Error, StageProgress};
use serde::{Deserialize, Serialize};

use crate::game::World;
use crate::support::{assert_mentions, ms};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Role {
    Worker(u8),
    Mother,
    Clerk,
    Customer,
}

type Cx = behaviors::Cx<Reply<u8>, World>;
type Town = SendStage<Reply<u8>, World>;
type Handle = SendStageHandle<Reply<u8>, World>;

async fn act(cx: Cx, role: Role, stage: Handle) {
    let say =
        |word: String| cx.with(|world| world.log.push(format!("{word}@{}", cx.now().as_millis())));
    match role {
        Role::Worker(name) => {
            let shift = || async {
                cx.holding(|world| &mut world.bench, cx.kept_sleep("craft", ms(10))).await;
                say(name.to_string());
            };
            forever(shift).await;
        }
        Role::Mother => {
            cx.checkpoint("birth", async { _ = stage.spawn_as(Role::Worker(9), boxed) }).await;
            never().await;
        }
        Role::Clerk => {
            let serve = |asks: Inbox<Reply<u8>>| {
                forever(move || async move {
                    let reply = asks.next().await;
                    cx.sleep(ms(5)).await;
                    reply.send(7);
                })
            };
            cx.inbox(|reply| Some(reply.clone()), serve).await;
        }
        Role::Customer => {
            let ask = async { stage.ask(stage.find(&Role::Clerk)?, |reply| reply).await };
            say(format!("{:?}", cx.checkpoint("ask", ask).await));
        }
    }
}

fn boxed(cx: Cx, role: Role, stage: Handle) -> futures::future::BoxFuture<'static, ()> {
    Box::pin(act(cx, role, stage))
}

fn town(roles: &[Role]) -> (Town, World) {
    let mut stage = Town::new();
    roles.iter().for_each(|&role| _ = stage.spawn_as(role, act));
    (stage, World::default())
}

fn reload(stage: &mut Town, world: &World) -> (Town, World) {
    let file = postcard::to_allocvec(&stage.save_progress(world).unwrap()).unwrap();
    let (progress, mut world) = postcard::from_bytes(&file).unwrap();
    let mut stage = Town::resume(&progress, act).unwrap();
    stage.try_start(&mut world).unwrap();
    (stage, world)
}

#[test]
fn actors_come_back_in_their_order_with_the_clock_also_those_spawned_through_a_handle() {
    let (mut stage, mut world) = town(&[Role::Worker(2), Role::Mother, Role::Worker(1)]);
    world.bench.set_count(3);
    stage.spawn(|_| never());
    stage.tick(ms(14), &mut world);
    let (mut stage, mut world) = reload(&mut stage, &world);
    stage.tick(ms(6), &mut world);
    assert_eq!((world.log.join(" "), stage.len()), ("2@10 1@10 9@10 2@20 1@20 9@20".into(), 4));
}

#[test]
fn queues_form_again_in_spawn_order_and_a_holder_who_must_wait_keeps_its_progress() {
    let (mut stage, mut world) = town(&[Role::Worker(1), Role::Worker(2)]);
    stage.tick(ms(17), &mut world);
    let (mut stage, mut world) = reload(&mut stage, &world);
    stage.tick(ms(13), &mut world);
    assert_eq!(world.log, ["1@10", "1@27", "2@30"]);
}

#[test]
fn a_question_in_a_checkpoint_is_asked_again_and_saving_does_not_lose_its_answer() {
    let (mut stage, mut world) = town(&[Role::Customer, Role::Clerk]);
    stage.tick(ms(3), &mut world);
    let (mut loaded, mut loaded_world) = reload(&mut stage, &world);
    loaded.tick(ms(9), &mut loaded_world);
    stage.tick(ms(9), &mut world);
    assert_eq!([world.log, loaded_world.log], [["Some(7)@5"], ["Some(7)@8"]]);
}

#[test]
fn roles_are_found_while_they_last_and_queued_spawns_and_cancellations_count() {
    let (mut stage, mut world) = town(&[Role::Worker(1), Role::Worker(1), Role::Clerk]);
    stage.start(&mut world);
    let first = stage.find(&Role::Worker(1)).unwrap();
    stage.cancel(first, &mut world);
    assert!(
        stage.find(&Role::Worker(1)).is_some_and(|second| second > first && stage.contains(second))
    );
    stage.handle().cancel(stage.find(&Role::Clerk).unwrap());
    stage.handle().spawn_as(Role::Worker(2), act);
    let (loaded, _) = reload(&mut stage, &world);
    assert_eq!(
        [Role::Clerk, Role::Worker(2)].map(|role| loaded.find(&role).is_some()),
        [false, true]
    );
    stage.clear(&mut world);
    assert_eq!(stage.find(&Role::Worker(1)), None);
}

#[test]
fn the_states_of_passing_effects_are_unset_too_and_their_hooks_ask_nothing_of_the_stage() {
    let (mut stage, mut world) = town(&[]);
    let handle = stage.handle();
    stage.spawn(move |cx| {
        let unset = move |world: &mut World| {
            world.armor -= 5;
            handle.spawn(|_| never());
        };
        cx.during(|world| world.armor += 5, unset, never())
    });
    stage.start(&mut world);
    assert_eq!(stage.save_progress(&world).unwrap(), (StageProgress::default(), World::default()));
    assert_eq!((world.armor, stage.len(), stage.needs().woken()), (5, 1, false));
    stage.handle().spawn(|_| never());
    assert_eq!(stage.len(), 2);
}

#[test]
fn an_unknown_actor_and_a_value_that_does_not_fit_are_named_and_a_renamed_role_is_found() {
    #[derive(Serialize, Deserialize)]
    enum Patched {
        #[serde(alias = "Worker")]
        Smith(u8),
    }
    let (mut stage, mut world) = town(&[Role::Worker(1)]);
    let renamed = Town::resume(&stage.save_progress(&world).unwrap().0, |_, _: Patched, _| never());
    assert!(renamed.unwrap().find(&Patched::Smith(1)).is_some());

    stage.spawn_as(Role::Mother, act);
    stage.start(&mut world);
    let (progress, mut world) = stage.save_progress(&world).unwrap();
    let error = Town::resume(&progress, |_, _: Patched, _| never()).unwrap_err();
    assert!(matches!(&error, Error::UnknownActor { actor, .. } if actor == "Mother"), "{error}");

    let mut twins =
        Town::resume(&progress, |cx, _: Role, _| cx.checkpoint("birth", async { 2 })).unwrap();
    assert_mentions(&twins.try_start(&mut world).unwrap_err().to_string(), &["`birth` of Mother"]);
}

#[test]
fn a_question_that_has_been_answered_is_not_asked_again() {
    async fn trade(cx: Cx, is_clerk: bool, stage: Handle) {
        match is_clerk {
            true => {
                _ = cx
                    .each(|reply, world| {
                        world.armor += 1;
                        reply.send(1)
                    })
                    .await
            }
            false => {
                _ = cx
                    .checkpoint("order", stage.ask(stage.find(&true).unwrap(), |reply| reply))
                    .await
            }
        }
        never().await;
    }
    let (mut stage, mut world) = town(&[]);
    [true, false].into_iter().for_each(|role| _ = stage.spawn_as(role, trade));
    stage.start(&mut world);
    let (progress, mut world) = stage.save_progress(&world).unwrap();
    Town::resume(&progress, trade).unwrap().start(&mut world);
    assert_eq!(world.armor, 1);
}

#[test]
fn a_choice_that_depends_on_a_later_actors_state_is_made_once_that_is_set() {
    async fn play(cx: Cx, is_sky: bool, _: Handle) {
        let shift = |state: u32| async move {
            cx.checkpoint(format!("pay {state}"), async {
                cx.with(|it| it.log.push(state.to_string()))
            })
            .await;
            never().await
        };
        let night = || cx.in_state(|world| &mut world.state, 1, cx.kept_sleep("night", ms(9)));
        match is_sky {
            true => _ = forever(night).await,
            false => _ = cx.switch(|world| world.state, shift).await,
        }
    }
    let (mut stage, mut world) = town(&[]);
    [false, true].into_iter().for_each(|role| _ = stage.spawn_as(role, play));
    stage.tick(ms(1), &mut world);
    stage.start(&mut world);
    let (progress, mut world) = stage.save_progress(&world).unwrap();
    let mut stage = Town::resume(&progress, play).unwrap();
    assert_eq!(stage.try_start(&mut world), Ok(Vec::new()));
    stage.tick(ms(1), &mut world);
    assert_eq!(world.log, ["0", "1"]);
}

#[test]
fn actors_who_choose_queue_in_spawn_order_whether_or_not_they_have_stored_steps() {
    let work = |cx: Cx, name: u8, _| async move {
        let craft = move || async move {
            cx.holding(|world| &mut world.bench, cx.kept_sleep("craft", ms(3))).await;
            cx.with(|world| world.log.push(name.to_string()));
        };
        behaviors::priority! { cx, _ => craft() }.await
    };
    let (mut stage, mut world) = town(&[]);
    (0..3).for_each(|name| _ = stage.spawn_as(name, work));
    stage.tick(ms(2), &mut world);
    let (progress, mut world) = stage.save_progress(&world).unwrap();

    let mut stage = Town::resume(&progress, work).unwrap();
    assert_eq!(stage.try_start(&mut world), Ok(Vec::new()));
    stage.tick(ms(7), &mut world);
    assert_eq!(world.log, ["0", "1", "2"]);
}

#[test]
fn an_actor_who_panics_in_the_load_fails_it() {
    let (mut stage, world) = town(&[Role::Clerk]);
    let (progress, mut world) = stage.save_progress(&world).unwrap();
    let patched = |_, role: Role, _| async move { panic!("no desk for the {role:?}") };
    let mut stage = Town::resume(&progress, patched).unwrap();
    let error = stage.try_start(&mut world).unwrap_err();
    assert_mentions(&error.to_string(), &["panicked", "no desk for the Clerk"]);
    assert_eq!(stage.take_faults().len(), 1);
}
