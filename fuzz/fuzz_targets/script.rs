//! The `script` example parses alike however its input is cut, and plays without a panic.

#![no_main]

mod cuts;
#[path = "../../examples/script/cutscene/mod.rs"]
mod cutscene;

use std::io::sink;

use cutscene::{Theatre, grammar};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let parsed = cuts::parse(grammar::script, input);
    // A script may honestly ask for minutes of work, but hardly without large numbers.
    if !input.windows(3).any(|it| it.iter().all(u8::is_ascii_digit)) {
        let played = Theatre::new("fuzz", &mut sink(), &mut sink(), drop).run(input);
        assert!(parsed.is_ok() || !played.unwrap());
    }
});
