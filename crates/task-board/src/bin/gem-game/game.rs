//! Runs the world in a canvas, and sends what happens there as events of that canvas.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use behaviors_web::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, Event, HtmlCanvasElement};

use crate::world::{Body, Controls, GROUND, HEIGHT, WIDTH, World};

/// A frame that comes late moves things no further than one of this many seconds.
const LONGEST_FRAME: f64 = 0.05;

#[derive(Default)]
struct Input {
    left: Cell<bool>,
    right: Cell<bool>,
    jumps: Cell<bool>,
    /// Where a tap has sent the hero.
    goal: Cell<Option<f64>>,
}

pub async fn run(cx: Cx, world: Rc<RefCell<World>>) -> Result<(), JsValue> {
    let canvas: HtmlCanvasElement = cx.element("#game").await.unchecked_into();
    let pen: CanvasRenderingContext2d = canvas.get_context("2d")?.unwrap_throw().unchecked_into();
    pen.scale(f64::from(canvas.width()) / WIDTH, f64::from(canvas.height()) / HEIGHT)?;
    let input = Input::default();
    let play = async {
        loop {
            draw(&pen, &world.borrow())?;
            let seconds = cx.frame().await.as_secs_f64().min(LONGEST_FRAME);
            let controls = input.controls(world.borrow().hero);
            let happenings = world.borrow_mut().advance(seconds, controls);
            for happening in happenings {
                canvas.dispatch_event(&Event::new(happening)?)?;
            }
        }
    };
    play.meanwhile(input.follow_keys(cx, &canvas))
        .meanwhile(input.follow_taps(cx, &canvas, &world))
        .await
}

impl Input {
    async fn follow_keys(&self, cx: Cx, canvas: &HtmlCanvasElement) {
        loop {
            let event = cx.on("keydown keyup blur").from(canvas).await;
            let is_down = event.type_() == "keydown";
            match event.key().as_deref() {
                Some("ArrowLeft") => self.left.set(is_down),
                Some("ArrowRight") => self.right.set(is_down),
                Some(" ") => self.jumps.set(self.jumps.get() || is_down),
                Some(_) => continue,
                None => [&self.left, &self.right].iter().for_each(|key| key.set(false)),
            }
            if self.left.get() || self.right.get() {
                self.goal.set(None);
            }
            event.prevent_default();
        }
    }

    async fn follow_taps(&self, cx: Cx, canvas: &HtmlCanvasElement, world: &RefCell<World>) {
        loop {
            let Some((x, y)) = cx.on("click").from(canvas).await.point() else { continue };
            let bounds = canvas.get_bounding_client_rect();
            let scale = WIDTH / bounds.width();
            let (x, y) = ((x - bounds.left()) * scale, (y - bounds.top()) * scale);
            if world.borrow().hero.touches(Body { x, y, width: 1.0, height: 1.0 }) {
                self.jumps.set(true);
            } else {
                self.goal.set(Some(x));
            }
        }
    }

    fn controls(&self, hero: Body) -> Controls {
        let to_go = self.goal.get().map(|goal| goal - hero.middle()).filter(|far| far.abs() > 8.0);
        let by_keys = f64::from(self.right.get()) - f64::from(self.left.get());
        Controls { direction: to_go.map_or(by_keys, f64::signum), jumps: self.jumps.take() }
    }
}

fn draw(
    pen: &CanvasRenderingContext2d,
    World { hero, gem, score, .. }: &World,
) -> Result<(), JsValue> {
    let fill = |color, x, y, width, height| {
        pen.set_fill_style_str(color);
        pen.fill_rect(x, y, width, height);
    };
    fill("#cfe8ff", 0.0, 0.0, WIDTH, GROUND);
    fill("#3f9d5b", 0.0, GROUND, WIDTH, HEIGHT - GROUND);
    fill("#4f46e5", hero.x, hero.y, hero.width, hero.height);
    for eye in [-9.0, 4.0] {
        fill("#fff", hero.middle() + eye, hero.y + 11.0, 5.0, 8.0);
    }

    pen.set_fill_style_str("#e11d74");
    pen.begin_path();
    for (across, down) in [(0.5, 0.0), (1.0, 0.4), (0.5, 1.0), (0.0, 0.4)] {
        pen.line_to(gem.x + across * gem.width, gem.y + down * gem.height);
    }
    pen.fill();

    pen.set_fill_style_str("#1b1e2b");
    pen.set_font("600 16px system-ui, sans-serif");
    pen.fill_text(&format!("Gems: {score}"), 14.0, 26.0)
}
