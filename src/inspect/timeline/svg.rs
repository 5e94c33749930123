//! Draws a timeline. It uses attributes and no style sheet, so it can be inlined in any page.

use std::collections::HashMap;
use std::fmt::{self, Display, Formatter};
use std::ops::Range;
use std::time::Duration;

use super::{Bar, Timeline, callouts};
use crate::inspect::text::xml;
use crate::state::Nanos;

const WIDTH: f64 = 960.0;
const MARGIN: f64 = 24.0;
const AXIS_HEIGHT: f64 = 30.0;
const ROW_HEIGHT: f64 = 24.0;
const BAR_HEIGHT: f64 = 21.0;
const CALLOUT_HEIGHT: f64 = 13.0;
const LANE_PADDING: f64 = 6.0;
const LANE_GAP: f64 = 6.0;
/// Of the 11 px monospace font, for telling whether a name fits.
const LETTER_WIDTH: f64 = 6.7;
const TEXT_INSET: f64 = 3.0;
/// Even a state that took no time is drawn.
const MIN_BAR_WIDTH: f64 = 1.5;

impl Display for Timeline<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let callouts: Vec<_> = (0..self.rows_in_lane.len()).map(|it| self.callouts(it)).collect();
        let lanes = self.lane_extents(&callouts);
        let bottom = lanes.last().map_or(AXIS_HEIGHT, |lane| lane.end);
        let legend = Legend::new(&self.bars, bottom + 2.0 * LANE_GAP);
        let height = legend.bottom + LANE_GAP;
        writeln!(
            f,
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" role="img" font-family="ui-monospace, Menlo, Consolas, monospace" font-size="11" fill="#1f2430">
<title>States over time</title>
<defs><pattern id="behaviors-frozen" width="6" height="6" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><rect width="6" height="6" fill="#fff" opacity="0.55"/><rect width="1.5" height="6" opacity="0.3"/></pattern></defs>
<rect width="{WIDTH}" height="{height}" fill="#fff"/>"##
        )?;
        for lane in &lanes {
            let (y, width, height) = (lane.start, WIDTH - MARGIN, lane.end - lane.start);
            let x = MARGIN / 2.0;
            writeln!(
                f,
                r##"<rect class="lane" x="{x}" y="{y}" width="{width}" height="{height}" rx="5" fill="#f1f3f7"/>"##
            )?;
        }
        self.write_axis(f, bottom)?;
        for (lane, callouts) in lanes.iter().zip(&callouts) {
            callouts.iter().try_for_each(|it| it.write(f, lane.start + LANE_PADDING))?;
        }
        for bar in &self.bars {
            let y = lanes[bar.lane].start + LANE_PADDING + bar.row as f64 * ROW_HEIGHT;
            self.write_bar(f, bar, y, &color(legend.rank[bar.name]))?;
        }
        writeln!(f, "{legend}</svg>")
    }
}

impl<'a> Timeline<'a> {
    fn lane_extents(&self, callouts: &[Vec<Callout<'_>>]) -> Vec<Range<f64>> {
        let mut top = AXIS_HEIGHT;
        let extent = |(&rows, callouts): (&usize, &Vec<Callout<'_>>)| {
            let bars = (rows as f64 - 1.0) * ROW_HEIGHT + BAR_HEIGHT;
            let content = callouts.iter().map(|it| it.stem.end).fold(bars, f64::max);
            let bottom = top + 2.0 * LANE_PADDING + content;
            std::mem::replace(&mut top, bottom + LANE_GAP)..bottom
        };
        self.rows_in_lane.iter().zip(callouts).map(extent).collect()
    }

    fn holds_its_name(&self, bar: &Bar<'_>) -> bool {
        self.x(bar.span.start) + TEXT_INSET + text_width(bar.name) <= self.x(bar.span.end)
    }

    fn callouts(&self, lane: usize) -> Vec<Callout<'a>> {
        let short: Vec<_> =
            self.bars.iter().filter(|bar| bar.lane == lane && !self.holds_its_name(bar)).collect();
        let label = |bar: &&Bar<'_>| {
            let x = self.x(bar.span.start) + MIN_BAR_WIDTH / 2.0;
            x..x + text_width(bar.name) + 2.0 * TEXT_INSET
        };
        let labels: Vec<_> = short.iter().map(label).collect();
        let rows = callouts::rows(&labels, WIDTH);
        let below_bars = self.rows_in_lane[lane] as f64 * ROW_HEIGHT;
        let place = |((bar, label), row): ((&Bar<'a>, Range<f64>), Option<usize>)| {
            let stem = bar.row as f64 * ROW_HEIGHT + BAR_HEIGHT
                ..below_bars + (row? + 1) as f64 * CALLOUT_HEIGHT;
            Some(Callout { name: bar.name, x: label.start, stem })
        };
        short.into_iter().zip(labels).zip(rows).filter_map(place).collect()
    }

    fn length(&self) -> Nanos {
        (self.span.end - self.span.start).max(1)
    }

    fn x(&self, time: Nanos) -> f64 {
        MARGIN + (time - self.span.start) as f64 / self.length() as f64 * (WIDTH - 2.0 * MARGIN)
    }

