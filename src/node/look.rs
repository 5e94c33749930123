//! When a condition is looked at: in every poll, or inside a `look_every` or a `look_on` only when
//! it begins and when they say so.

use std::task::{Context, Poll};

use super::child::stay_reachable;
use crate::raw::Scope;
use crate::state::{Asks, ClockId, Memory, Mode, Nanos, Site, lock};
use crate::{journal, keeper, step};

pub(crate) struct Look {
    has_begun: bool,
}

#[derive(PartialEq)]
enum Turn {
    Look,
    Skip,
    Audit,
}

impl Look {
    pub(crate) const NEW: Self = Self { has_begun: false };
    pub(super) const BEGUN: Self = Self { has_begun: true };

    /// What a pending condition asks for.
    #[inline]
    pub(crate) fn asks() -> Asks {
        if step::mode().contains(Mode::QUIET) { Asks::SIGNALS } else { Asks::LOOKS }
    }

    /// What `look` sees. It is still `last` if this is no time to look, or if the world is gone.
    #[inline]
    pub(crate) fn see<T: Copy + PartialEq>(
        &mut self,
        site: &Site,
        last: T,
        look: impl FnOnce() -> Option<T>,
    ) -> T {
        let turn = if is_quiet() { self.quiet_turn() } else { Turn::Look };
        if turn == Turn::Skip {
            return last;
        }
        let seen = look().unwrap_or(last);
        if seen != last && turn == Turn::Audit {
            report(site);
            return last;
        }
        seen
    }

    /// Whether a wait ends because `holds`. If not, this has asked for the next look.
    #[inline]
    pub(crate) fn ends<E: ?Sized, W: ?Sized>(
        &mut self,
        scope: Scope<E, W>,
        site: &Site,
        holds: &impl Fn(&W) -> bool,
    ) -> bool {
        if !scope.is_free() || is_quiet() {
            return self.ends_with_care(scope, site, holds);
        }
        let ends = scope.look(site, holds) && step::may_end();
        if !ends {
            step::ask(Asks::LOOKS);
        }
        ends
    }

    #[cold]
    #[inline(never)]
    fn ends_with_care<E: ?Sized, W: ?Sized>(
        &mut self,
        scope: Scope<E, W>,
        site: &Site,
        holds: &impl Fn(&W) -> bool,
    ) -> bool {
        let ends = self.see(site, false, || scope.watch(site, holds)) && step::may_end();
        if !ends {
            step::ask(Self::asks());
        }
        ends
    }

    #[inline]
    fn quiet_turn(&mut self) -> Turn {
        match step::mode() {
            _ if keeper::is_saving() => Turn::Skip,
            _ if !std::mem::replace(&mut self.has_begun, true) => Turn::Look,
            mode if mode.contains(Mode::LOOKING) => Turn::Look,
            mode if mode.contains(Mode::AUDITED) => Turn::Audit,
            _ => Turn::Skip,
        }
    }

    /// Runs `poll` for a combinator that has this condition.
    #[inline]
    pub(crate) fn around<T>(
        &mut self,
        context: &mut Context<'_>,
        poll: impl FnOnce(&mut Self, &mut Context<'_>) -> Poll<T>,
    ) -> Poll<T> {
        self.has_begun |= journal::is_replaying();
        let before = step::asked();
        // Before the body is polled, so that its writes bring another look.
        step::ask(Self::asks());
        let result = poll(self, context);
        match result {
            Poll::Ready(_) => step::withdraw(before),
            Poll::Pending => _ = stay_reachable(context),
        }
        result
    }
}

impl Memory for Look {
    fn resume(&mut self, _: Nanos, _: ClockId) {
        self.has_begun = true;
    }
}

#[inline]
fn is_quiet() -> bool {
    step::mode().contains(Mode::QUIET) || keeper::is_saving()
}

#[cold]
fn report(site: &Site) {
    step::with_board(|board, id| {
        let mut missed = lock(&board.missed);
        if missed.last() != Some(&(id, *site)) {
            missed.push((id, site));
        }
    });
}
