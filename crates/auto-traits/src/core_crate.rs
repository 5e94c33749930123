use std::future::{Ready, ready};

use behaviors::inspect::Trace;
use behaviors::parse::{Cursor, Parsed, Parser};
use behaviors::{Input, SendBehavior};
use futures::stream::empty;

fn rule() -> Ready<Parsed> {
    ready(Ok(()))
}

fn parser() -> Parser<str, (), Ready<Parsed>> {
    Parser::new(|_| rule())
}

fn drivers(send: &mut SendBehavior<u8>, world: &mut (), trace: &Trace) {
    have!(Send, Sync, Unpin, UnwindSafe, RefUnwindSafe:
        trace.entries(),
    );
    have!(Send, Sync:
        send.run(empty::<Input<u8>>(), world),
    );
}

fn parsing(cursor: Cursor) {
    have!(Send, Sync, Unpin, UnwindSafe, RefUnwindSafe:
        cursor.capture(rule(), |_| Ok(())),
        cursor.capture_while(|_| true, |_| Ok(())),
        cursor.choice((rule(), rule())),
        cursor.eat("a"),
        cursor.end(),
        cursor.expect("a", Some),
        cursor.keyword("a"),
        cursor.label("a", rule()),
        cursor.literal("a"),
        cursor.longest((rule(), rule())),
        cursor.nested(rule()),
        cursor.next(),
        cursor.next_if(|_| true),
        cursor.optional(rule()),
        cursor.peek(),
        cursor.recover(rule(), rule()),
        cursor.skip_while(|_| true),
        cursor.spanned(rule()),
        cursor.take(1),
        cursor.take_while(|_| true),
    );
    have!(Send, Sync, UnwindSafe, RefUnwindSafe:
        cursor.many(rule),
    );
    have!(Send, Sync, Unpin, RefUnwindSafe:
        parser().items(),
    );
    have!(Send, Sync, Unpin, UnwindSafe:
        parser().read_async(futures::io::empty()),
    );
    have!(Send, Sync, RefUnwindSafe:
        cursor.operators(&[], rule, rule),
        cursor.repeat_until(rule, rule),
        cursor.separated(rule, rule),
    );
    have!(Send, Sync:
        parser().read_stream(empty::<Result<Vec<u8>, ()>>()).finish(),
    );
}
