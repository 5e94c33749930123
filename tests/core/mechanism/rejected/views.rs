use behaviors::actor::{Children, Inbox};
use behaviors::prelude::*;
use std::cell::Cell;
use std::rc::Rc;

pub fn a_lens_keeps_nothing(cx: Cx<(), (u8, u8)>, kept: &Cell<Option<&mut u8>>) {
    _ = cx.focus(|(a, b)| { kept.set(Some(a)); Some(b) }, |_| async {}); //~ E0521
}

pub fn a_translated_event_borrows_nothing(cx: Cx<String>) {
    _ = cx.translate(|text| Some(text.as_str()), |_| async {}); //~ lifetime
}

pub fn an_inbox_is_invariant(inbox: Inbox<for<'a> fn(&'a u8)>) {
    let _: Inbox<fn(&'static u8)> = inbox; //~ E0308
}

pub fn children_are_send(children: Children, local: Rc<()>) {
    children.spawn(async move { drop(local) }); //~ sent between threads
}
