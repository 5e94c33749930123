//! Bodies that can fail.

use std::any::type_name;

use bevy_ecs::prelude::*;

use crate::cx::Cx;
use crate::output::handle_error;
use crate::then::Then;

impl Cx {
    /// Runs `body`, and gives its `Err` to the app's error handler, as a system's is. It ends with
    /// `None` then, unless the handler panics, which by default it does for an error that has been given
    /// no lower severity. That is a [`BehaviorFault`](crate::BehaviorFault).
    ///
    /// Use it where an output is dropped: under `forever`, `switch` or `meanwhile`, for a child, and for
    /// the handler of `interrupted_by`. Those log a warning if they are given a bare `Result`.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*, std::time::Duration};
    /// # fn fire() {}
    /// async fn shoot(me: Actor) -> Result {
    ///     me.sleep(Duration::from_secs(1)).await;
    ///     Ok(me.run_system(fire)?)
    /// }
    ///
    /// async fn turret(me: Actor) -> Never {
    ///     forever(|| me.reporting(shoot(me))).await
    /// }
    /// ```
    #[doc(alias("try_forever", "handle_error"))]
    pub fn reporting<T, E: Into<BevyError>, F: IntoFuture<Output = Result<T, E>>>(
        self,
        body: F,
    ) -> impl Future<Output = Option<T>> {
        Then::new(self, body.into_future(), |cx, result| {
            result.map_err(|error| handle_error(cx, error.into(), type_name::<F>())).ok()
        })
    }
}
