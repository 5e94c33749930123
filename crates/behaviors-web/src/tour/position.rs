//! Where a tour stands, and the text that it is stored as.
//!
//! Browsers keep that text for ever, so every version that was ever written must stay readable.
//! Version 1 is lines of tab-separated fields, in which `\\`, `\t` and `\n` are escapes:
//!
//! | Line | Meaning |
//! |---|---|
//! | `behaviors-tour 1` | Always first. |
//! | `once ID` | This effect has happened. |
//! | `open ID` | This step began and has no outcome. |
//! | `next ID`, `missing ID`, `done ID VALUE` | This step's outcome. |
//! | `deciding ID`, `decided ID VALUE` | The two ends of a decision, around its steps. |
//! | `unfinished` or `ended` | Always last, which shows up a text that was cut short. |

use super::Notice;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Position {
    pub(super) effects: Vec<String>,
    pub(super) entries: Vec<Entry>,
    pub(super) has_ended: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) id: String,
    pub(super) mark: Mark,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Open,
    Next,
    Missing,
    Done(String),
    Deciding,
    Decided(String),
}

const FORMAT: &str = "behaviors-tour";
const VERSION: &str = "1";

impl Position {
    pub(super) fn to_text(&self) -> String {
        let mut text = String::new();
        write_line(&mut text, &[FORMAT, VERSION]);
        for id in &self.effects {
            write_line(&mut text, &["once", id]);
        }
        for Entry { id, mark } in &self.entries {
            match mark {
                Mark::Open => write_line(&mut text, &["open", id]),
                Mark::Next => write_line(&mut text, &["next", id]),
                Mark::Missing => write_line(&mut text, &["missing", id]),
                Mark::Done(value) => write_line(&mut text, &["done", id, value]),
                Mark::Deciding => write_line(&mut text, &["deciding", id]),
                Mark::Decided(value) => write_line(&mut text, &["decided", id, value]),
            }
        }
        write_line(&mut text, &[if self.has_ended { "ended" } else { "unfinished" }]);
        text
    }

    pub(super) fn from_text(text: &str) -> Result<Self, Notice> {
        let mut rest = text.chars();
        match &read_line(&mut rest)?[..] {
            [format, version] if format == FORMAT && version == VERSION => {}
            [format, _, ..] if format == FORMAT => return Err(Notice::UnknownVersion),
            _ => return Err(Notice::Corrupt),
        }
        let mut position = Self::default();
        loop {
            let mut fields = read_line(&mut rest)?.into_iter();
            let word = fields.next().unwrap_or_default();
            let (id, mark) = match (&*word, fields.next(), fields.next(), fields.next()) {
                ("unfinished" | "ended", None, ..) if rest.as_str().is_empty() => {
                    return Ok(Self { has_ended: word == "ended", ..position });
                }
                ("once", Some(id), None, _) => {
                    position.effects.push(id);
                    continue;
                }
                ("open", Some(id), None, _) => (id, Mark::Open),
                ("next", Some(id), None, _) => (id, Mark::Next),
                ("missing", Some(id), None, _) => (id, Mark::Missing),
                ("done", Some(id), Some(value), None) => (id, Mark::Done(value)),
                ("deciding", Some(id), None, _) => (id, Mark::Deciding),
                ("decided", Some(id), Some(value), None) => (id, Mark::Decided(value)),
                _ => return Err(Notice::Corrupt),
            };
            position.entries.push(Entry { id, mark });
        }
    }
}

fn write_line(text: &mut String, fields: &[&str]) {
    for (index, field) in fields.iter().enumerate() {
        for character in field.chars() {
            match character {
                '\\' => text.push_str("\\\\"),
                '\t' => text.push_str("\\t"),
                '\n' => text.push_str("\\n"),
                _ => text.push(character),
            }
        }
        text.push(if index + 1 == fields.len() { '\n' } else { '\t' });
    }
}

fn read_line(rest: &mut std::str::Chars<'_>) -> Result<Vec<String>, Notice> {
    let (mut fields, mut field) = (Vec::new(), String::new());
    loop {
        match rest.next().ok_or(Notice::Corrupt)? {
            end @ ('\t' | '\n') => {
                fields.push(std::mem::take(&mut field));
                if end == '\n' {
                    return Ok(fields);
                }
            }
            '\\' => field.push(match rest.next() {
                Some('\\') => '\\',
                Some('t') => '\t',
                Some('n') => '\n',
                _ => return Err(Notice::Corrupt),
            }),
            character => field.push(character),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Users' browsers hold texts like these. Never edit them; add files for a new version.
    const GOLDEN: &str = include_str!("../../tests/golden/position-v1.txt");
    const GOLDEN_ENDED: &str = include_str!("../../tests/golden/position-v1-ended.txt");

    fn golden() -> Position {
        let entry = |id: &str, mark| Entry { id: id.into(), mark };
        let entries = vec![
            entry("hello", Mark::Next),
            entry("absent", Mark::Missing),
            entry("way", Mark::Done("left".into())),
            entry("race", Mark::Deciding),
            entry("raced", Mark::Open),
            entry("race", Mark::Decided("a\tb\nc\\d é🙂".into())),
            entry("click", Mark::Done(String::new())),
            entry("last", Mark::Open),
        ];
        Position { effects: vec!["seed".into()], entries, has_ended: false }
    }

    #[test]
    fn version_1_opens() {
        assert_eq!(Position::from_text(GOLDEN), Ok(golden()));
        let ended = Position { has_ended: true, ..Position::default() };
        assert_eq!(Position::from_text(GOLDEN_ENDED), Ok(ended));
    }

    #[test]
    fn version_1_is_what_is_written() {
        assert_eq!(golden().to_text(), GOLDEN);
    }

    #[test]
    fn a_text_cut_anywhere_is_corrupt() {
        for (cut, _) in GOLDEN.char_indices() {
            assert_eq!(Position::from_text(&GOLDEN[..cut]), Err(Notice::Corrupt), "cut at {cut}");
        }
    }

    #[test]
    fn malformed_lines_are_corrupt() {
        for line in ["", "next", "next\ta\tb", "done\ta", "done\ta\tb\tc", "next\t\\x", "ended"] {
            let text = format!("behaviors-tour\t1\n{line}\nunfinished\n");
            assert_eq!(Position::from_text(&text), Err(Notice::Corrupt), "{line:?}");
        }
    }

    #[test]
    fn another_version_is_told_from_corruption() {
        assert_eq!(Position::from_text("behaviors-tour\t2\n{}"), Err(Notice::UnknownVersion));
    }

    #[test]
    fn any_id_and_value_come_back() {
        let mut rng = fastrand::Rng::with_seed(5);
        let alphabet = ['\\', '\t', '\n', '\r', 't', 'n', ' ', '\0', 'é', '🙂'];
        let mut text = || (0..rng.usize(..6)).filter_map(|_| rng.choice(alphabet)).collect();
        for _ in 0..2000 {
            let entries = vec![Entry { id: text(), mark: Mark::Done(text()) }];
            let position = Position { effects: vec![text()], entries, has_ended: false };
            assert_eq!(Position::from_text(&position.to_text()), Ok(position));
        }
    }
}
