//! What a colonist does, and when.

use behaviors::{actor::Children, prelude::*, priority};

use super::clock::frames;
use super::colonist::{BUFF, Buff, CRAFTING, Colonist, DRINK, Doing, MEAL, REST};
use super::post::{Alarm, Cx, Post};
use super::world::{Attention, Colony, Place, glance};

/// `cx` reaches the colonist himself, and `colony` what he shares with others.
struct Me<'a> {
    id: usize,
    cx: Cx<Colonist>,
    colony: Cx<Colony>,
    buffs: Children,
    post: &'a Post,
}

pub async fn live(colony: Cx<Colony>, id: usize, post: &Post) {
    let mind = |cx: Cx<_>| cx.children(move |buffs| attend(Me { id, cx, colony, buffs, post }));
    colony.focus(move |colony| colony.colonists.get_mut(id), mind).await;
}

async fn attend(me: Me<'_>) -> Never {
    let (cx, alarm) = (me.cx, Alarm(me.cx.get(|me| me.village)));
    match me.colony.get(|colony| colony.attention) {
        Attention::EveryFrame => decide(&me).await,
        Attention::Quiet => cx.look_on(alarm, cx.look_every(glance(me.id), decide(&me))).await,
    }
}

async fn decide(me @ &Me { id, cx, .. }: &Me<'_>) -> Never {
    priority! { me.colony,
        move |colony| colony.is_in_danger(id) => doing(cx, Doing::Fleeing, walk(me, Place::Safety)),
        move |colony| colony.wants_a_meal(id) => doing(cx, Doing::Eating, eat(me)),
        move |colony| colony.has_a_full_load(id) => doing(cx, Doing::Trading, trade(me)),
        _ => doing(cx, Doing::Working, work(me)),
    }
    .await
}

async fn eat(me: &Me<'_>) {
    me.cx.with(|colonist| colonist.sit_down(frames(me.cx.now())));
    me.cx.sleep(MEAL).await;
    me.colony.with(|colony| colony.finish_a_meal(me.id));
    me.buffs.spawn(carry(me.cx, Buff::Vigor));
}

async fn trade(me: &Me<'_>) {
    walk(me, Place::Market).await;
    let Some(price) = me.post.ask_for_a_price().await else { return };
    if me.cx.with(|colonist| colonist.barter(price)) {
        me.buffs.spawn(carry(me.cx, Buff::Haste));
        me.cx.sleep(DRINK).await;
    }
}

async fn work(me @ &Me { cx, colony, .. }: &Me<'_>) {
    walk(me, Place::Workshop).await;
    let village = cx.get(|colonist| colonist.village);
    let craft = doing(cx, Doing::Crafting, cx.sleep(CRAFTING));
    doing(cx, Doing::Queueing, colony.holding(move |it| &mut it.benches[village], craft)).await;
    colony.with(|colony| colony.finish_crafting(me.id));
    walk(me, Place::Home).await;
    cx.sleep(REST).await;
}

async fn walk(me: &Me<'_>, place: Place) {
    let (goal, now) = (me.colony.with(|colony| colony.spot(place, me.id)), frames(me.cx.now()));
    me.cx.sleep(me.cx.with(|colonist| colonist.set_out(goal, now))).await;
}

async fn carry(cx: Cx<Colonist>, buff: Buff) {
    let lasting = cx.sleep(BUFF).named(buff.name());
    cx.during(move |me| me.gain(buff), move |me| me.lose(buff), lasting).await;
}

fn doing(cx: Cx<Colonist>, what: Doing, body: impl Future) -> impl Future {
    cx.in_state(|colonist| &mut colonist.doing, what, body)
}
