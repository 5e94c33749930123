use behaviors_web::prelude::*;

use crate::{Running, log, reporting};

pub fn start(name: &str) -> Running {
    let drag = match name {
        "plain" => Drag::new(".item", ".bin"),
        "handle" => Drag::new(".item", ".bin")
            .handle(".grip")
            .threshold(30.0)
            .announcements(|say| say.dropped = "{item} liegt in {target}".into()),
        "selector" => Drag::new(".item", "..bin"),
        _ => panic!("no scenario is called {name}"),
    };
    reporting(Host::start(|cx| report_drags(cx, drag)))
}

async fn report_drags(cx: Cx, drag: Drag) {
    loop {
        log(&match drag.next(cx).await {
            Ok(dropped) => format!("{} on {}", dropped.item.id(), dropped.target.id()),
            Err(cancelled) => format!("{} {:?}", cancelled.item.id(), cancelled.reason),
        });
    }
}
