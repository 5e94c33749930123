//! Draws a timeline. It uses attributes and no style sheet, so it can be inlined in any page.

use std::collections::HashMap;
use std::fmt::{self, Display, Formatter};
use std::ops::Range;
use std::time::Duration;

use super::{Bar, Timeline};
use crate::inspect::text::xml;
use crate::step::Nanos;

const WIDTH: f64 = 960.0;
const MARGIN: f64 = 24.0;
const AXIS_HEIGHT: f64 = 30.0;
const ROW_HEIGHT: f64 = 24.0;
const BAR_HEIGHT: f64 = 21.0;
const LANE_PADDING: f64 = 6.0;
const LANE_GAP: f64 = 6.0;
/// Of the 11 px monospace font, for telling whether a name fits.
const LETTER_WIDTH: f64 = 6.7;
/// Even a state that took no time is drawn.
const MIN_BAR_WIDTH: f64 = 1.5;

impl Display for Timeline<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let lanes = self.lane_extents();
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
        for bar in &self.bars {
            let y = lanes[bar.lane].start + LANE_PADDING + bar.row as f64 * ROW_HEIGHT;
            self.write_bar(f, bar, y, &color(legend.rank[bar.name]))?;
        }
        writeln!(f, "{legend}</svg>")
    }
}

impl Timeline<'_> {
    fn lane_extents(&self) -> Vec<Range<f64>> {
        let mut top = AXIS_HEIGHT;
        let extent = |&rows: &usize| {
            let bottom = top + 2.0 * LANE_PADDING + (rows as f64 - 1.0) * ROW_HEIGHT + BAR_HEIGHT;
            std::mem::replace(&mut top, bottom + LANE_GAP)..bottom
        };
        self.rows_in_lane.iter().map(extent).collect()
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
        let x = self.x(bar.span.start) + 3.0;
        if x + text_width(bar.name) <= self.x(bar.span.end) {
            write!(f, r#"<text x="{x:.1}" y="{}">{}</text>"#, y + 14.5, xml(bar.name))?;
        }
        writeln!(f, "</g>")
    }
}

/// Gives the names of the bars that are too short to hold theirs.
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

/// Steps round the hues by the golden angle, which keeps neighbours apart however many there are.
fn color(rank: usize) -> String {
    let lightness = [80, 70, 87][rank / 5 % 3];
    format!("hsl({}, 68%, {lightness}%)", (210 + rank * 137) % 360)
}

/// Errs on the wide side for scripts whose letters take two cells.
fn text_width(name: &str) -> f64 {
    name.chars().map(|c| if c < '\u{1100}' { LETTER_WIDTH } else { 2.0 * LETTER_WIDTH }).sum()
}
