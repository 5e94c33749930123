//! Once warm, a run allocates nothing for the calls that a crowd makes.

#[path = "../../../../tests/memory/counting.rs"]
mod counting;

use behaviors::actor::Tokens;
use behaviors_bevy::priority;
use counting::allocations;

use crate::support::*;

#[derive(Resource)]
struct Benches(Tokens);

/// How many more allocations 50 frames make than those of an app without behaviors.
fn allocations_of<F>(round: impl Fn(Actor) -> F + Send + 'static) -> usize
where
    F: IntoFuture<IntoFuture: Send> + 'static,
{
    let [mut idle, mut busy] = [Game::new(), Game::new()];
    busy.insert_resource(Benches(Tokens::new(1)));
    let actor = busy.actor(|me| forever(move || round(me)));
    busy.entity_mut(actor).insert(Doing::Nothing);
    let [idle, busy] = [&mut idle, &mut busy].map(|game| {
        let mut frames = || (0..50).for_each(|_| _ = game.frame(10));
        frames();
        allocations(frames)
    });
    busy - idle
}

#[test]
fn states_markers_and_tokens() {
    let nap = |me: Actor| me.sleep(ms(10));
    assert_eq!(allocations_of(move |me| me.being(Doing::Work, me.being(Doing::Talk, nap(me)))), 0);
    assert_eq!(allocations_of(move |me| me.having(Stunned, nap(me))), 0);
    assert_eq!(allocations_of(move |me| me.showing(Stunned, nap(me))), 0);
    assert_eq!(
        allocations_of(move |me| me.holding_resource(|it: &mut Benches| &mut it.0, nap(me))),
        0
    );
}

#[test]
fn waits_and_choices() {
    assert_eq!(allocations_of(|me| me.next_run()), 0);
    assert_eq!(allocations_of(|me| me.sleep(ms(10)).unless(me.watch(|it: &Health| it.0 < 0))), 0);
    let choose = |me: Actor| async move {
        priority! { me, |it: &Health| it.0 < 0 => never(), _ => me.sleep(ms(10)) }.await
    };
    assert_eq!(allocations_of(choose), 0);
}
