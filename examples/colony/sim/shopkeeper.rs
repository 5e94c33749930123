//! Serves one customer at a time, while the others wait in his inbox.

use behaviors::actor::{Inbox, Reply};
use behaviors::prelude::*;

use super::post::{Cx, Event, Post};
use super::world::Colony;

pub async fn keep_shop(cx: Cx<Colony>, post: &Post) -> Never {
    post.shopkeeper.set(Some(cx.id()));
    let customer = |Event::Offer(reply): &Event| Some(reply.clone());
    cx.inbox(customer, |customers| forever(move || serve(cx, customers))).await
}

async fn serve(cx: Cx<Colony>, customers: Inbox<Reply<u32>>) {
    let customer = customers.next().await;
    if customer.is_awaited() {
        cx.sleep(cx.get(Colony::service_time)).await;
        customer.send(cx.with(Colony::name_a_price));
    }
}
