//! Law 11 for the actor kit.

use behaviors::actor::{Inbox, Reply, Tokens};
use behaviors::prelude::*;
use behaviors::priority;

use crate::counting::allocations;
use crate::support::ms;

#[derive(Default)]
struct Town {
    npcs: [Npc; 6],
    bench: Tokens,
}

#[derive(Default)]
struct Npc {
    state: u8,
    trades: u32,
    alarms: u32,
}

enum Event {
    Buy(Reply<u32>),
    Alarm,
}

type Outer = Cx<Event, Town>;
type Handle = StageHandle<Event, Town>;

async fn shop(cx: Outer) -> Never {
    let order =
        |event: &Event| if let Event::Buy(reply) = event { Some(reply.clone()) } else { None };
    let serve = |orders: Inbox<Reply<u32>>| {
        forever(move || async move {
            let reply = orders.next().await;
            cx.sleep(ms(2)).await;
            reply.send(1);
        })
    };
    cx.inbox(order, serve).await
}

async fn npc(town: Outer, cx: Cx<Event, Npc>, stage: Handle, shop: BehaviorId) -> Never {
    let work = || async {
        town.holding(|town| &mut town.bench, cx.in_state(|me| &mut me.state, 1, cx.sleep(ms(1))))
            .await;
        let bought = stage.ask(shop, Event::Buy).await.unwrap();
        cx.with(|me| me.trades += bought);
        stage.touch("market");
        stage.post_on("street", Event::Alarm);
    };
    let rest = || {
        let alarm = |event: &Event| matches!(event, Event::Alarm).then_some(());
        let hear =
            move |cx: Cx<(), Npc>| cx.listen_on("street", cx.inbox(|()| Some(()), Inbox::next));
        cx.children(move |_| async move {
            cx.timeout(ms(3), cx.look_on("market", cx.translate(alarm, hear))).await;
            cx.with(|me| me.alarms += 1);
        })
    };
    let choose = priority! { cx, |me| me.trades <= me.alarms => work(), _ => rest() };
    let (never, _) =
        all((cx.look_every(ms(2), choose), cx.switch(|me| me.state, |_| never()))).await;
    never
}

#[test]
fn nothing_allocates_once_warm() {
    let (mut stage, mut town) = (Stage::new(), Town::default());
    let shop = stage.spawn(shop);
    for me in 0..town.npcs.len() {
        let handle = stage.handle();
        stage.spawn(move |town| {
            town.focus(move |it| it.npcs.get_mut(me), move |cx| npc(town, cx, handle, shop))
        });
    }
    (0..500).for_each(|_| stage.tick(ms(3), &mut town));
    let before = town.npcs[0].trades;
    assert_eq!(allocations(|| (0..1_000).for_each(|_| stage.tick(ms(3), &mut town))), 0);
    assert!(town.npcs[0].trades > before + 100);
}
