//! The core's `priority!`, with conditions on components.

use bevy_ecs::prelude::*;

use crate::actor::Actor;

/// Runs an [`Actor`]'s most urgent option whose condition holds, and never ends.
///
/// This is [`behaviors::priority!`], which has the rules. Here a condition is a function of one of the
/// entity's components, and false without it, or else of the `World`. Name the type of its argument.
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
    ($me:expr, $($condition:expr_2021 => $behavior:expr,)* _ => $default:expr $(,)?) => {
        match $me {
            me => $crate::behaviors::priority! { **me,
                $($crate::__private::Condition::of($condition, me) => $behavior,)*
                _ => $default
            },
        }
    };
}

/// A function of an `Of`, which is a component or the world.
#[doc(hidden)]
#[diagnostic::on_unimplemented(
    message = "a condition of `priority!` takes a `&World` or a component, and returns a `bool`",
    note = "name the type, as in `|health: &Health| health.0 < 10`"
)]
pub trait Condition<Of> {
    fn of(self, me: Actor) -> impl Fn(&World) -> bool;
}

impl<F: Fn(&World) -> bool> Condition<World> for F {
    fn of(self, _: Actor) -> impl Fn(&World) -> bool {
        self
    }
}

impl<C: Component, F: Fn(&C) -> bool> Condition<(C,)> for F {
    fn of(self, me: Actor) -> impl Fn(&World) -> bool {
        move |world| world.get(me.entity).is_some_and(&self)
    }
}
