//! The game in a window: reads the keyboard, keeps the fixed step, and draws.

mod canvas;
mod effects;
mod figures;
mod notice;
mod panels;
#[cfg_attr(not(feature = "save"), path = "no_saves.rs")]
mod saves;
mod scenery;

use std::panic;
use std::sync::atomic::{AtomicBool, Ordering};

use macroquad::prelude::*;

use crate::input::{Input, Key, Keys};
use crate::physics::FRAME;
use effects::Effects;
use panels::Watch;
use saves::Saves;

const BINDINGS: [(Key, &[KeyCode]); 8] = [
    (Key::Left, &[KeyCode::Left, KeyCode::A]),
    (Key::Right, &[KeyCode::Right, KeyCode::D]),
    (Key::Down, &[KeyCode::Down, KeyCode::S]),
    (Key::Jump, &[KeyCode::Space, KeyCode::Up, KeyCode::W]),
    (Key::Dash, &[KeyCode::X, KeyCode::LeftShift]),
    (Key::Fire, &[KeyCode::C]),
    (Key::Reload, &[KeyCode::R]),
    (Key::Restart, &[KeyCode::Enter]),
];
const SAVE: KeyCode = KeyCode::F5;
const LOAD: KeyCode = KeyCode::F9;
const REWIND: KeyCode = KeyCode::Z;

/// Plays until the window is closed, or says why none could be opened.
pub fn play() -> Result<(), String> {
    static HAS_OPENED: AtomicBool = AtomicBool::new(false);

    // A panic is the only way in which macroquad reports a missing display, library or driver.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if HAS_OPENED.load(Ordering::Relaxed) {
            usual_hook(panic);
        }
    }));
    let outcome = panic::catch_unwind(|| {
        let settings = Conf {
            window_title: "behaviors: platformer".to_owned(),
            window_width: canvas::WIDTH as i32,
            window_height: canvas::HEIGHT as i32,
            high_dpi: true,
            ..Conf::default()
        };
        macroquad::Window::from_config(settings, async {
            HAS_OPENED.store(true, Ordering::Relaxed);
            run().await;
        });
    });
    let had_opened = HAS_OPENED.swap(true, Ordering::Relaxed);
    outcome.map_err(|panic| {
        if had_opened {
            panic::resume_unwind(panic);
        }
        let message = panic.downcast_ref::<String>().map(String::as_str);
        message.or(panic.downcast_ref().copied()).unwrap_or("no reason given").to_owned()
    })
}

async fn run() {
    let (mut game, mut saves) = (Saves::new_game(), Saves::default());
    game.player.behavior.inspect(0);
    game.stage.inspect_all(0);
    let (mut effects, mut watch) = (Effects::default(), Watch::Nobody);
    let (mut input, mut frames_due) = (Input::default(), 1.0);

    while !is_key_pressed(KeyCode::Escape) {
        // A press waits for the next step, which a fast display does not take on every frame.
        input.pressed = keys_that(is_key_pressed, input.pressed);
        input.held = keys_that(is_key_down, input.pressed);
        if is_key_pressed(KeyCode::Tab) {
            watch = watch.next();
        }
        saves.read_keys(&mut game, &mut effects);

        frames_due += frames_in(get_frame_time());
        while frames_due >= 1.0 {
            let before = game.player.hero.clone();
            saves.advance(&mut game, input);
            effects.advance(&before, &game);
            input.pressed = Keys::default();
            frames_due -= 1.0;
        }

        canvas::begin(effects.shake());
        scenery::draw(&game.scene, effects.seconds());
        figures::draw(&game, &effects);
        canvas::begin(Vec2::ZERO);
        panels::draw(&game, watch);
        saves.draw();
        canvas::finish();
        next_frame().await;
    }
}

fn keys_that(test: fn(KeyCode) -> bool, besides: Keys) -> Keys {
    let passing = BINDINGS.iter().filter(|(_, codes)| codes.iter().copied().any(test));
    passing.fold(besides, |keys, &(key, _)| keys.with(key))
}

/// Takes nearly one frame as exactly one, lest a 60 Hz display stutter, and forgets a long stall.
fn frames_in(seconds: f32) -> f32 {
    let frames = seconds / FRAME.as_secs_f32();
    if (frames - 1.0).abs() < 0.05 { 1.0 } else { frames.min(8.0) }
}
