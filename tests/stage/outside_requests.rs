//! Requests that were made between host calls, and those that follow from them.

use behaviors::prelude::*;

#[test]
fn a_stale_request_does_not_put_off_a_behavior_s_spawn() {
    let (mut stage, mut log) = (Stage::<char, Vec<&str>>::new(), Vec::new());
    let handle = stage.handle();
    let stale = stage.spawn(|_| async {});
    let victim = stage.spawn(|cx| cx.during(|_| {}, |log| log.push("exit"), never()));
    stage.spawn(move |cx| async move {
        cx.event('a').await;
        handle.spawn(|cx| async move { cx.with(|log| log.push("child")) });
        handle.cancel(victim);
    });
    stage.start(&mut log);

    stage.handle().cancel(stale);
    stage.handle().post('a');
    stage.start(&mut log);
    assert_eq!(log, ["child", "exit"]);
}
