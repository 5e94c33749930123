//! Behaviors that host other behaviors.

use behaviors::prelude::*;

use crate::support::{Cx, Host, World, after, ms, on, panic_of, say, say_when, state, stay};

#[test]
fn the_outer_step_goes_on_undisturbed() {
    let mut host = Host::new(|cx| async move {
        let hosting = async {
            cx.event('a').await;
            let mut inner = Behavior::<str, u32>::new(|cx| async move {
                cx.event("go").await;
                cx.sleep(ms(70)).await;
                cx.with(|count| *count += 1);
                cx.frame().await;
            });
            let mut count = 0;
            inner.feed("go", &mut count);
            inner.tick(ms(100), &mut count);
            say_when(cx, count);
        };
        all((after(cx, 9, "before"), hosting, on(cx, 'a', "after"))).await;
    });
    assert_eq!([host.tick(5), host.feed('a'), host.tick(5)], ["", "1@5 after", "before@9 done"]);
}

#[test]
fn the_world_and_the_event_can_be_passed_down_many_levels() {
    fn relay(depth: u32) -> Behavior<char, World, Never> {
        Behavior::new(move |cx: Cx| async move {
            let inner = std::cell::RefCell::new((depth > 0).then(|| relay(depth - 1)));
            let _cancel =
                cx.defer(|world| inner.borrow_mut().iter_mut().for_each(|it| it.cancel(world)));
            let forward = cx.each(|event, world| match &mut *inner.borrow_mut() {
                Some(inner) => _ = inner.feed(event, world),
                None => world.say(event),
            });
            state(cx, depth, forward).await
        })
    }
    let mut host = Host { behavior: relay(3), world: World::default() };
    assert_eq!(
        [host.feed('a'), host.feed('b'), host.cancel()],
        ["+3 +2 +1 +0 a", "b", "-3 -2 -1 -0"]
    );
}

#[test]
fn an_inner_panic_runs_the_exits_of_both() {
    let mut host = Host::new(|cx| {
        state(cx, "outer", async move {
            let mut inner =
                Behavior::new(|cx| stay(cx, "inner").meanwhile(async { panic!("boom") }));
            cx.with(|world| inner.start(world));
        })
    });
    assert_eq!(panic_of(|| host.start()), "boom");
    assert_eq!(host.world.heard(), "+outer +inner -inner -outer");
}

#[test]
fn an_inner_behavior_is_not_frozen_by_the_freeze_that_steps_it() {
    let mut host = Host::new(|cx| {
        let unset = |world: &mut World| _ = Behavior::new(|cx| after(cx, 0, "inner")).start(world);
        cx.during(|_| {}, unset, never()).interrupted_by(move || cx.event('h'), |()| never())
    });
    assert_eq!(host.feed('h'), "inner@0");
}

#[test]
fn a_behavior_can_await_the_run_of_another() {
    let mut host = Host::new(|cx| async move {
        let next =
            |()| async move { Some((behaviors::Input::Event(cx.wait(|&c| Some(c)).await), ())) };
        let mut digit = Behavior::<char, (), _>::new(|cx| cx.wait(|c| c.to_digit(10)));
        say(cx, format!("{:?}", digit.run(futures::stream::unfold((), next), &mut ()).await));
    });
    assert_eq!([host.feed('a'), host.feed('4')], ["", "Done(4) done"]);
}
