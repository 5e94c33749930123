//! A body for a part of the world.

use std::cell::RefCell;
use std::collections::BTreeMap;

use behaviors::prelude::*;

use crate::support::{assert_mentions, line_at, ms, panic_of};

#[derive(Default)]
struct Town {
    npcs: BTreeMap<u32, Box<Npc>>,
    log: Vec<&'static str>,
}

#[derive(Debug, Default, PartialEq)]
struct Npc {
    gold: u32,
    is_busy: bool,
    pet: Option<u32>,
}

type Outer = Cx<char, Town>;
type Inner = Cx<char, Npc>;

fn town() -> Town {
    Town { npcs: [1, 2].map(|id| (id, Box::default())).into(), log: Vec::new() }
}

fn npc(id: u32) -> impl Fn(&mut Town) -> Option<&mut Npc> + Copy {
    move |town| town.npcs.get_mut(&id).map(|npc| &mut **npc)
}

fn busy<F: IntoFuture>(cx: Inner, body: F) -> impl Future<Output = F::Output> {
    cx.during(|me| me.is_busy = true, |me| me.is_busy = false, body)
}

async fn earn(cx: Inner) -> u32 {
    let _wage = cx.defer(|me| me.gold += 100);
    busy(cx, cx.sleep(ms(50))).await;
    cx.with(|me| me.gold += 1);
    cx.now().as_millis() as u32
}

#[test]
fn clocks_needs_and_the_tree_pass_straight_through() {
    let (mut town, mut worker) =
        (town(), Behavior::new(|cx: Outer| cx.focus(npc(1), |cx| earn(cx).named("earn"))));
    worker.inspect(0);
    worker.tick(ms(16), &mut town);
    let needs = worker.needs();
    assert_eq!(
        (needs.time_left(), needs.conditions(), needs.events()),
        (Some(ms(34)), false, false)
    );
    assert!(worker.tree().unwrap().to_string().starts_with("earn\n└─ sleep, 34ms left"));
    assert_eq!(worker.tick(ms(48), &mut town), Status::Done(Some(50)));
    assert_eq!((town.npcs[&1].gold, town.npcs[&2].gold), (101, 0));
}

#[test]
fn the_part_may_move_between_steps_and_within_one() {
    let relocate = |town: &mut Town| {
        let old = town.npcs.remove(&1).unwrap();
        town.npcs.insert(1, Box::new(Npc { ..*old }));
    };
    let mut worker = Behavior::new(move |outer: Outer| {
        outer.focus(npc(1), move |cx| async move {
            for _ in 0..2 {
                cx.with(|me| me.gold += 1);
                outer.with(relocate);
                cx.with(|me| me.gold += 10);
                cx.event('a').await;
            }
        })
    });
    let mut town = town();
    worker.start(&mut town);
    relocate(&mut town);
    worker.feed(&'a', &mut town);
    assert_eq!(town.npcs[&1].gold, 22);
}

#[test]
fn it_ends_with_none_when_the_part_is_gone_and_only_outer_exits_run() {
    let make = |outer: Outer| {
        outer.focus(npc(1), move |cx| async move {
            let _said = outer.defer(|town| town.log.push("outer exit"));
            earn(cx).await
        })
    };
    let (mut town, mut worker, mut cancelled) = (town(), Behavior::new(make), Behavior::new(make));
    worker.start(&mut town);
    cancelled.start(&mut town);
    town.npcs.remove(&1);
    assert_eq!(worker.tick(ms(50), &mut town), Status::Done(None));
    cancelled.cancel(&mut town);
    assert_eq!(town.log, ["outer exit"; 2]);
    assert_eq!(Behavior::new(make).start(&mut town), Status::Done(None));
    assert_eq!(town.log.len(), 2, "a body with no part is never made");
}

#[test]
fn exit_actions_find_their_part_on_a_cancellation_a_lost_race_and_a_panic() {
    let mut stage = Stage::<char, Town>::new();
    let cancelled = stage.spawn(|cx| cx.focus(npc(1), earn));
    stage.spawn(|cx| cx.focus(npc(1), earn).unless(cx.event('q')));
    stage.spawn(|cx| {
        cx.focus(npc(1), |cx| {
            earn(cx).meanwhile(async move {
                cx.event('q').await;
                panic!("oops")
            })
        })
    });
    let mut town = town();
    stage.feed(&'q', &mut town);
    stage.cancel(cancelled, &mut town);
    assert_eq!(*town.npcs[&1], Npc { gold: 300, ..Npc::default() });
    assert_eq!(stage.take_faults().len(), 1);
}

#[test]
fn no_wait_ends_after_another_branch_has_removed_the_part() {
    let mut worker = Behavior::new(|outer: Outer| {
        outer.focus(npc(1), move |cx| {
            let die = async move {
                cx.event('x').await;
                outer.with(|town| town.npcs.remove(&1));
            };
            let greedy = async move {
                cx.event('x').await;
                cx.with(|me| me.gold += 1);
            };
            all((die, greedy, cx.tween(ms(9), |me, _| me.gold += 1), cx.until(|me| me.gold > 5)))
        })
    });
    assert_eq!(worker.feed(&'x', &mut town()), Status::Done(None));
}

