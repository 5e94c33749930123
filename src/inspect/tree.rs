//! The live tree as data.

use std::panic::Location;
use std::time::Duration;

use super::probe::{Label, Line, Probe};
use crate::state::{ForkKind, Nanos, WaitKind};

/// What a behavior is doing: its named states, its branches and its waits.
///
/// `Display` draws it with one node a line, and `{:#}` without source locations. Parts that are not waiting, such as `during` and
/// `forever`, have no node. Under foreign combinators it shows the waits that they polled.
///
/// # Examples
///
/// ```
/// # use {behaviors::prelude::*, std::time::Duration};
/// let mut guard = Behavior::<str, (), _>::new(|cx| {
///     cx.sleep(Duration::from_secs(3)).named("nap").unless(cx.event("noise"))
/// });
/// guard.inspect(0);
/// guard.tick(Duration::from_secs(1), &mut ());
/// println!("{}", guard.tree().unwrap());
/// // unless  src/guard.rs:2
/// // ├─ nap
/// // │  └─ sleep, 2s left  src/guard.rs:2
/// // └─ event  src/guard.rs:2
/// # assert!(guard.tree().unwrap().to_string().contains("│  └─ sleep, 2s left  "));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tree {
    /// Usually one node. None before the first inspected step and after the last, and several under
    /// a foreign combinator.
    pub roots: Vec<Node>,
}

/// One part of a [`Tree`].
///
/// # Examples
///
/// ```
/// # use behaviors::prelude::*;
/// let mut fuse = Behavior::<(), bool, _>::new(|cx| cx.pause_while(|paused| *paused, cx.frame()));
/// fuse.inspect(0);
/// fuse.start(&mut false);
/// fuse.start(&mut true);
/// assert!(fuse.tree().unwrap().roots[0].frozen);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Node {
    /// What it is.
    pub kind: NodeKind,
    /// Whether it, or anything around it, is interrupted or paused.
    pub frozen: bool,
    /// What runs inside it. A combinator's body comes first, and other branches in written order.
    pub children: Vec<Node>,
}

/// What a [`Node`] is.
///
/// # Examples
///
/// ```
/// # use behaviors::{inspect::NodeKind, prelude::*};
/// let mut idle = Behavior::<(), (), _>::new(|_| never().named("idle"));
/// idle.inspect(0);
/// idle.start(&mut ());
/// let root = &idle.tree().unwrap().roots[0];
/// assert!(matches!(&root.kind, NodeKind::Named { name, .. } if name == "idle"));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum NodeKind {
    /// A [`named`](crate::BehaviorExt::named) state.
    #[non_exhaustive]
    Named {
        /// Its name.
        name: String,
    },
    /// Branches side by side.
    #[non_exhaustive]
    Fork {
        /// Which combinator runs them.
        kind: ForkKind,
        /// Where it was written.
        location: &'static Location<'static>,
    },
    /// One of this crate's waits.
    #[non_exhaustive]
    Wait {
        /// What it waits for.
        kind: WaitKind,
        /// Where it was written.
        location: &'static Location<'static>,
        /// Its callback, such as `Hero::is_dead`, if that is a function with a name.
        callback: Option<&'static str>,
        /// The time to its deadline, on its own clock.
        time_left: Option<Duration>,
    },
    /// A [`time_scale`](crate::Cx::time_scale).
    #[non_exhaustive]
    Scaled {
        /// The scale at its last look.
        scale: f64,
    },
    /// A foreign future, or a frozen part that inspection has never seen run.
    Unseen,
}

impl Tree {
    pub(crate) fn new(probe: &Probe, now: Nanos) -> Self {
        let around = Around { frozen: false, elapsed: now.saturating_sub(probe.stepped_at) };
        Self { roots: probe.lines().map_or_else(Vec::new, |lines| nodes_or_unseen(lines, around)) }
    }

    /// The names of the states that are running and not frozen, outermost first.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::prelude::*;
    /// let mut hero = Behavior::<(), (), _>::new(|_| {
    ///     all((never().named("run"), never().named("reload"))).named("alive")
    /// });
    /// hero.inspect(0);
    /// hero.start(&mut ());
    /// assert_eq!(hero.tree().unwrap().states(), ["alive", "run", "reload"]);
    /// ```
    pub fn states(&self) -> Vec<&str> {
        let mut names = Vec::new();
        let mut pending: Vec<&Node> = self.roots.iter().rev().collect();
        while let Some(node) = pending.pop() {
            if let (NodeKind::Named { name }, false) = (&node.kind, node.frozen) {
                names.push(name.as_str());
            }
            pending.extend(node.children.iter().rev());
        }
        names
    }
}

/// What a node inherits from those around it.
#[derive(Clone, Copy)]
struct Around {
    frozen: bool,
    /// How far its clock has moved since the step that wrote the lines.
    elapsed: Nanos,
}

impl Around {
    fn node(self, kind: NodeKind, children: Vec<Node>) -> Vec<Node> {
        vec![Node { kind, frozen: self.frozen, children }]
    }
}

fn nodes_or_unseen(lines: &[Line], around: Around) -> Vec<Node> {
    let depth = lines.first().map_or(0, |line| line.depth);
    let mut siblings: Vec<&[Line]> = lines.chunk_by(|_, next| next.depth > depth).collect();
    siblings.sort_by_key(|lines| match lines[0].label {
        Label::Branch { index } => index,
        _ => 0,
    });
    match siblings.is_empty() {
        true => around.node(NodeKind::Unseen, Vec::new()),
        false => {
            siblings.into_iter().flat_map(|it| nodes(&it[0].label, &it[1..], around)).collect()
        }
    }
}

fn nodes(label: &Label, inside: &[Line], around: Around) -> Vec<Node> {
    match *label {
        Label::Branch { .. } | Label::Draft => nodes_or_unseen(inside, around),
        Label::Frozen { .. } => nodes_or_unseen(inside, Around { frozen: true, elapsed: 0 }),
        Label::Named(ref state) => around.node(
            NodeKind::Named { name: state.name.to_string() },
            nodes_or_unseen(inside, around),
        ),
        Label::Fork { kind, site } => {
            let children =
                if inside.is_empty() { Vec::new() } else { nodes_or_unseen(inside, around) };
            around.node(NodeKind::Fork { kind, location: site }, children)
        }
        Label::Scaled { scale } => {
            let elapsed = (around.elapsed as f64 * scale) as Nanos;
            around.node(
                NodeKind::Scaled { scale },
                nodes_or_unseen(inside, Around { elapsed, ..around }),
            )
        }
        Label::Wait { wait, left } => {
            let time_left =
                left.map(|left| Duration::from_nanos(left.saturating_sub(around.elapsed)));
            let callback = function_name(wait.callback);
            around.node(
                NodeKind::Wait { kind: wait.kind, location: wait.site, callback, time_left },
                Vec::new(),
            )
        }
    }
}

/// Shortens `game::hero::Hero::is_dead` to `Hero::is_dead`. Closures and pointers have no name.
fn function_name(type_name: &'static str) -> Option<&'static str> {
    if type_name.contains(['(', '&', '<', '[']) || type_name.ends_with('}') {
        return None;
    }
    let (path, function) = type_name.rsplit_once("::")?;
    let owner = path.rsplit("::").next().filter(|owner| owner.starts_with(char::is_uppercase));
    Some(owner.map_or(function, |owner| &type_name[path.len() - owner.len()..]))
}
