//! `Send`, `Sync` and `Unpin` of drivers, handles and futures.

use std::cell::Cell;
use std::future::{Ready, ready};
use std::marker::{PhantomData, PhantomPinned};
use std::ops::ControlFlow;
use std::rc::Rc;

use behaviors::inspect::{Trace, Transitions, Tree};
use behaviors::prelude::*;

use crate::support::ms;

/// An inherent method whose bound holds is chosen over a trait's method of the same name.
struct Of<T>(PhantomData<T>);

impl<T> Of<T> {
    fn value(_: &T) -> Self {
        Self(PhantomData)
    }
}

macro_rules! detect {
    ($($method:ident $Trait:ident),*) => {
        trait Lacks {
            $(fn $method(&self) -> &'static str { "-" })*
        }
        impl<T> Lacks for Of<T> {}
        $(impl<T: $Trait> Of<T> {
            fn $method(&self) -> &'static str { stringify!($Trait) }
        })*
    };
}

detect!(send Send, sync Sync, unpin Unpin);

macro_rules! assert_traits {
    ($expected:literal for types $($type:ty),* $(,)?) => {$(
        assert_traits!(@check $expected, Of::<$type>(PhantomData), $type);
    )*};
    ($expected:literal for $($value:expr),* $(,)?) => {$(
        assert_traits!(@check $expected, Of::value(&$value), $value);
    )*};
    (@check $expected:literal, $of:expr, $($text:tt)*) => {
        let of = $of;
        assert_eq!([of.send(), of.sync(), of.unpin()].join(" "), $expected, "{}", stringify!($($text)*));
    };
}

/// An event or a world that has none of the three.
type Local = (Rc<()>, PhantomPinned);

#[test]
fn drivers_handles_and_reports() {
    assert_traits!("- - Unpin" for types Behavior<(), ()>, Stage<(), ()>, StageHandle<(), ()>);
    assert_traits!("Send Sync Unpin" for types
        SendBehavior<Local, Local, Local>, SendStage<Local, Local>, SendStageHandle<Local, Local>,
        SendBehavior<str, [Local]>, Cx<Local, Local>, BehaviorId, Needs, Fault, Status<u8>, Never,
        Tree, Trace, Transitions,
    );
}

fn in_a_step(check: impl FnOnce(Cx<Local, Local>) + 'static) {
    let mut behavior = Behavior::new(|cx| async move { check(cx) });
    assert_eq!(behavior.start(&mut Local::default()), Status::Done(()));
}

/// Asserts the traits of every combinator around `$body`.
macro_rules! assert_combinators {
    ($expected:literal, $cx:ident, $body:expr) => {
        assert_traits!($expected for
            first(($body, never())), first([$body]), all(($body,)), all([$body]), forever(|| $body),
            $body.unless(never()), never().unless($body), $body.meanwhile(never()), $body.named(""),
            $body.interrupted_by(never, |_| never()), never().interrupted_by(|| $body, |()| never()),
            $cx.timeout(ms(1), $body), $cx.during(|_| {}, |_| {}, $body), $cx.filter(|_| true, $body),
            $cx.pause_while(|_| true, $body), $cx.time_scale(|_| 1.0, $body),
            $cx.fast_forward_on(never(), $body),
        );
    };
}

/// A future with the auto traits of `T`.
struct Holding<T>(PhantomData<T>);

impl<T> Future for Holding<T> {
    type Output = ();

    fn poll(self: std::pin::Pin<&mut Self>, _: &mut std::task::Context<'_>) -> std::task::Poll<()> {
        std::task::Poll::Pending
    }
}

#[test]
fn futures_do_not_depend_on_the_event_or_the_world() {
    in_a_step(|cx| {
        assert_traits!("Send Sync Unpin" for
            cx.wait(|_| Some(Rc::new(()))), cx.until(|_| true), cx.sleep(ms(1)), cx.frame(), never(),
            cx.tween(ms(1), |_, _| {}), cx.each(|_, _| {}), cx.each_frame(|_, _| {}), cx.defer(|_| {}),
            first(Vec::<Ready<()>>::new()), all(Vec::<Ready<()>>::new()),
            repeat(0, |_| ready(ControlFlow::<(), u8>::Break(()))),
        );
        assert_combinators!("Send Sync Unpin", cx, cx.sleep(ms(1)));
    });
}

#[test]
fn futures_have_only_the_traits_of_what_they_hold() {
    in_a_step(|cx| {
        assert_combinators!("- - Unpin", cx, Holding::<Rc<()>>(PhantomData));
        assert_combinators!("Send - Unpin", cx, Holding::<Cell<()>>(PhantomData));
        assert_combinators!("Send Sync -", cx, Holding::<PhantomPinned>(PhantomData));
    });
}

/// In a function of their own, because what a closure captures is settled only at a function's end.
fn with_local_callbacks(
    cx: Cx<Local, Local>,
    local: &Cell<bool>,
) -> (impl Sized, impl Sized, impl Sized, impl Sized) {
    (
        cx.wait(|_| Some(local.get())),
        cx.until(|_| local.get()),
        cx.tween(ms(1), |_, _| local.set(true)),
        cx.defer(|_| local.set(true)),
    )
}

#[test]
fn a_local_callback_makes_its_wait_local() {
    in_a_step(|cx| {
        let local = Cell::new(true);
        let (wait, until, tween, guard) = with_local_callbacks(cx, &local);
        assert_traits!("- - Unpin" for wait, until, tween, guard);
    });
}
