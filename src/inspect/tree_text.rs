//! The live tree as text.

use std::fmt::{self, Display, Formatter};
use std::time::Duration;

use super::text::one_line;
use super::{ForkKind, Node, NodeKind, Tree, WaitKind};

impl Display for Tree {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.roots.iter().try_for_each(|root| write_node(f, root, "", false))
    }
}

fn write_node(
    f: &mut Formatter<'_>,
    node: &Node,
    indent: &str,
    parent_is_frozen: bool,
) -> fmt::Result {
    let mark = if node.frozen && !parent_is_frozen { "[frozen] " } else { "" };
    f.write_str(mark)?;
    node.kind.fmt(f)?;
    writeln!(f)?;
    for (index, child) in node.children.iter().enumerate() {
        let (twig, stem) = if index + 1 == node.children.len() {
            ("└─ ", "   ")
        } else {
            ("├─ ", "│  ")
        };
        write!(f, "{indent}{twig}")?;
        write_node(f, child, &format!("{indent}{stem}"), node.frozen)?;
    }
    Ok(())
}

/// One line of a tree. The alternate form, `{:#}`, leaves out the source location.
impl Display for NodeKind {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let location = match self {
            Self::Named { name } => return f.write_str(&one_line(name)),
            Self::Scaled { scale } => return write!(f, "time_scale {scale}"),
            Self::Unseen => return f.write_str("(unseen)"),
            Self::Fork { kind, location } => {
                f.write_str(fork_word(*kind))?;
                location
            }
            Self::Wait { kind, location, callback, time_left } => {
                f.write_str(wait_word(*kind))?;
                if let Some(callback) = callback {
                    write!(f, " {callback}")?;
                }
                if let Some(left) = time_left {
                    write!(f, ", {:?} left", readable(*left))?;
                }
                location
            }
        };
        if f.alternate() { Ok(()) } else { write!(f, "  {}:{}", location.file(), location.line()) }
    }
}

/// Rounds to a millisecond, unless less than one is left.
fn readable(left: Duration) -> Duration {
    if left < Duration::from_millis(1) {
        return left;
    }
    Duration::from_millis((left.as_micros() as u64 + 500) / 1000)
}

fn fork_word(kind: ForkKind) -> &'static str {
    match kind {
        ForkKind::First => "first",
        ForkKind::All => "all",
        ForkKind::Unless => "unless",
        ForkKind::Meanwhile => "meanwhile",
        ForkKind::Timeout => "timeout",
        ForkKind::InterruptedBy => "interrupted_by",
        ForkKind::FastForwardOn => "fast_forward_on",
        ForkKind::Switch => "switch",
        ForkKind::Priority => "priority",
        ForkKind::Children => "children",
    }
}

fn wait_word(kind: WaitKind) -> &'static str {
    match kind {
        WaitKind::Event => "event",
        WaitKind::EachEvent => "each event",
        WaitKind::Condition => "until",
        WaitKind::Sleep => "sleep",
        WaitKind::Frame => "frame",
        WaitKind::EachFrame => "each frame",
        WaitKind::Tween => "tween",
        WaitKind::Never => "never",
        WaitKind::Inbox => "inbox",
        WaitKind::Answer => "answer",
        WaitKind::Token => "token",
    }
}
