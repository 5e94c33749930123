//! `find_repeats` lists the user's work by the user's line, and none of this crate's own.

use behaviors::actor::Reply;
use behaviors::save::find_repeats;

use crate::support::*;

/// The lines that are listed for `part`, if the game can be saved within it and after it.
fn repeated_lines<F>(part: impl FnOnce(Actor) -> F + Send + 'static) -> Vec<u32>
where
    F: Future<Output: Send> + Send + 'static,
{
    let repeats = find_repeats(|| {
        let mut game = Game::new();
        #[cfg(feature = "state")]
        bevy_state::app::AppExtStates::init_state::<crate::states::Screen>(
            game.app.add_plugins(bevy_state::app::StatesPlugin),
        );
        let quest = async move |me| (part(me).await, never().await);
        game.spawn((Health(10), Behavior::resumable(quest)));
        (0..3).for_each(|_| _ = game.frame(10));
    });
    assert!(repeats.iter().all(|it| it.location.file() == file!()), "{repeats:?}");
    repeats.iter().map(|it| it.location.line()).collect()
}

#[test]
fn setting_up_a_wait_is_no_repeat() {
    let waits = |me: Actor| {
        all((
            me.on_entity::<Hit>(me.entity()),
            me.despawned(me.entity()),
            me.watch(|health: &Health| health.0 < 0),
            me.until(me.condition(|| false)),
        ))
    };
    assert_eq!(repeated_lines(waits), [0; 0]);
    #[cfg(feature = "state")]
    assert_eq!(repeated_lines(|me| me.until_state(crate::states::Screen::Playing)), [0; 0]);
}

#[test]
fn what_lasts_as_long_as_a_body_is_no_repeat() {
    let nap = |me: Actor| me.kept_sleep("nap", ms(15));
    assert_eq!(repeated_lines(move |me| me.owning(Stunned, move |_| nap(me))), [0; 0]);
    assert_eq!(repeated_lines(move |me| me.being(Doing::Work, nap(me))), [0; 0]);
    assert_eq!(repeated_lines(move |me| me.showing(Stunned, nap(me))), [0; 0]);
}

#[test]
fn a_write_in_a_mind_and_a_question_are_listed_by_their_lines() {
    #[derive(Event)]
    struct Question(Reply<()>);

    let heal = async |cx: behaviors::Cx<(), Health>| cx.with(|health| health.0 += 1);
    assert_eq!(repeated_lines(move |me| me.focus_component(|_| None, heal)), [line!() - 1]);

    let asks = async |me: Actor| {
        me.checkpoint("hire", async {
            me.with(|world| _ = world.add_observer(|on: On<Question>| on.0.send(())));
        })
        .await;
        me.ask(Question).await
    };
    assert_eq!(repeated_lines(asks), [line!() - 2]);
}
