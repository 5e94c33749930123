//! Keeps users' names as text in each output.

use std::fmt::Write;

/// For one line of a terminal or a table.
pub(super) fn one_line(name: &str) -> String {
    let mut line = String::new();
    for c in name.chars() {
        if c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{FFFE}' | '\u{FFFF}') {
            line.extend(c.escape_default());
        } else {
            line.push(c);
        }
    }
    line
}

/// For the content of an XML element. `one_line` has already removed all that XML forbids.
pub(super) fn xml(name: &str) -> String {
    one_line(name).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// For a quoted Mermaid label, in which punctuation would be syntax, Markdown or HTML.
pub(super) fn mermaid(name: &str) -> String {
    let mut label = String::new();
    for c in one_line(name).chars() {
        // Mermaid takes any line that holds `direction LR` for a directive, quoted or not.
        let follows_word = label.ends_with(char::is_alphanumeric);
        let is_safe_space =
            c == ' ' && follows_word && !label.to_lowercase().ends_with("direction");
        if c.is_alphanumeric() || is_safe_space {
            label.push(c);
        } else {
            let _ = write!(label, "#{};", u32::from(c));
        }
    }
    if label.is_empty() { "#160;".to_owned() } else { label }
}
