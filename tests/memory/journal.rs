//! A journal does not keep copies of the world that it no longer needs.

use std::panic::resume_unwind;

use behaviors::prelude::*;
use behaviors::save::Options;

use crate::counting::growth;
use crate::support::ms;

type World = Vec<u8>;

const WORLD: usize = 10_000;
const COPY: isize = WORLD as isize;

async fn touch_frames(cx: Cx<(), World>, frames: usize) {
    for _ in 0..frames {
        cx.frame().await;
        // Quietly, since a backtrace takes memory.
        cx.with(|world| {
            *world.first_mut().unwrap_or_else(|| resume_unwind(Box::new("empty"))) ^= 1
        });
    }
}

fn tick<T>(behavior: &mut Behavior<(), World, T>, frames: usize) -> isize {
    growth(|| (0..frames).for_each(|_| _ = behavior.tick(ms(16), &mut vec![0; WORLD])))
}

#[test]
fn one_that_has_given_up() {
    let options = Options::new().max_entries(3_000);
    let mut behavior = Behavior::recorded(options, |cx| touch_frames(cx, usize::MAX));
    let grown = tick(&mut behavior, 900);
    assert!(grown > 899 * COPY);
    assert!(grown + tick(&mut behavior, 5_000) < 4 * COPY);
}

#[test]
fn one_whose_long_round_is_over() {
    let round = |cx: Cx<(), World>| async move {
        touch_frames(cx, 900).await;
        cx.frame().await;
    };
    let mut behavior = Behavior::recorded(Options::new(), move |cx| forever(move || round(cx)));
    // What is left is room for as many entries again.
    assert!(tick(&mut behavior, 901) < 60 * COPY);
}

#[test]
fn one_that_has_ended_in_any_way() {
    let ends: [fn(&mut Behavior<(), World>); 3] = [
        |it| it.cancel(&mut vec![0]),
        |it| _ = tick(it, 1),
        |it| _ = crate::support::panic_of(|| it.tick(ms(1), &mut Vec::new())),
    ];
    for end in ends {
        let mut behavior = Behavior::recorded(Options::new(), |cx| touch_frames(cx, 901));
        let grown = tick(&mut behavior, 900);
        assert!(grown + growth(|| end(&mut behavior)) < 4 * COPY && behavior.is_finished());
    }
}
