//! The core's `priority!`, with conditions on components.

use bevy_ecs::prelude::*;

use crate::actor::Actor;
use crate::cx::Cx;
use crate::output::handle_output;
use crate::then::Then;

/// Runs the most urgent option of an [`Actor`] or a [`Cx`] whose condition holds, and never ends.
///
/// This is [`behaviors::priority!`], which has the rules. Here a condition is a function of one of the
/// entity's components, and false without it, or else of the `World`. Name the type of its argument.
/// An option's output is treated as a [behavior's](crate::Behavior::new), so an `Err` goes to the app's
/// error handler.
///
/// # Examples
///
/// ```
/// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*};
/// use behaviors_bevy::priority;
/// # #[derive(Component)] struct Health(i32);
/// # #[derive(Component)] struct Target(Entity);
/// # #[derive(Resource)] struct Alarm;
/// # async fn flee(_: Actor) {}
/// # async fn attack(_: Actor) {}
/// # async fn search(_: Actor) {}
/// # async fn patrol(_: Actor) {}
///
/// async fn guard(me: Actor) -> Never {
///     priority! { me,
///         |health: &Health| health.0 < 10 => flee(me),
///         |_: &Target| true => attack(me),
///         me.condition(resource_exists::<Alarm>) => search(me),
///         _ => patrol(me),
///     }
///     .await
/// }
/// ```
#[doc(alias("selector", "fallback"))]
#[macro_export]
macro_rules! priority {
    ($me:expr, $($options:tt)*) => {
        match $me {
            me => {
                let cx: &$crate::Cx = &me;
                $crate::behaviors::__private::priority(**cx, $crate::__options!(me, cx; $($options)*))
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __options {
    ($me:ident, $cx:ident; _ => $behavior:expr $(,)?) => {
        $crate::behaviors::__private::option(
            **$cx,
            |_| true,
            $crate::__private::handled(*$cx, || $behavior),
            $crate::behaviors::__private::Nil,
        )
    };
    ($me:ident, $cx:ident; $condition:expr => $behavior:expr, $($lower:tt)+) => {
        $crate::behaviors::__private::option(
            **$cx,
            $crate::__private::Condition::of($condition, $me),
            $crate::__private::handled(*$cx, || $behavior),
            $crate::__options!($me, $cx; $($lower)+),
        )
    };
    ($me:ident, $cx:ident; $($unexpected:tt)*) => {
        $crate::behaviors::__priority!()
    };
}

#[doc(hidden)]
pub fn handled<F: IntoFuture<Output: 'static>>(
    cx: Cx,
    option: impl Fn() -> F,
) -> impl Fn() -> Then<F::IntoFuture, F::Output, ()> {
    move || Then::new(cx, option().into_future(), handle_output::<F>)
}

/// A function of an `Of`, which is the world or a component of `Me`.
#[doc(hidden)]
#[diagnostic::on_unimplemented(
    message = "a condition of `priority!` takes a `&World` or a component of an `Actor`, and returns a `bool`",
    note = "name the type, as in `|health: &Health| health.0 < 10`"
)]
pub trait Condition<Me, Of> {
    fn of(self, me: Me) -> impl Fn(&World) -> bool;
}

impl<Me, F: Fn(&World) -> bool> Condition<Me, World> for F {
    fn of(self, _: Me) -> impl Fn(&World) -> bool {
        self
    }
}

impl<C: Component, F: Fn(&C) -> bool> Condition<Actor, (C,)> for F {
    fn of(self, me: Actor) -> impl Fn(&World) -> bool {
        move |world| world.get(me.entity).is_some_and(&self)
    }
}
