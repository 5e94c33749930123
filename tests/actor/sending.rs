//! The whole kit on a stage that changes threads.

use behaviors::actor::{Reply, Tokens};
use behaviors::prelude::*;
use behaviors::priority;

use crate::support::ms;

#[derive(Default)]
struct Village {
    npcs: Vec<Npc>,
    well: Tokens,
}

#[derive(Default)]
struct Npc {
    state: u8,
    water: u32,
}

type VillageCx = Cx<Reply<u32>, Village>;

async fn villager(
    village: VillageCx,
    cx: Cx<Reply<u32>, Npc>,
    stage: SendStageHandle<Reply<u32>, Village>,
    clerk: BehaviorId,
) -> Never {
    let draw = || async {
        village
            .holding(|it| &mut it.well, cx.in_state(|me| &mut me.state, 1, cx.sleep(ms(1))))
            .await;
        let ration = stage.ask(clerk, |reply| reply).await.unwrap();
        cx.with(|me| me.water += ration);
    };
    let rest = || {
        cx.children(|children| {
            children.spawn(cx.switch(|me| me.water, |_| never()));
            cx.translate(|_| Some(()), |cx| cx.listen_on(0, cx.event(())))
        })
    };
    cx.look_on(0, cx.look_every(ms(5), priority! { cx, |me| me.water < 4 => draw(), _ => rest() }))
        .await
}

#[test]
fn everything_is_send() {
    let mut stage = SendStage::new();
    let clerk = stage.spawn(|cx: VillageCx| {
        cx.inbox(
            |reply| Some(reply.clone()),
            |asks| forever(move || async move { asks.next().await.send(2) }),
        )
    });
    for me in 0..3 {
        let handle = stage.handle();
        stage.spawn(move |village| {
            village.focus(
                move |it| it.npcs.get_mut(me),
                move |cx| villager(village, cx, handle, clerk),
            )
        });
    }
    let mut village =
        Village { npcs: (0..3).map(|_| Npc::default()).collect(), ..Village::default() };
    for _ in 0..6 {
        std::thread::scope(|threads| drop(threads.spawn(|| stage.tick(ms(1), &mut village))));
    }
    assert!(village.npcs.iter().all(|npc| (npc.water, npc.state) == (4, 0)));
}
