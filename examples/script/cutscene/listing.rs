//! The lines of the script that an error may still point at.

use std::collections::VecDeque;

use behaviors::parse::Position;
use unicode_width::UnicodeWidthStr;

/// A long line is shown this far to either side of the caret.
const CONTEXT: usize = 60;

#[derive(Default)]
pub struct Listing {
    lines: VecDeque<String>,
    forgotten: u64,
}

impl Listing {
    pub fn push(&mut self, line: &[u8]) {
        let line = String::from_utf8_lossy(line);
        let is_first = self.forgotten == 0 && self.lines.is_empty();
        let line = line.strip_prefix('\u{feff}').filter(|_| is_first).unwrap_or(&line);
        self.lines.push_back(line.trim_end_matches('\n').to_owned());
    }

    pub fn forget_before(&mut self, line: u64) {
        while self.forgotten + 1 < line && self.lines.pop_front().is_some() {
            self.forgotten += 1;
        }
    }

    /// The line of `position`, and a caret beneath it.
    pub fn excerpt(&self, Position { line: number, column, .. }: Position) -> String {
        let line =
            self.lines.get((number - 1 - self.forgotten) as usize).map_or("", String::as_str);
        let skipped = (column as usize - 1).saturating_sub(CONTEXT);
        let mut shown = line.chars().skip(skipped).map(|c| if c.is_control() { ' ' } else { c });
        let before: String = shown.by_ref().take(column as usize - 1 - skipped).collect();
        let after: String = shown.take(CONTEXT).collect();
        let (margin, indent) = (number.to_string().len(), before.width());
        format!("{number} | {before}{after}\n{:margin$} | {:indent$}^", "", "")
    }
}