#[test]
fn a_body_may_remove_its_own_part_and_return_but_not_use_it() {
    let quit = |uses_it| {
        Behavior::new(move |outer: Outer| {
            outer.focus(npc(1), move |cx| async move {
                let _exit = cx.defer(|me| me.gold += 1);
                outer.with(|town| town.npcs.remove(&1));
                if uses_it { cx.get(|me| me.gold) } else { 7 }
            })
        })
    };
    let line = line_at(-4);
    assert_eq!(quit(false).start(&mut town()), Status::Done(Some(7)));
    assert_mentions(&panic_of(|| quit(true).start(&mut town())), &[&line, "has just removed"]);
}

#[test]
fn they_nest_and_the_outermost_whose_part_is_gone_ends() {
    let make = |outer: Outer| {
        outer.focus(npc(1), |cx| async move {
            let fed = cx.focus(|me| me.pet.as_mut(), |pet| pet.each(|_, meals| *meals += 1)).await;
            cx.with(|me| me.gold = me.gold.wrapping_sub(1));
            fed.is_none()
        })
    };
    let (mut town, mut loses_pet, mut dies) = (town(), Behavior::new(make), Behavior::new(make));
    town.npcs.get_mut(&1).unwrap().pet = Some(0);
    loses_pet.feed(&'m', &mut town);
    dies.feed(&'m', &mut town);
    assert_eq!(town.npcs.get_mut(&1).unwrap().pet.take(), Some(2));
    assert_eq!(loses_pet.feed(&'m', &mut town), Status::Done(Some(true)));
    town.npcs.clear();
    assert_eq!(dies.feed(&'m', &mut town), Status::Done(None));
}

#[test]
fn a_shared_world_cannot_free_a_part_that_is_being_read() {
    let mut thief = Behavior::<(), RefCell<Vec<u64>>, _>::new(|outer| {
        outer.focus(
            |all| Some(all.get_mut()),
            move |cx| async move {
                cx.get(|numbers| {
                    let first = &numbers[0];
                    outer.get(RefCell::take);
                    *first
                })
            },
        )
    });
    assert_mentions(&panic_of(|| thief.start(&mut RefCell::new(vec![7]))), &["already borrowed"]);
}

#[test]
fn a_picker_may_use_either_world_and_reads_of_one_nest() {
    let mut envy = Behavior::new(|outer: Outer| {
        outer.focus(npc(1), move |cx| {
            cx.translate(
                |&key| Some(key == 'x'),
                move |bools| {
                    let gap = move || {
                        outer.get(|town| town.npcs[&2].gold)
                            - cx.get(|me| me.gold + bools.get(|me| me.gold))
                    };
                    bools.wait(move |is_x| is_x.then(gap))
                },
            )
        })
    });
    let mut town = town();
    town.npcs.iter_mut().for_each(|(id, npc)| npc.gold = id.pow(3));
    assert_eq!(envy.feed(&'x', &mut town), Status::Done(Some(6)));
}

#[test]
fn the_two_worlds_are_never_borrowed_against_each_other() {
    type Use = fn(Outer, Inner);
    let uses: [Use; 6] = [
        |outer, cx| cx.get(|_| outer.get(|_| ())),
        |outer, cx| cx.with(|_| outer.get(|_| ())),
        |outer, cx| cx.get(|_| outer.with(|_| ())),
        |outer, cx| outer.with(|_| cx.get(|_| ())),
        |outer, cx| outer.get(|_| cx.with(|_| ())),
        |outer, cx| outer.get(|_| cx.get(|_| ())),
    ];
    for nested in uses {
        let mut both = Behavior::new(move |outer: Outer| {
            outer.focus(npc(1), move |cx| async move { nested(outer, cx) })
        });
        assert_mentions(&panic_of(|| both.start(&mut town())), &["already borrowed"]);
    }
}

#[test]
fn its_cx_has_the_id_of_the_behavior_and_works_only_in_the_body() {
    let mut escape = Behavior::new(|outer: Outer| async move {
        let cx = outer.focus(npc(1), |cx| async move {
            assert_eq!(cx.id(), outer.id());
            cx
        });
        cx.await.unwrap().with(|me| me.gold += 1);
    });
    let line = line_at(-2);
    assert_mentions(&panic_of(|| escape.start(&mut town())), &[&line, "works only in that body"]);
}

#[test]
fn a_freeze_reaches_the_states_of_the_part_and_survives_its_loss() {
    let mut worker = Behavior::new(|cx: Outer| {
        cx.focus(npc(1), earn).interrupted_by(move || cx.event('!'), move |()| cx.event('.'))
    });
    let mut town = town();
    for (event, is_busy) in [('!', false), ('.', true)] {
        worker.feed(&event, &mut town);
        assert_eq!(town.npcs[&1].is_busy, is_busy);
    }
    town.npcs.clear();
    assert_eq!(worker.feed(&'!', &mut town), Status::Running);
    assert_eq!(worker.feed(&'.', &mut town), Status::Done(None));
}

#[test]
fn a_part_need_not_have_a_size() {
    let mut fill = Behavior::<(), Vec<u8>, _>::new(|cx| {
        cx.focus(|all| all.get_mut(1..3), |cx| async move { cx.with(|some| some.fill(9)) })
    });
    let mut bytes = vec![0; 4];
    fill.start(&mut bytes);
    assert_eq!(bytes, [0, 9, 9, 0]);
}
