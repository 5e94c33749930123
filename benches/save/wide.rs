//! How a restore grows with the number of branches.

use std::time::Duration;

use behaviors::prelude::*;
use behaviors::save::Options;

use crate::support::{self, Run, timed};

/// Each actor begins its rounds at moments of its own.
fn actors(cx: Cx<(), u64>, count: u64) -> impl Future<Output = Vec<Never>> {
    let actor = |index| {
        forever(move || async move {
            cx.sleep(Duration::from_micros(100_000 + index * 7_919 % count)).await;
            cx.write(|rounds| *rounds += 1);
        })
    };
    all(Vec::from_iter((0..count).map(actor)))
}

fn restore(count: u64) -> Run {
    let (make, mut rounds) = (move |cx| actors(cx, count), 0);
    let mut original = Behavior::recorded(Options::new(), make);
    original.tick(Duration::from_millis(350), &mut rounds);
    let saved = original.snapshot(&rounds).expect("it is recorded");
    timed(|| {
        let copy = Behavior::restore(&saved, &rounds, Options::new(), make);
        (copy.expect("the code is the same").needs() == original.needs()).into()
    })
}

pub fn compare() {
    support::compare(
        "wide",
        (1, "restore"),
        &[("1,000 actors", &|| restore(1_000)), ("100 actors", &|| restore(100))],
    );
}
