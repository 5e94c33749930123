//! The `script` example.

#[path = "../../examples/script/cutscene/mod.rs"]
pub mod cutscene;

use behaviors::parse::{ErrorKind, Limits, Parser};
use cutscene::{Theatre, grammar};

use crate::at_sizes;

const INTRO: &str = include_str!("../../examples/script/intro.script");

/// What is printed: the lines of the play without their indent, and the errors.
fn play(script: impl AsRef<[u8]>) -> (Vec<String>, String) {
    let (mut out, mut errors) = (Vec::new(), Vec::new());
    let was_faultless =
        Theatre::new("it", &mut out, &mut errors, drop).run(script.as_ref()).unwrap();
    assert_eq!(was_faultless, errors.is_empty());
    let lines = str::from_utf8(&out).unwrap().lines().map(|line| line.trim_start().to_owned());
    (lines.collect(), String::from_utf8(errors).unwrap())
}

#[test]
fn the_sample_plays() {
    let (lines, errors) = play(INTRO);
    assert_eq!(errors, "");
    assert_eq!(
        lines,
        [
            "0.00  Dusk, at the ferry.",
            "0.50  Zoë: Last boat! All aboard!",
            "1.50  (Zoë reaches 12, 0)",
            "2.00  (Mira reaches 10, 0)",
            "2.00  Zoë: That is 5 coins.",
            "2.00  Mira: I have only 3. One moment…",
            "2.40  Mira: 4!",
            "2.80  Mira: 5!",
            "3.30  (Mira reaches 14, 0)",
            "3.80  The bell rings. 🔔",
            "3.80  (cat stops at 1.96, 0.98)",
            "3.80  Zoë: Next stop: \"the other side\".",
        ]
    );
    assert_eq!(at_sizes(Limits::new(), grammar::script, INTRO, &[1, 7]).items.len(), 8);
}

const FAULTY: &str = r#"say "one"
wiat 2
if 1 > {
    say "not played"
}
together {
    move 猫 to 1 2
    say "two"
}
say gold
}
say "three"
"#;

#[test]
fn errors_show_their_line_and_the_play_goes_on() {
    let (lines, errors) = play(FAULTY);
    assert_eq!(lines, ["0.00  one", "0.00  two", "0.00  three"]);
    assert_eq!(
        errors,
        "\
it:2:1: expected a statement, found `wiat`
2 | wiat 2
  | ^
it:3:8: expected `not`, `-` or a value, found `{`
3 | if 1 > {
  |        ^
it:7:17: expected an operator or `,`, found `2`
7 |     move 猫 to 1 2
  |                  ^
it:10:5: `gold` has not been set
10 | say gold
   |     ^
it:11:1: expected a statement, found `}`
11 | }
   | ^
"
    );
}

#[test]
fn indented_blocks_nest_and_mix_with_braces() {
    let (lines, errors) = play(
        "\
repeat 2:   # twice
  if 0:
      say 0

# a comment at the margin
  else if 1:
   say 1; say 2
   if 0:
     say 0
  else:
    say 0
  do {
say 3
    if 1:
      say 4
      }
say 5",
    );
    let said: String = lines.iter().map(|line| &line[6..]).collect();
    assert_eq!((&*said, &*errors), ("123412345", ""));
}

const FAULTY_INDENTS: &str = r#"if 1 >:
    say "not played"
else:
    say "not played"
do:
    say "one"
      say "too deep"
    wiat 2
    repeat 2:
    say "two"
  say "too shallow"
    say "three"
if 1
    say "not played"
say "four"
"#;

#[test]
fn each_mistake_in_an_indented_block_is_shown_and_costs_only_its_own_lines() {
    let (lines, errors) = play(FAULTY_INDENTS);
    assert_eq!(lines, ["0.00  one", "0.00  two", "0.00  three", "0.00  four"]);
    assert_eq!(
        errors,
        r#"it:1:7: expected `not`, `-` or a value, found `:`
1 | if 1 >:
  |       ^
it:7:7: this line's tabs and spaces differ from its block's
7 |       say "too deep"
  |       ^
it:8:5: expected a statement, found `wiat`
8 |     wiat 2
  |     ^
it:9:13: an indented line must follow this `:`
9 |     repeat 2:
  |             ^
it:11:3: this line's tabs and spaces differ from its block's
11 |   say "too shallow"
   |   ^
it:13:5: expected an operator, `{` or `:`, found end of line
13 | if 1
   |     ^
"#
    );
    at_sizes(Limits::new(), grammar::script, FAULTY_INDENTS, &[1, 7]);
}

#[test]
fn a_tab_among_spaces_does_not_end_a_block_unnoticed() {
    let (lines, errors) = play("do:\n  if 0:\n    say 1\n\tsay 2\n  say 3");
    assert_eq!(lines, ["0.00  3"]);
    assert!(errors.starts_with("it:4:2: this line's tabs and spaces"), "{errors}");
}

