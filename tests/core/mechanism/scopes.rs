//! Two worlds of one type are never mistaken for each other.

use std::any::Any;
use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;

use behaviors::prelude::*;

use crate::support::{Host, farewell, say, stay};

type Smuggled = Rc<RefCell<Vec<Box<dyn Any>>>>;

#[test]
fn a_foreign_guard_or_state_does_nothing_when_dropped() {
    let smuggled = Smuggled::default();
    let out = Rc::clone(&smuggled);
    let mut owner = Host::new(|cx| async move {
        for _ in 0..2 {
            let mut state = Box::pin(stay(cx, "state"));
            first((&mut state, async {})).await;
            out.borrow_mut().push(Box::new((farewell(cx, "guard"), state)));
        }
        never().await
    });
    assert_eq!(owner.start(), "+state +state");
    drop(smuggled.borrow_mut().pop());
    let mut other = Host::new(|cx| async move {
        smuggled.borrow_mut().clear();
        say(cx, "dropped");
    });
    assert_eq!([other.start(), owner.cancel()], ["dropped done", ""]);
}

#[test]
fn ids_are_not_reused_by_later_behaviors_or_other_threads() {
    let ids = || -> Vec<_> {
        let id = |_| match Behavior::<(), (), _>::new(|cx| async move { cx.id() }).start(&mut ()) {
            Status::Done(id) => id,
            other => panic!("{other:?}"),
        };
        (0..100).map(id).collect()
    };
    let all_ids = [ids(), std::thread::spawn(ids).join().unwrap(), ids()];
    assert_eq!(all_ids.iter().flatten().collect::<HashSet<_>>().len(), 300);
}

#[test]
fn a_behavior_can_be_cancelled_by_the_destructor_of_a_thread_local() {
    struct CancelOnDrop(Host, std::sync::mpsc::Sender<String>);

    impl Drop for CancelOnDrop {
        fn drop(&mut self) {
            self.1.send(self.0.cancel()).unwrap();
        }
    }

    thread_local!(static KEPT: RefCell<Option<CancelOnDrop>> = const { RefCell::new(None) });
    let (sender, said) = std::sync::mpsc::channel();
    std::thread::spawn(|| {
        KEPT.set(Some(CancelOnDrop(Host::new(|cx| stay(cx, "on").named("on")), sender)));
        KEPT.with_borrow_mut(|kept| kept.as_mut().unwrap().0.start());
    });
    assert_eq!(said.recv().unwrap(), "-on");
}
