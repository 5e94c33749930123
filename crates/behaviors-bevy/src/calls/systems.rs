//! Systems as actions and as conditions.

use std::any::type_name_of_val;
use std::panic::{AssertUnwindSafe, Location, catch_unwind, resume_unwind};
use std::sync::Mutex;

use bevy_ecs::prelude::*;
use bevy_ecs::system::{RegisteredSystemError, RunSystemError};

use crate::cx::Cx;

/// Boxed, since the compiler cannot show that a future is `Send` if its type names a system's parameters.
type Condition = Box<dyn Fn(&World) -> bool + Send + Sync>;

impl Cx {
    /// Runs a system and applies its commands, at once. All callers share its state, as with
    /// [`World::run_system_cached`], so it cannot capture anything: give it an
    /// [input](Self::run_system_with).
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*};
    /// # #[derive(Component)] struct Enemy;
    /// async fn count_enemies(cx: Cx) -> Result<usize> {
    ///     Ok(cx.run_system(|enemies: Query<&Enemy>| enemies.count())?)
    /// }
    /// ```
    ///
    /// # Errors
    ///
    /// If the system fails or is skipped.
    ///
    /// # Panics
    ///
    /// If the system does. That ends only this behavior: the next caller gets a fresh system.
    #[track_caller]
    pub fn run_system<O: 'static, M>(
        self,
        system: impl IntoSystem<(), O, M> + 'static,
    ) -> Result<O, RegisteredSystemError<(), O>> {
        self.run_system_with(system, ())
    }

    /// [`run_system`](Self::run_system) with an input. It fails and panics in the same way.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*};
    /// # #[derive(Component)] struct Health(i32);
    /// fn heal_all(In(amount): In<i32>, mut party: Query<&mut Health>) {
    ///     party.iter_mut().for_each(|mut health| health.0 += amount);
    /// }
    ///
    /// async fn priest(me: Actor) -> Result {
    ///     Ok(me.run_system_with(heal_all, 20)?)
    /// }
    /// ```
    #[track_caller]
    pub fn run_system_with<I: SystemInput + 'static, O: 'static, M>(
        self,
        system: impl IntoSystem<I, O, M> + 'static,
        input: I::Inner<'_>,
    ) -> Result<O, RegisteredSystemError<I, O>> {
        self.with(|world| {
            let id = world.register_system_cached(system);
            let run = AssertUnwindSafe(|| world.run_system_with(id, input));
            catch_unwind(run).unwrap_or_else(|panic| {
                // Bevy has lost the system, and makes a new one only if its entity is gone.
                world.despawn(id.entity());
                resume_unwind(panic)
            })
        })
    }

    /// Makes a run condition into a function of the world, for [`until`](behaviors::Cx::until),
    /// [`pause_while`](behaviors::Cx::pause_while), [`priority!`](crate::priority) and their like.
    ///
    /// Each has a state of its own, so it may capture. One that is skipped is false.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*};
    /// # #[derive(Component)] struct Enemy;
    /// async fn wave_is_beaten(cx: Cx) {
    ///     cx.until(cx.condition(|enemies: Query<&Enemy>| enemies.is_empty())).await;
    /// }
    /// ```
    ///
    /// # Panics
    ///
    /// The function panics if the system fails, as it does without a resource that it needs.
    #[doc(alias = "run_if")]
    #[track_caller]
    pub fn condition<S: SystemCondition<M>, M>(self, system: S) -> Condition {
        self.condition_with(system, ())
    }

    /// [`condition`](Self::condition) with an input, which is cloned for each look.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*};
    /// fn is_childless(In(parent): In<Entity>, children: Query<&ChildOf>) -> bool {
    ///     children.iter().all(|child| child.parent() != parent)
    /// }
    ///
    /// async fn nest(me: Actor) {
    ///     me.until(me.condition_with(is_childless, me.entity())).await;
    /// }
    /// ```
    #[track_caller]
    pub fn condition_with<S, I, M>(self, system: S, input: I::Inner<'static>) -> Condition
    where
        S: SystemCondition<M, I>,
        I: SystemInput<Inner<'static>: Clone + Send + Sync> + 'static,
    {
        let (name, site) = (type_name_of_val(&system), Location::caller());
        let mut system = IntoSystem::into_system(system);
        self.set_up(|world| system.initialize(world));
        let system = Mutex::new(system);
        Box::new(move |world| match system.lock().unwrap().run_readonly(input.clone(), world) {
            Ok(holds) => holds,
            Err(RunSystemError::Skipped(_)) => false,
            Err(error) => panic!("the condition `{name}` at {site} failed: {error}"),
        })
    }
}
