//! Where a tour stands, and the text that it is stored as.
//!
//! Browsers keep that text for ever, so every version that was ever written must stay readable.
//! Version 1 is lines of tab-separated fields, in which `\\`, `\t` and `\n` are escapes:
//!
//! | Line | Meaning |
//! |---|---|
//! | `behaviors-tour 1` | Always first. |
//! | `once ID` | This effect has happened. |
//! | `open ID` | This step was shown and has no outcome. |
//! | `again ID`, `again ID VALUE` | The user went Back to this step, which had ended with this value, if any. |
//! | `next ID`, `missing ID`, `done ID VALUE` | This step's outcome. |
//! | `deciding ID`, `decided ID VALUE` | The two ends of a decision, around its steps. |
//! | `unfinished`, `finished` or `quit` | Always last, which shows up a text that was cut short. |

use super::outcome::{Notice, Outcome};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Position {
    pub(super) effects: Vec<String>,
    pub(super) entries: Vec<Entry>,
    pub(super) status: Status,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Status {
    #[default]
    Unfinished,
    Finished,
    Quit,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) id: String,
    pub(super) mark: Mark,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Open,
    Again(Option<String>),
    Next,
    Missing,
    Done(String),
    Deciding,
    Decided(String),
}

const FORMAT: &str = "behaviors-tour";
const VERSION: &str = "1";

impl Mark {
    pub(super) fn outcome(&self) -> Outcome<&str> {
        match self {
            Self::Done(text) => Outcome::Done(text),
            Self::Next => Outcome::Next,
            _ => Outcome::Missing,
        }
    }
}

impl Status {
    fn word(self) -> &'static str {
        match self {
            Self::Unfinished => "unfinished",
            Self::Finished => "finished",
            Self::Quit => "quit",
        }
    }
}

impl Position {
    pub(super) fn to_text(&self) -> String {
        let mut text = String::new();
        write_line(&mut text, &[FORMAT, VERSION]);
        for id in &self.effects {
            write_line(&mut text, &["once", id]);
        }
        for Entry { id, mark } in &self.entries {
            let fields: &[&str] = match mark {
                Mark::Open => &["open", id],
                Mark::Again(None) => &["again", id],
                Mark::Again(Some(value)) => &["again", id, value],
                Mark::Next => &["next", id],
                Mark::Missing => &["missing", id],
                Mark::Done(value) => &["done", id, value],
                Mark::Deciding => &["deciding", id],
                Mark::Decided(value) => &["decided", id, value],
            };
            write_line(&mut text, fields);
        }
        write_line(&mut text, &[self.status.word()]);
        text
    }

    pub(super) fn from_text(text: &str) -> Result<Self, Notice> {
        let mut lines = text.split_inclusive('\n').map(read_line);
        match &lines.next().unwrap_or_default()[..] {
            [format, version] if format == FORMAT && version == VERSION => {}
            [format, _, ..] if format == FORMAT => return Err(Notice::UnknownVersion),
            _ => return Err(Notice::Corrupt),
        }
        let mut position = Self::default();
        loop {
            let fields = lines.next().unwrap_or_default();
            let (id, mark) = match &fields[..] {
                [word] if lines.next().is_none() => {
                    let all = [Status::Unfinished, Status::Finished, Status::Quit];
                    let status = all.iter().find(|status| status.word() == word);
                    position.status = *status.ok_or(Notice::Corrupt)?;
                    return Ok(position);
                }
                [word, id] if word == "once" => {
                    position.effects.push(id.clone());
                    continue;
                }
                [word, id] if word == "open" => (id, Mark::Open),
                [word, id] if word == "again" => (id, Mark::Again(None)),
                [word, id, value] if word == "again" => (id, Mark::Again(Some(value.clone()))),
                [word, id] if word == "next" => (id, Mark::Next),
                [word, id] if word == "missing" => (id, Mark::Missing),
                [word, id] if word == "deciding" => (id, Mark::Deciding),
                [word, id, value] if word == "done" => (id, Mark::Done(value.clone())),
                [word, id, value] if word == "decided" => (id, Mark::Decided(value.clone())),
                _ => return Err(Notice::Corrupt),
            };
            position.entries.push(Entry { id: id.clone(), mark });
        }
    }
}

fn write_line(text: &mut String, fields: &[&str]) {
    let escape =
        |field: &&str| field.replace('\\', r"\\").replace('\t', r"\t").replace('\n', r"\n");
    *text += &fields.iter().map(escape).collect::<Vec<_>>().join("\t");
    text.push('\n');
}

/// A line that is malformed or cut short has no fields.
fn read_line(line: &str) -> Vec<String> {
    let Some(line) = line.strip_suffix('\n') else { return Vec::new() };
    let mut fields = Vec::new();
    for field in line.split('\t') {
        let Some(field) = unescape(field) else { return Vec::new() };
        fields.push(field);
    }
    fields
}

fn unescape(field: &str) -> Option<String> {
    let (mut plain, mut rest) = (String::new(), field.chars());
    while let Some(character) = rest.next() {
        plain.push(match character {
            '\\' => match rest.next()? {
                '\\' => '\\',
                't' => '\t',
                'n' => '\n',
                _ => return None,
            },
            _ => character,
        });
    }
    Some(plain)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Users' browsers hold texts like these. Never edit them; add files for a new version.
    const GOLDEN: &str = include_str!("../../tests/golden/position-v1.txt");
    const GOLDEN_ENDINGS: [(Status, &str); 2] = [
        (Status::Finished, include_str!("../../tests/golden/position-v1-finished.txt")),
        (Status::Quit, include_str!("../../tests/golden/position-v1-quit.txt")),
    ];

    fn golden() -> Position {
        let entry = |id: &str, mark| Entry { id: id.into(), mark };
        let entries = vec![
            entry("hello", Mark::Next),
            entry("absent", Mark::Missing),
            entry("way", Mark::Done("left".into())),
            entry("race", Mark::Deciding),
            entry("raced", Mark::Open),
            entry("reread", Mark::Again(None)),
            entry("redone", Mark::Again(Some("7".into()))),
            entry("race", Mark::Decided("a\tb\nc\\d é🙂".into())),
            entry("click", Mark::Done(String::new())),
            entry("last", Mark::Open),
        ];
        Position { effects: vec!["seed".into()], entries, status: Status::Unfinished }
    }

    #[test]
    fn version_1_opens() {
        assert_eq!(Position::from_text(GOLDEN), Ok(golden()));
        for (status, text) in GOLDEN_ENDINGS {
            assert_eq!(Position::from_text(text), Ok(Position { status, ..Position::default() }));
        }
    }

    #[test]
    fn version_1_is_what_is_written() {
        assert_eq!(golden().to_text(), GOLDEN);
        for (status, text) in GOLDEN_ENDINGS {
            assert_eq!(Position { status, ..Position::default() }.to_text(), text);
        }
    }

    #[test]
    fn a_text_cut_anywhere_is_corrupt() {
        for (cut, _) in GOLDEN.char_indices() {
            assert_eq!(Position::from_text(&GOLDEN[..cut]), Err(Notice::Corrupt), "cut at {cut}");
        }
    }

    #[test]
    fn malformed_lines_are_corrupt() {
        for line in ["", "next", "next\ta\tb", "done\ta", "done\ta\tb\tc", "next\t\\x", "quit"] {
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
            let position = Position { effects: vec![text()], entries, status: Status::Unfinished };
            assert_eq!(Position::from_text(&position.to_text()), Ok(position));
        }
    }
}
