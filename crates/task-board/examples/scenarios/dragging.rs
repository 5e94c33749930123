use behaviors_web::prelude::*;

use crate::{Running, log, reporting};

pub fn start(name: &str) -> Running {
    let drag = match name {
        "plain" => Drag::new(".item", ".bin"),
        "bins" => Drag::new(".bin", ".shelf"),
        "documented" => return reporting(Host::start(move_items)),
        "handle" => Drag::new(".item", ".bin")
            .handle(".grip")
            .threshold(30.0)
            .announcements(|say| say.dropped = "{item} liegt in {target}".into()),
        "selector" => Drag::new(".item", "..bin"),
        _ => panic!("no scenario is called {name}"),
    };
    reporting(Host::start(|cx| report_drags(cx, drag)))
}

/// The first example of `docs/dragging.md`.
async fn move_items(cx: Cx) {
    let drag = Drag::new(".item", ".bin");
    loop {
        if let Ok(dropped) = drag.next(cx).await {
            dropped.target.append_child(&dropped.item).unwrap();
        }
    }
}

async fn report_drags(cx: Cx, drag: Drag) {
    loop {
        log(&match drag.next(cx).await {
            Ok(dropped) => format!("{} on {}", dropped.item.id(), dropped.target.id()),
            Err(cancelled) => format!("{} {:?}", cancelled.item.id(), cancelled.reason),
        });
    }
}
