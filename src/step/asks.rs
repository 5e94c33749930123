//! How pending parts say what they need, and how that is taken back.

use std::task::Context;

use crate::raw::pass;
use crate::state::{Alerts, Asks, Wants};

#[inline]
pub(crate) fn ask(asks: Asks) {
    pass(|pass| pass.ask(asks));
}

/// Whether a pending part has no more to do than to [`ask`]. One comparison rules out a foreign
/// combinator, inspection and a held-back panic.
#[inline]
pub(crate) fn has_plain_context(context: &Context<'_>) -> bool {
    pass(|pass| pass.plain_context.get()) == std::ptr::from_ref(context).addr()
}

#[inline]
pub(crate) fn asked() -> Asks {
    pass(|pass| pass.asks())
}

/// Takes back all that was asked since `earlier` was [`asked`].
#[inline]
pub(crate) fn withdraw(earlier: Asks) {
    pass(|pass| {
        pass.set_asks(earlier);
        // A borrowed `FuturesUnordered` outlives the loser, and asks again only if it is woken.
        if pass.alerts.get().contains(Alerts::FOREIGN) {
            pass.alert(Alerts::WITHDRAWN);
        }
    });
}

/// Runs `poll`, and returns what it asks for in place of passing that on.
#[inline]
pub(crate) fn apart<R>(poll: impl FnOnce() -> R) -> (R, Asks) {
    struct Restore(Asks);

    impl Drop for Restore {
        #[inline]
        fn drop(&mut self) {
            pass(|pass| pass.set_asks(self.0));
        }
    }

    let _restore = Restore(asked());
    pass(|pass| {
        let wants = if pass.has_conditions() { Wants::CONDITIONS_OUTSIDE } else { Wants::empty() };
        pass.set_asks(Asks { wants, ..Asks::NOTHING });
    });
    let result = poll();
    let asks = asked();
    (result, Asks { wants: asks.wants - Wants::CONDITIONS_OUTSIDE, ..asks })
}

/// Like [`apart`], without the asks if `poll` left a condition of its own that needs another look.
/// The caller must then poll again.
pub(crate) fn settled<R>(poll: impl FnOnce() -> R) -> (R, Option<Asks>) {
    struct Restore(Alerts);

    impl Drop for Restore {
        fn drop(&mut self) {
            pass(|pass| pass.alert(self.0));
        }
    }

    let mut outer = Restore(pass(|pass| pass.take_alerts(Alerts::STALE)));
    let (result, asks) = apart(poll);
    let stale = pass(|pass| pass.take_alerts(Alerts::STALE));
    if pass(|pass| pass.has_conditions()) {
        outer.0 |= stale;
    }
    (result, (stale.is_empty() || !asks.wants.contains(Wants::CONDITIONS)).then_some(asks))
}

/// Runs `poll`, and also returns whether it has asked for signals.
#[inline]
pub(crate) fn noting_signals<R>(poll: impl FnOnce() -> R) -> (R, bool) {
    let earlier = pass(|pass| pass.wants.replace(pass.wants.get() - Wants::SIGNALS));
    let result = poll();
    let wants = pass(|pass| pass.wants.replace(pass.wants.get() | earlier & Wants::SIGNALS));
    (result, wants.contains(Wants::SIGNALS))
}
