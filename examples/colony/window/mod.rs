//! The colony in a window: keeps the fixed step, reads the mouse, and draws.

mod display;
mod land;
mod panel;
mod style;

use std::path::PathBuf;

use macroquad::prelude::*;

use crate::saves;
use crate::sim::cast::Role;
use crate::sim::clock::FRAME;
use crate::sim::game::Game;

const FAST_FORWARD: f32 = 8.0;
/// A longer stall is forgotten.
const LONGEST_FRAME: f32 = 0.1;
const NOTICE_SECONDS: f64 = 2.0;

/// How the last save or load went.
#[derive(Default)]
struct Notice {
    text: String,
    until: f64,
}

impl Notice {
    /// A failure stays, so that it is not missed.
    fn of(outcome: Result<(), String>, success: &str) -> Self {
        match outcome {
            Ok(()) => Self { text: success.into(), until: get_time() + NOTICE_SECONDS },
            Err(text) => Self { text, until: f64::INFINITY },
        }
    }
}

/// Plays until the window is closed, or says why none could be opened.
pub fn play(game: Game, file: PathBuf) -> Result<(), String> {
    let (window_width, window_height) = (1_200, 750);
    let window_title = "behaviors: colony".to_owned();
    display::open(
        Conf { window_title, window_width, window_height, ..Conf::default() },
        run(game, file),
    )
}

async fn run(mut game: Game, file: PathBuf) {
    let mut notice = Notice::default();
    let (mut watched, mut is_paused, mut frames_due) = (0, false, 1.0);
    game.stage.inspect(game.actors[&Role::Colonist(watched)], 0);

    while !is_key_pressed(KeyCode::Escape) {
        if is_key_pressed(KeyCode::F5) {
            notice = Notice::of(saves::save(&mut game, &file), "Saved");
        }
        if is_key_pressed(KeyCode::F9) {
            let loaded = saves::load(&file).map(|loaded| (game, watched) = (loaded, 0));
            notice = Notice::of(loaded, "Loaded");
            game.stage.inspect(game.actors[&Role::Colonist(watched)], 0);
            game.stage.start(&mut game.colony);
        }
        let view = land::View::new(game.colony.map);
        if is_mouse_button_pressed(MouseButton::Left)
            && let Some(clicked) = view.colonist_at(mouse_position().into(), &game.colony)
        {
            game.stage.stop_inspecting(game.actors[&Role::Colonist(watched)]);
            game.stage.inspect(game.actors[&Role::Colonist(clicked)], 0);
            // A tree is there from the next step on, which a pause would put off.
            game.stage.start(&mut game.colony);
            watched = clicked;
        }

        is_paused ^= is_key_pressed(KeyCode::Space);
        if !is_paused {
            let speed = if is_key_down(KeyCode::F) { FAST_FORWARD } else { 1.0 };
            frames_due += speed * get_frame_time().min(LONGEST_FRAME) / FRAME.as_secs_f32();
        }
        (0..frames_due as u32).for_each(|_| game.advance());
        frames_due = frames_due.fract();

        clear_background(style::NIGHT);
        view.draw(&game.colony, watched);
        panel::draw(&game, watched, view.side);
        if get_time() < notice.until {
            style::write(&notice.text, vec2(12.0, 24.0), 16.0, style::CHALK);
        }
        next_frame().await;
    }
}
