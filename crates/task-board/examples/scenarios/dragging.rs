use behaviors_web::drag::{Hover, Place};
use behaviors_web::prelude::*;

use crate::{Running, log, reporting};

pub fn start(name: &str) -> Running {
    let drag = match name {
        "plain" => Drag::new(".item", ".bin"),
        "bins" => Drag::new(".bin", ".shelf"),
        "sort" | "sort-data" => return reporting(Host::start_with(name == "sort", sort_items)),
        "hooked" => return reporting(Host::start(with_hooks)),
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

/// The world says whether to move the elements.
async fn sort_items(cx: Cx<bool>) {
    let drag = Drag::new(".item", ".bin");
    let name = |place: &Place| format!("{}:{}", place.container.id(), place.index);
    loop {
        match drag.next_sorted(cx).await {
            Ok(sorted) => {
                if cx.get(|moves| *moves) {
                    sorted.apply();
                }
                let from = sorted.from.as_ref().map_or("nowhere".into(), name);
                log(&format!("{} {from} {}", sorted.item.id(), name(&sorted.to)));
            }
            Err(cancelled) => log(&format!("{} {:?}", cancelled.item.id(), cancelled.reason)),
        }
    }
}

async fn with_hooks(cx: Cx) {
    let (drag, badge) = (Drag::new(".item", ".bin"), cx.element("#badge").await);
    badge.remove();
    loop {
        let lifted = drag.lift(cx).await;
        log(&format!("lifted {}", lifted.item().id()));
        let describe = |Hover { target, index, point, .. }: &Hover| {
            let target = target.as_ref().map(web_sys::Element::id).unwrap_or_default();
            badge.set_text_content(Some(&format!("{target} {index:?} {point:?}")));
            log(&format!("{target} {index:?}"));
        };
        _ = lifted.ghost(&badge).on_move(describe).sorted().await;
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
