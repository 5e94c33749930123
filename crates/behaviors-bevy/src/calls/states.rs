//! Bevy's `States`.

use std::any::{TypeId, type_name};

use behaviors::BehaviorExt;
use bevy_ecs::prelude::*;
use bevy_state::prelude::{State, StateTransitionEvent, States};

use crate::cx::Cx;
use crate::topics::{Topic, Topics};

impl Cx {
    /// Ends as soon as the app is in `state`, which may be at once. Needs the feature `state`.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_state::prelude::*};
    /// # #[derive(States, Clone, Debug, PartialEq, Eq, Hash)] enum Screen { Menu, Playing }
    /// # async fn count_down(_: Cx) {}
    /// async fn referee(cx: Cx) {
    ///     cx.until_state(Screen::Playing).await;
    ///     count_down(cx).await;
    /// }
    /// ```
    ///
    /// # Panics
    ///
    /// If `S` was not added to the app.
    #[track_caller]
    pub fn until_state<S: States>(self, state: S) -> impl Future<Output = ()> {
        self.until_current(move |current| current == Some(&state))
    }

    /// Waits for `state`, and then runs `body` for as long as that lasts. It ends with `None` if the
    /// state ends first. Needs the feature `state`.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_state::prelude::*};
    /// # #[derive(States, Clone, Debug, PartialEq, Eq, Hash)] enum Screen { Menu, Playing }
    /// # async fn send_waves(_: Cx) -> Never { never().await }
    /// async fn director(cx: Cx) -> Never {
    ///     forever(|| cx.while_state(Screen::Playing, send_waves(cx))).await
    /// }
    /// ```
    ///
    /// # Panics
    ///
    /// As [`until_state`](Self::until_state) does.
    #[track_caller]
    pub fn while_state<S: States, F: IntoFuture>(
        self,
        state: S,
        body: F,
    ) -> impl Future<Output = Option<F::Output>> {
        let entered = self.until_state(state.clone());
        let lasting = body.unless(self.until_current(move |current| current != Some(&state)));
        async move {
            entered.await;
            lasting.await
        }
    }

    #[track_caller]
    fn until_current<S: States>(
        self,
        holds: impl Fn(Option<&S>) -> bool,
    ) -> impl Future<Output = ()> {
        assert!(
            self.get(World::contains_resource::<Messages<StateTransitionEvent<S>>>),
            "this wait would never end: call `app.init_state::<{}>()`",
            type_name::<S>()
        );
        if !self.get(|world| world.resource::<Topics>().scans::<State<S>>()) {
            self.set_up(scan_for_transitions::<S>);
        }
        self.look_on(topic::<S>(), self.until(move |world| holds(current(world))))
    }
}

/// A sub-state has no resource while its source is elsewhere.
fn current<S: States>(world: &World) -> Option<&S> {
    world.get_resource().map(State::get)
}

fn topic<S: States>() -> Topic {
    Topic::Resource(TypeId::of::<State<S>>())
}

fn scan_for_transitions<S: States>(world: &mut World) {
    let mut last = current::<S>(world).cloned();
    world.resource_mut::<Topics>().add_scan::<State<S>>(Box::new(move |world, stage| {
        if current(world) != last.as_ref() {
            last = current(world).cloned();
            stage.touch(topic::<S>());
        }
    }));
}
