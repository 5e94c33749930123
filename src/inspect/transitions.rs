//! The table of transitions that a trace has seen.

use std::collections::{HashMap, HashSet};
use std::fmt::{self, Write};

use super::lanes::Lanes;
use super::probe::{Change, Entry, Log, State};
use super::text;

/// Which state followed which within each parallel branch of a [`Trace`](super::Trace).
///
/// It lists innermost states, as a flat enum would have them. An outer state appears only where
/// time passed in it with no inner one. A handler counts as following the state that it interrupted.
/// `Display` prints a table.
///
/// # Examples
///
/// ```
/// # use behaviors::prelude::*;
/// let mut hero = Behavior::<str, (), _>::new(|cx| {
///     never().named("run").interrupted_by(move || cx.event("hit"), move |()| cx.event("ok").named("hurt"))
/// });
/// hero.inspect(256);
/// hero.feed("hit", &mut ());
/// hero.feed("ok", &mut ());
/// assert_eq!(hero.trace().unwrap().transitions().to_string(), "\
/// from     to    times
/// (start)  run       1
/// run      hurt      1
/// hurt     run       1
/// ");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Transitions {
    /// By branch, then by the state they leave, each in the order first seen.
    pub rows: Vec<Transition>,
}

/// One row of [`Transitions`].
///
/// # Examples
///
/// ```
/// # use behaviors::prelude::*;
/// let mut keys = Behavior::<char, (), _>::new(|cx| forever(move || cx.event('k').named("key")));
/// keys.inspect(256);
/// keys.feed(&'k', &mut ());
/// keys.feed(&'k', &mut ());
/// let again = &keys.trace().unwrap().transitions().rows[1];
/// assert_eq!((again.from.as_deref(), &*again.to, again.times), (Some("key"), "key", 2));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Transition {
    /// The earlier state, or `None` for the first one seen in its branch.
    pub from: Option<String>,
    /// The later state.
    pub to: String,
    /// How often this was seen.
    pub times: u64,
}

/// Follows one lane through a trace.
#[derive(Clone, Default)]
struct Walk<'a> {
    /// The states that are live and not frozen, innermost last.
    active: Vec<&'a State>,
    current: Option<&'a State>,
    seen: Vec<(Option<&'a str>, &'a str)>,
}

impl<'a> Walk<'a> {
    /// Returns whether the entry made its state active.
    fn apply(&mut self, entry: &'a Entry) -> bool {
        let is_active = matches!(entry.change, Change::Entered | Change::Resumed);
        self.active.retain(|state| state.key != entry.state.key);
        self.active.extend(is_active.then_some(&*entry.state));
        is_active
    }

    fn visit_innermost(&mut self) {
        if let Some(&state) = self.active.last()
            && self.current.is_none_or(|current| current.key != state.key)
        {
            let from = self.current.replace(state);
            self.seen.push((from.map(|from| &*from.name), &state.name));
        }
    }
}

impl Transitions {
    pub(super) fn new(log: &Log) -> Self {
        let lanes = Lanes::new(log);
        let outer: HashSet<_> =
            log.all_entries().filter_map(|it| lanes.parent_in_lane(&it.state)).collect();
        let mut walks = vec![Walk::default(); lanes.count];
        for entry in log.opening.values() {
            let walk = &mut walks[lanes.of(&entry.state)];
            walk.apply(entry);
            // An outer state may only be between two inner ones, of which the first is lost.
            let innermost = walk.active.last().copied().unwrap_or(&entry.state);
            walk.current = Some(innermost).filter(|state| !outer.contains(&state.key));
        }
        let mut now = log.since;
        for entry in &log.entries {
            if std::mem::replace(&mut now, entry.at) < entry.at {
                walks.iter_mut().for_each(Walk::visit_innermost);
            }
            let walk = &mut walks[lanes.of(&entry.state)];
            if walk.apply(entry) && !outer.contains(&entry.state.key) {
                walk.visit_innermost();
            }
        }
        walks.iter_mut().for_each(Walk::visit_innermost);
        Self { rows: walks.iter().flat_map(|walk| tally(&walk.seen)).collect() }
    }

    /// Writes the table as the source of a Mermaid state diagram.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::prelude::*;
    /// let mut idle = Behavior::<(), (), _>::new(|_| never().named("idle"));
    /// idle.inspect(256);
    /// idle.start(&mut ());
    /// let diagram = idle.trace().unwrap().transitions().mermaid();
    /// assert_eq!(diagram, "stateDiagram-v2\n    state \"idle\" as s0\n    [*] --> s0\n");
    /// ```
    pub fn mermaid(&self) -> String {
        let (mut states, mut arrows) = (String::from("stateDiagram-v2\n"), String::new());
        let mut ids = HashMap::new();
        let mut id_of = |name| {
            let next = ids.len();
            let id = *ids.entry(name).or_insert(next);
            if id == next {
                let _ = writeln!(states, "    state \"{}\" as s{id}", text::mermaid(name));
            }
            format!("s{id}")
        };
        for row in &self.rows {
            let from = row.from.as_deref().map_or_else(|| "[*]".to_owned(), &mut id_of);
            let _ = writeln!(arrows, "    {from} --> {}", id_of(&row.to));
        }
        states + &arrows
    }
}

fn tally(seen: &[(Option<&str>, &str)]) -> Vec<Transition> {
    let mut first_left = HashMap::new();
    let mut rows = HashMap::new();
    for (position, &(from, to)) in seen.iter().enumerate() {
        let order = (*first_left.entry(from).or_insert(position), position);
        rows.entry((from, to)).or_insert((order, 0)).1 += 1;
    }
    let mut rows: Vec<_> = rows.into_iter().collect();
    rows.sort_by_key(|&(_, (order, _))| order);
    let row = |((from, to), (_, times)): ((Option<&str>, &str), _)| Transition {
        from: from.map(str::to_owned),
        to: to.to_owned(),
        times,
    };
    rows.into_iter().map(row).collect()
}

impl fmt::Display for Transitions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells = |row: &Transition| {
            let from = row.from.as_deref().unwrap_or("(start)");
            [text::one_line(from), text::one_line(&row.to), row.times.to_string()]
        };
        let header = ["from", "to", "times"].map(str::to_owned);
        let table: Vec<_> = std::iter::once(header).chain(self.rows.iter().map(cells)).collect();
        let widths = [0, 1].map(|column| table.iter().map(|row| row[column].chars().count()).max());
        let padded = |text: &str, column: usize| {
            text.to_owned() + &" ".repeat(widths[column].unwrap_or(0) - text.chars().count())
        };
        for [from, to, times] in &table {
            writeln!(f, "{}  {}  {times:>5}", padded(from, 0), padded(to, 1))?;
        }
        Ok(())
    }
}
