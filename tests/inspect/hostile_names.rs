//! Names stay text in every output.

use behaviors::inspect::Trace;
use behaviors::prelude::*;

use crate::inspected;
use crate::support::{Host, ms};

const PRINTABLE: [&str; 14] = [
    "</text><script>alert(1)</script>",
    "<img src=x onerror=alert(1)>",
    "a & b &amp; &#60; ]]> <!--",
    "\" as x; x --> y: \"",
    "%%{init: {'theme': 'dark'}}%%",
    "%% comment",
    "direction LR",
    "**bold** _it_ `code` $$x$$",
    "#quot; #60;",
    "<<fork>> [[choice]] [*]",
    "} note left of s0 : {",
    "fa:fa-car click s0 href 'javascript:alert(1)'",
    "  é 走る 🙂 ",
    "",
];

const UNPRINTABLE: [&str; 4] =
    ["two\nlines\r\n", "nul\0 esc\x1b[2J", "a\u{2028}b\u{85}", "\u{FFFE}\u{FFFF}"];

fn in_state(name: &'static str) -> (Host<Never>, Trace) {
    let mut host = inspected(move |_| never().named(name));
    host.tick_for(ms(1_000));
    let trace = host.behavior.trace().unwrap();
    (host, trace)
}

/// The document's elements, with the names of their attributes, and its texts.
fn read_svg(trace: &Trace) -> (Vec<String>, Vec<String>) {
    let svg = trace.timeline_svg();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let elements = document.descendants().filter(roxmltree::Node::is_element);
    let shape = |it: roxmltree::Node<'_, '_>| {
        it.attributes().fold(it.tag_name().name().to_owned(), |all, it| all + " " + it.name())
    };
    elements.map(|it| (shape(it), it.text().unwrap_or("").to_owned())).unzip()
}

#[test]
fn in_the_timeline() {
    let (harmless_elements, _) = read_svg(&in_state("idle").1);
    for name in PRINTABLE.into_iter().chain(UNPRINTABLE) {
        let (elements, texts) = read_svg(&in_state(name).1);
        assert_eq!(elements, harmless_elements, "{name:?}");
        if PRINTABLE.contains(&name) {
            assert!(
                texts.contains(&name.to_owned())
                    && texts.contains(&format!("{name}: 0.000 s to 1.000 s")),
                "{name:?}"
            );
        }
    }
}

/// Undoes Mermaid's `#60;` escapes, and accepts nothing else but letters, digits and spaces.
fn read_label(label: &str) -> String {
    let mut parts = label.split('#');
    let plain = |text: &str| {
        assert!(
            text.chars().all(|c| c.is_alphanumeric() || c == ' ') && !text.contains("direction "),
            "{label}"
        );
        text.to_owned()
    };
    let start = plain(parts.next().unwrap());
    parts.map(|part| part.split_once(';').unwrap()).fold(start, |text, (code, rest)| {
        format!("{text}{}{}", char::from_u32(code.parse().unwrap()).unwrap(), plain(rest))
    })
}

#[test]
fn in_the_diagram() {
    for name in PRINTABLE.into_iter().chain(UNPRINTABLE) {
        let diagram = in_state(name).1.transitions().mermaid();
        let label = diagram
            .strip_prefix("stateDiagram-v2\n    state \"")
            .and_then(|it| it.strip_suffix("\" as s0\n    [*] --> s0\n"));
        let shown = read_label(label.expect(&diagram));
        match name {
            "" => assert_eq!(shown, "\u{A0}", "Mermaid refuses an empty label"),
            _ if PRINTABLE.contains(&name) => assert_eq!(shown, name),
            _ => assert!(!shown.contains(char::is_control), "{shown:?}"),
        }
    }
}

#[test]
fn in_a_terminal() {
    for name in UNPRINTABLE {
        let (host, trace) = in_state(name);
        let tree = host.behavior.tree().unwrap();
        for (text, lines) in
            [(tree.to_string(), 2), (trace.to_string(), 1), (trace.transitions().to_string(), 2)]
        {
            let breaks: String =
                text.matches(|c: char| c.is_control() || c == '\u{2028}').collect();
            assert_eq!(breaks, "\n".repeat(lines), "{text:?}");
        }
        assert_eq!((tree.states()[0], trace.entries().next().unwrap().name), (name, name));
    }
}
