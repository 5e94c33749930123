//! The `json` example gives one result however its input is cut, and it is serde_json's.

#![no_main]

mod cuts;
#[path = "../../examples/json/grammar.rs"]
mod grammar;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let ours = cuts::parse(grammar::document, input);
    // serde_json refuses a byte order mark, and allows one level less.
    match serde_json::from_slice(input.strip_prefix("\u{feff}".as_bytes()).unwrap_or(input)) {
        Ok(theirs) => assert_eq!(ours, Ok::<serde_json::Value, _>(theirs)),
        Err(error) => assert!(ours.is_err() || error.to_string().starts_with("recursion limit")),
    }
});
