//! One pointer from down to up. Other pointers do not exist for it.

use std::cell::Cell;

use behaviors::{BehaviorExt, first};
use wasm_bindgen::JsCast;
use web_sys::{Element, PointerEvent};

use super::outcome::Reason;
use super::rivals::Rival;
use crate::event::{Cx, Event};
use crate::page::{On, Page};

pub(super) type Point = (f64, f64);

pub(super) struct Press<W: 'static> {
    cx: Cx<W>,
    down: PointerEvent,
    pub(super) item: Element,
    pub(super) origin: Point,
    point: Cell<Point>,
}

fn pointer(event: &Event) -> &PointerEvent {
    event.unchecked_ref()
}

impl<W> Press<W> {
    pub(super) async fn on_an_item(cx: Cx<W>, rival: &Rival) -> Self {
        loop {
            let event = cx.on("pointerdown").await;
            let down = pointer(&event).clone();
            if down.button() == 0
                && let Some(item) = rival.item_gripped_by(&event)
                && let Some(origin) = event.point()
            {
                return Self { cx, down, item, origin, point: Cell::new(origin) };
            }
        }
    }

    pub(super) fn is_mouse(&self) -> bool {
        self.down.pointer_type() == "mouse"
    }

    pub(super) fn point(&self) -> Point {
        self.point.get()
    }

    pub(super) async fn moved(&self) {
        self.track(&self.on("pointermove").await);
    }

    pub(super) async fn strayed(&self, pixels: f64) {
        loop {
            self.moved().await;
            let (x, y) = (self.point().0 - self.origin.0, self.point().1 - self.origin.1);
            if x * x + y * y >= pixels * pixels {
                return;
            }
        }
    }

    /// Ends with `Ok` if the user let go, and otherwise because the browser did.
    pub(super) async fn ended(&self) -> Result<(), Reason> {
        // A release over a native menu or another window is never reported.
        let went_unheard = self.on("pointermove").when(|event| pointer(event).buttons() == 0);
        first! {
            up = self.on("pointerup") => {
                self.track(&up);
                Ok(())
            }
            _ = first((self.on("pointercancel"), went_unheard)) => Err(Reason::Interrupted),
        }
    }

    /// Preventing `touchend` is how a finger's click is stopped.
    pub(super) async fn swallow_click(&self) {
        // A click comes before the next frame or never.
        match self.cx.on("click touchend").unless(self.cx.frame()).await {
            Some(click) if click.is("click") => click.consume(),
            Some(end) if end.cancelable() => end.prevent_default(),
            _ => {}
        }
    }

    fn on(&self, kind: &str) -> On<W> {
        let id = self.down.pointer_id();
        self.cx.on(kind).when(move |event| pointer(event).pointer_id() == id)
    }

    fn track(&self, event: &Event) {
        self.point.set(event.point().unwrap_or(self.point()));
    }
}
