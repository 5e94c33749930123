//! The `http` example reads alike however its input is cut, and httparse agrees with its first head.

#![no_main]

#[path = "../../examples/http/grammar.rs"]
mod grammar;
#[expect(dead_code, reason = "the server uses the rest")]
#[path = "../../examples/http/head.rs"]
mod head;

use behaviors::parse::Parser;
use grammar::Event;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let run = |size| {
        let (mut parser, mut events) = (Parser::new(grammar::requests).with_rest(), Vec::new());
        let pushed = input.chunks(size).try_for_each(|chunk| parser.push(chunk));
        let value = pushed.and_then(|()| parser.finish());
        for event in parser.items() {
            match (event.unwrap(), events.last_mut()) {
                (Event::Data(piece), Some(Event::Data(body))) => body.extend(piece),
                (event, _) => events.push(event),
            }
        }
        (events, value)
    };
    let whole = run(usize::MAX);
    assert_eq!(run(1 + input.len() % 7), whole);

    // httparse wants a target in UTF-8, and no lone CR before it.
    if let Some(Event::Head(ours)) = whole.0.first()
        && let Ok(target) = str::from_utf8(ours.target())
    {
        let mut fields = vec![httparse::EMPTY_HEADER; input.len()];
        let mut theirs = httparse::Request::new(&mut fields);
        assert!(theirs.parse(input.trim_ascii_start()).unwrap().is_complete());
        assert_eq!((theirs.method.unwrap().as_bytes(), theirs.path), (ours.method(), Some(target)));
        assert!(ours.fields().eq(theirs.headers.iter().map(|it| (it.name.as_bytes(), it.value))));
    }
});
