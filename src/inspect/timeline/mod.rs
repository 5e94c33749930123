//! Lays a trace out as bars in rows in lanes.

mod callouts;
mod svg;

use std::collections::HashMap;
use std::ops::Range;

use super::lanes::Lanes;
use super::probe::{Change, Log};
use crate::state::Nanos;

/// One stay in a state.
struct Bar<'a> {
    name: &'a str,
    lane: usize,
    row: usize,
    span: Range<Nanos>,
    frozen: Vec<Range<Nanos>>,
}

/// Its `Display` is the SVG document.
pub(super) struct Timeline<'a> {
    span: Range<Nanos>,
    bars: Vec<Bar<'a>>,
    rows_in_lane: Vec<usize>,
}

impl<'a> Timeline<'a> {
    pub(super) fn new(log: &'a Log, until: Nanos) -> Self {
        let lanes = Lanes::new(log);
        let since = log.since;
        let mut bars = Vec::<Bar<'a>>::new();
        let mut bar_of = HashMap::new();
        let mut taken_rows = vec![Vec::<bool>::new(); lanes.count];
        for entry in log.all_entries() {
            let (at, lane) = (entry.at.max(since), lanes.of(&entry.state));
            let parent =
                lanes.parent_in_lane(&entry.state).and_then(|key| bar_of.get(&key).copied());
            let index = *bar_of.entry(entry.state.key).or_insert_with(|| {
                let row =
                    take_row(&mut taken_rows[lane], parent.map_or(0, |it: usize| bars[it].row + 1));
                bars.push(Bar {
                    name: &entry.state.name,
                    lane,
                    row,
                    span: at..until,
                    frozen: Vec::new(),
                });
                bars.len() - 1
            });
            let bar = &mut bars[index];
            if let Some(frozen) = bar.frozen.last_mut() {
                frozen.end = frozen.end.min(at);
            }
            match entry.change {
                Change::Froze => bar.frozen.push(at..until),
                Change::Left => (bar.span.end, taken_rows[lane][bar.row]) = (at, false),
                Change::Entered | Change::Resumed => {}
            }
        }
        Self { span: since..until, bars, rows_in_lane: taken_rows.iter().map(Vec::len).collect() }
    }
}

fn take_row(taken: &mut Vec<bool>, from: usize) -> usize {
    let row = (from..taken.len()).find(|&row| !taken[row]).unwrap_or(taken.len().max(from));
    taken.resize(taken.len().max(row + 1), false);
    taken[row] = true;
    row
}
