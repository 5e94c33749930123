//! What the parts of an inspected behavior say as they are polled.

use std::any::Any;

use super::id::Site;
use super::time::Nanos;

pub(crate) type Name = std::borrow::Cow<'static, str>;

/// Tells one stay in a named state from every other. Later stays have greater keys.
pub(crate) type StateKey = std::num::NonZeroU64;

/// Steps reach inspection only through this, so a program that never inspects links none of it.
pub(crate) trait Observer: Any + Send {
    fn hear(&mut self, note: Note<'_>) -> Opened;
}

/// Nodes are known by their depth.
#[derive(Clone, Copy)]
pub(crate) enum Note<'a> {
    BeginPass { now: Nanos },
    EndPoll { repoll_follows: bool },
    Finish,
    Wait { wait: WaitLabel, left: Option<Nanos> },
    StillFrozen { key: usize },

    OpenDraft,
    OpenFrozen { key: usize },
    OpenScaled { scale: f64 },
    OpenState { key: Option<StateKey>, name: &'a Name },
    Keep { depth: usize },
    KeepFrozen { depth: usize, key: usize },
    KeepState { depth: usize, key: Option<StateKey> },
    Discard { depth: usize },
    LeaveState { key: Option<StateKey> },

    // These apply to the innermost open fork.
    OpenFork { kind: ForkKind, site: Site },
    BeginBranch { index: usize },
    DiscardBranch,
    ClearFork,
    KeepFork,
    DiscardFork,
}

/// What opening a node answers.
#[derive(Default)]
pub(crate) struct Opened {
    pub(crate) depth: Option<usize>,
    pub(crate) state: Option<StateKey>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct WaitLabel {
    pub(crate) kind: WaitKind,
    pub(crate) site: Site,
    /// The type name of the wait's callback.
    pub(crate) callback: &'static str,
}

/// What a wait in a [`Tree`](crate::inspect::Tree) waits for.
///
/// # Examples
///
/// ```
/// # use behaviors::{inspect::*, prelude::*};
/// let mut waiting = Behavior::<char, (), _>::new(|cx| cx.frame());
/// waiting.inspect(0);
/// waiting.start(&mut ());
/// let tree = waiting.tree().unwrap();
/// assert!(matches!(tree.roots[0].kind, NodeKind::Wait { kind: WaitKind::Frame, .. }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WaitKind {
    /// `wait`, `event` or `event_if`.
    Event,
    /// `each`.
    EachEvent,
    /// `until`.
    Condition,
    /// `sleep`, or the clock of a `timeout`.
    Sleep,
    /// `frame`.
    Frame,
    /// `each_frame`.
    EachFrame,
    /// `tween`.
    Tween,
    /// `never`.
    Never,
    /// The `next` of an inbox.
    Inbox,
    /// The answer to an `ask`.
    Answer,
    /// A `holding` that is in the queue.
    Token,
}

/// The combinator that runs branches side by side in a [`Tree`](crate::inspect::Tree).
///
/// # Examples
///
/// ```
/// # use behaviors::{inspect::*, prelude::*};
/// let mut race = Behavior::<char>::new(|cx| first((cx.event('a'), cx.event('b'))));
/// race.inspect(0);
/// race.start(&mut ());
/// let tree = race.tree().unwrap();
/// assert!(matches!(tree.roots[0].kind, NodeKind::Fork { kind: ForkKind::First, .. }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ForkKind {
    /// `first` or `first!`.
    First,
    /// `all`.
    All,
    /// `unless`: the body, then the stopper.
    Unless,
    /// `meanwhile`: the body, then the side.
    Meanwhile,
    /// `timeout`: the body, then its clock.
    Timeout,
    /// `interrupted_by`: the body, then the trigger or the handler.
    InterruptedBy,
    /// `fast_forward_on`: the body, then the skip.
    FastForwardOn,
    /// `switch`: the body of the current choice.
    Switch,
    /// `priority!`: the running option.
    Priority,
    /// `children`: the body, then the children.
    Children,
}