#[test]
fn lines_that_end_with_cr_are_counted() {
    assert!(play("say 1\rwait 1\rwiat 2\r").1.starts_with("it:3:1: "));
}

#[test]
fn a_name_is_a_unicode_identifier() {
    assert_eq!(play("set e\u{301}_猫2 = 3; say e\u{301}_猫2").0, ["0.00  3"]);
    for sign in ['×', '÷', '−', '≤', '”', '🙂'] {
        let errors = play(format!("set a = 2; set b = 3\nsay a{sign}b")).1;
        assert!(errors.starts_with("it:2:6: ") && errors.contains(&format!("found `{sign}`")));
    }
}

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    for script in [INTRO, FAULTY, FAULTY_INDENTS, "say \"open\nwait\n"] {
        let clean = play(script);
        assert_eq!(play(script.replace('\n', "\r\n")), clean);
        assert_eq!(play(format!("\u{feff}{script}")), clean);
        assert_eq!(play(script.replace("  ", "\t\t")), clean);
        assert_eq!(play(script.replace('\n', "\n \t\n\n")).0, clean.0);
        assert_eq!(play(script.replace('\n', "\r")), clean);
    }
    assert_eq!(play(INTRO.trim_end()), play(INTRO));
    assert_eq!(play(FAULTY.trim_end()), play(FAULTY));
}

#[test]
fn a_statement_comes_out_when_its_line_ends() {
    let mut parser = Parser::new(grammar::script);
    for (chunk, count) in [("wait 1", 0), ("\n", 1), ("do {\nwait 1\n", 0), ("}\n", 1)] {
        parser.push(chunk).unwrap();
        assert_eq!(parser.items().count(), count, "after {chunk:?}");
    }
}

#[test]
fn formulas_and_conditions_are_evaluated() {
    let (lines, errors) = play(
        "set x = 1 + 2 * -3 % 4
         if x > 0 { say 1 } else if not x == 0 and 1 <= 1 { say x, \" \", 0.1 + 0.2 } else { say 3 }
         race {}",
    );
    assert_eq!((lines, &*errors), (vec!["0.00  -1 0.3".to_owned()], ""));
}

#[test]
fn each_mistake_is_named_once_and_the_next_statement_plays() {
    for (script, message) in [
        ("wait -1", "less than no time"),
        ("wait 1.2.3", "not a number"),
        ("say 1 / 0", "divides by zero"),
        ("repeat 1.5 {}", "cannot repeat 1.5 times"),
        ("repeat 3 { say nobody }", "has not been set"),
        ("repeat 99999999999 {}", "more than 100000 commands"),
        ("wait 99999999999999999999999", "more than an hour"),
        ("if 0 {}\nelse { say 0 }", "belongs on the line"),
    ] {
        let (lines, errors) = play(format!("{script}\nsay \"next\""));
        assert!(errors.contains(message) && errors.lines().count() == 3, "{script}: {errors}");
        assert!(matches!(&lines[..], [only] if only.ends_with("next")), "{script}: {lines:?}");
    }
}

#[test]
fn an_unclosed_block_and_bad_utf8_are_reported() {
    assert!(play("do { do {\n").1.starts_with("it:2:1: expected `}`, found end of input"));
    assert_eq!(play("do { do {\n").1.lines().count(), 3);
    assert!(play(b"say \"caf\xE9\"\n").1.starts_with("it:1:9: invalid or incomplete UTF-8"));
}

#[test]
fn deep_nesting_plays_and_endless_nesting_is_refused() {
    let blocks = |depth| format!("{}say 1{}", "together {".repeat(depth), "}".repeat(depth));
    let parentheses = |depth| format!("say {}1{}", "0+(".repeat(depth), ")".repeat(depth));
    let indents = |depth: usize| {
        let lines = (0..depth.min(200)).map(|level| format!("do:\n{:1$}", "", level + 1));
        lines.collect::<String>() + "say 1"
    };
    for nest in [&blocks as &dyn Fn(usize) -> String, &parentheses, &indents] {
        assert_eq!(play(nest(64)), (vec!["0.00  1".to_owned()], String::new()));
        let error = at_sizes(Limits::new(), grammar::script, nest(50_000), &[7]).error();
        // A debug build of this grammar comes to the stack limit first.
        assert!(matches!(error.kind, ErrorKind::DepthLimit(128) | ErrorKind::StackLimit(_)));
    }
}

#[test]
fn a_long_formula_is_no_nesting() {
    assert_eq!(play(format!("say 0{}", "+1".repeat(50_000))).0, ["0.00  50000"]);
}
