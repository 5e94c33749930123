//! A tour that points into the canvas, and waits for the game's own events.

use std::cell::RefCell;
use std::rc::Rc;

use behaviors_web::prelude::*;
use behaviors_web::tour::Area;

use crate::world::{Body, GROUND, HEIGHT, WIDTH, World};

pub async fn tutorial(cx: Cx, tour: Tour, world: &Rc<RefCell<World>>) {
    let point_at = |id, body: fn(&World) -> Body| {
        let world = Rc::clone(world);
        let area = move || {
            let Body { x, y, width, height } = body(&world.borrow());
            Some(Area::new(x, y, width, height).out_of(WIDTH, HEIGHT))
        };
        tour.step(id).at("#game").area(area)
    };

    point_at("hero", |world| world.hero)
        .title("This is you")
        .text("Click or tap the hero to begin.")
        .button("Begin")
        .until_click()
        .await;

    let lesson = |id, body| point_at(id, body).undimmed().without_focus();
    lesson("walk", |world| world.hero)
        .title("Walk")
        .text("Hold Left or Right, or tap where you want to go.")
        .until(cx.on("walked"))
        .await;
    lesson("jump", |world| world.hero)
        .title("Jump")
        .text("Press Space, or tap the hero.")
        .until(cx.on("jumped"))
        .await;
    // Down to the ground, so that the popover keeps off the place to stand.
    lesson("gem", |world| Body { height: GROUND - world.gem.y, ..world.gem })
        .title("Get the gem")
        .text("Stand under it, and jump.")
        .until(cx.on("picked-up"))
        .await;

    // A player who is still jumping must not press Done by accident.
    let goodbye = tour.step("goodbye").undimmed().without_focus();
    goodbye.title("Well done").text("There is always another gem.").await;
}
