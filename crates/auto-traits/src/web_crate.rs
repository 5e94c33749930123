use behaviors_web::{Cx, Page};

// The futures of `Drag`, `Tour` and `Step` were released with no auto trait.
fn waits(cx: Cx) {
    have!(Send, Sync, UnwindSafe, RefUnwindSafe: cx.element("a"));
}