    fn write_axis(&self, f: &mut Formatter<'_>, bottom: f64) -> fmt::Result {
        let round_steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
        let step =
            round_steps.into_iter().find(|step| self.length() / step <= 12).unwrap_or(Nanos::MAX);
        for time in (self.span.start.div_ceil(step)..=self.span.end / step).map(|mark| mark * step)
        {
            let (x, top) = (self.x(time), AXIS_HEIGHT - 6.0);
            let label = if time == 0 {
                "0".to_owned()
            } else {
                format!("{:?}", Duration::from_nanos(time))
            };
            writeln!(
                f,
                r##"<path d="M{x:.1} {top}V{bottom}" stroke="#cfd4de"/><text x="{x:.1}" y="{}" text-anchor="middle" fill="#596073">{label}</text>"##,
                top - 5.0
            )?;
        }
        Ok(())
    }

    fn write_bar(&self, f: &mut Formatter<'_>, bar: &Bar<'_>, y: f64, color: &str) -> fmt::Result {
        let rectangle = |f: &mut Formatter<'_>, span: &Range<Nanos>, fill: &str| {
            let (x, width) = (
                self.x(span.start),
                (self.x(span.end) - self.x(span.start) - 0.5).max(MIN_BAR_WIDTH),
            );
            write!(
                f,
                r#"<rect x="{x:.1}" y="{y}" width="{width:.1}" height="{BAR_HEIGHT}" rx="2" fill="{fill}"/>"#
            )
        };
        let [from, to] =
            [bar.span.start, bar.span.end].map(|time| Duration::from_nanos(time).as_secs_f64());
        write!(f, "<g><title>{}: {from:.3} s to {to:.3} s</title>", xml(bar.name))?;
        rectangle(f, &bar.span, color)?;
        bar.frozen.iter().try_for_each(|span| rectangle(f, span, "url(#behaviors-frozen)"))?;
        if self.holds_its_name(bar) {
            let x = self.x(bar.span.start) + TEXT_INSET;
            write!(f, r#"<text x="{x:.1}" y="{}">{}</text>"#, y + 14.5, xml(bar.name))?;
        }
        writeln!(f, "</g>")
    }
}

/// The name of a short bar, on a stem that hangs from it.
struct Callout<'a> {
    name: &'a str,
    x: f64,
    /// Measured down from the lane's first row.
    stem: Range<f64>,
}

impl Callout<'_> {
    fn write(&self, f: &mut Formatter<'_>, first_row: f64) -> fmt::Result {
        let (x, top, bottom) = (self.x, first_row + self.stem.start, first_row + self.stem.end);
        write!(f, r##"<path d="M{x:.1} {top}V{bottom}" stroke="#8a91a3"/>"##)?;
        let (x, y) = (x + TEXT_INSET, bottom - 2.0);
        writeln!(f, r#"<text x="{x:.1}" y="{y}">{}</text>"#, xml(self.name))
    }
}

/// Names each color, for the bars that are too crowded even for a callout.
struct Legend<'a> {
    rank: HashMap<&'a str, usize>,
    items: Vec<(&'a str, f64, f64)>,
    bottom: f64,
}

impl<'a> Legend<'a> {
    const LINE_HEIGHT: f64 = 18.0;

    fn new(bars: &[Bar<'a>], top: f64) -> Self {
        let (mut rank, mut items) = (HashMap::new(), Vec::new());
        let (mut x, mut y) = (MARGIN, top);
        for bar in bars {
            rank.entry(bar.name).or_insert_with(|| {
                let width = text_width(bar.name) + 30.0;
                if x > MARGIN && x + width > WIDTH - MARGIN {
                    (x, y) = (MARGIN, y + Self::LINE_HEIGHT);
                }
                items.push((bar.name, x, y));
                x += width;
                items.len() - 1
            });
        }
        Self { rank, items, bottom: y + Self::LINE_HEIGHT }
    }
}

impl Display for Legend<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (rank, (name, x, y)) in self.items.iter().enumerate() {
            write!(
                f,
                r#"<rect x="{x:.1}" y="{y}" width="12" height="12" rx="2" fill="{}"/>"#,
                color(rank)
            )?;
            writeln!(f, r#"<text x="{:.1}" y="{}">{}</text>"#, x + 16.0, y + 10.0, xml(name))?;
        }
        Ok(())
    }
}

/// A dozen that are easy to tell apart. Further ones step round the hues by the golden angle.
fn color(rank: usize) -> String {
    const PALETTE: [&str; 12] = [
        "#a9cdf5", "#d8d2c4", "#9fe3a5", "#c7b0f2", "#fbd9a0", "#8fe0dc", "#f4aee0", "#dbe87c",
        "#93a4f2", "#ffb066", "#ff9494", "#aab1bf",
    ];
    match PALETTE.get(rank) {
        Some(&color) => color.to_owned(),
        None => format!("hsl({}, 68%, {}%)", rank * 137 % 360, [87, 70, 80][rank / 6 % 3]),
    }
}

/// Errs on the wide side for scripts whose letters take two cells.
fn text_width(name: &str) -> f64 {
    name.chars().map(|c| if c < '\u{1100}' { LETTER_WIDTH } else { 2.0 * LETTER_WIDTH }).sum()
}
