//! `Send` is inferred through every combinator, also with a lifetime in the world's type.

use std::ops::ControlFlow::{Break, Continue};
use std::thread;

use behaviors::prelude::*;

use crate::support::ms;

type Said = Vec<&'static str>;

async fn everything(cx: Cx<&'static str, Said>) -> u32 {
    let say = move |word| cx.with(|said| said.push(word));
    let _exit = cx.defer(|said| said.push("exit"));
    let word = cx.wait(|word| Some(*word)).await;
    let idle = async {
        first((
            cx.event_if("never", |said| said.is_empty()),
            cx.each(|_, _| {}),
            cx.each_frame(|_, _| {}),
            forever(|| async { cx.until(|said| said.contains(&"never")).await }),
            never(),
        ))
        .await;
    };
    let timed = async {
        cx.fast_forward_on(
            cx.event("skip"),
            cx.time_scale(|said| said.len() as f64, cx.sleep(ms(99))),
        )
        .await;
        cx.timeout(ms(1), cx.tween(ms(9), |_, _| {})).await;
        first(vec![cx.frame()]).await;
        all([word, "array"].map(|word| async move { say(word) })).await;
    };
    let guarded =
        cx.pause_while(|said| said.contains(&"pause"), cx.filter(|word| !word.is_empty(), timed));
    cx.during(|said| said.push("set"), |said| said.push("unset"), guarded)
        .named(word)
        .interrupted_by(|| cx.wait(|word| word.strip_prefix("hit ")), |by| async move { say(by) })
        .meanwhile(idle)
        .unless(cx.until(|said| said.len() > 99))
        .await;
    let rounds =
        repeat(
            0,
            |round| async move { if round < 3 { Continue(round + 1) } else { Break(round) } },
        );
    first! {
        () = cx.event("never") => 0,
        (rounds, _) = all((rounds, all(vec![cx.sleep(ms(1))]))) => rounds,
    }
}

const SAID: [&str; 8] = ["set", "unset", "rock", "set", "hello", "array", "unset", "exit"];

fn on_another_thread<R: Send>(call: impl FnOnce() -> R + Send) -> R {
    thread::scope(|threads| threads.spawn(call).join().unwrap())
}

#[test]
fn a_send_behavior_takes_each_step_on_another_thread() {
    let (mut behavior, mut said) = (SendBehavior::new(everything), Said::new());
    for event in ["hello", "hit rock", "skip"] {
        assert_eq!(on_another_thread(|| behavior.feed(&event, &mut said)), Status::Running);
    }
    assert_eq!(on_another_thread(|| behavior.tick(ms(5), &mut said)), Status::Running);
    assert_eq!(on_another_thread(|| behavior.tick(ms(5), &mut said)), Status::Done(3));
    assert_eq!(said, SAID);
}

#[test]
fn a_send_stage_and_its_handle_take_the_same_behavior() {
    let (mut stage, mut said) = (SendStage::new(), Said::new());
    let handle = stage.handle();
    on_another_thread(|| handle.spawn(everything));
    for event in ["hello", "hit rock", "skip"] {
        on_another_thread(|| stage.feed(&event, &mut said));
    }
    (0..2).for_each(|_| on_another_thread(|| stage.tick(ms(5), &mut said)));
    assert_eq!((stage.len(), said), (0, SAID.into()));
}

#[test]
fn the_run_of_a_send_behavior_can_go_to_another_thread() {
    let (mut behavior, mut world) = (SendBehavior::<char>::new(|cx| cx.event('q')), ());
    let running = behavior.run(futures::stream::iter([behaviors::Input::Event('q')]), &mut world);
    assert_eq!(on_another_thread(|| futures::executor::block_on(running)), Status::Done(()));
}
