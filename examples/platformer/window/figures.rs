//! Draws the hero, the guards and their shots.

use macroquad::prelude::*;

use super::canvas::{AMBER, AQUA, CORAL, INK, MIST, PAPER, block, centered_text, mix, pixels};
use super::effects::Effects;
use crate::game::Game;
use crate::hero::{Animation, Hero};
use crate::physics::PIXEL;
use crate::scene::{Guard, Mood, SIGHT};

pub fn draw(game: &Game, effects: &Effects) {
    for (index, guard) in game.scene.guards.iter().enumerate() {
        if let Some(mood) = guard.mood {
            let is_near = |other: &&Guard| {
                other.health > 0 && pixels(other.feet).distance(pixels(guard.feet)) < 70.0
            };
            draw_guard(guard, mood, game.scene.guards[..index].iter().filter(is_near).count());
        }
    }
    effects.draw();
    if let Some(animation) = game.player.hero.animation {
        draw_hero(&game.player.hero, animation, effects);
    }
    for (shots, color) in [(&game.scene.bullets, AMBER), (&game.scene.darts, CORAL)] {
        for at in shots.iter().map(|shot| pixels(shot.at)) {
            draw_rectangle(at.x - 5.0, at.y - 3.0, 10.0, 3.0, color);
        }
    }
}

fn draw_hero(hero: &Hero, animation: Animation, effects: &Effects) {
    let (feet, ahead) = (pixels(hero.body.feet), hero.facing.sign() as f32);
    let age = effects.animation_age as f32;
    let (width, height, legs) = match animation {
        Animation::Idle => (18.0, 26.0 + (age / 14.0).sin().round(), 6.0),
        Animation::Run | Animation::Fall | Animation::Hurt => (18.0, 26.0, 6.0),
        Animation::Jump | Animation::SuperJump => (16.0, 29.0, 5.0),
        Animation::Crouch => (24.0, 17.0, 0.0),
        Animation::Dash => (26.0, 21.0, 5.0),
        Animation::Dead => (30.0, 13.0, 0.0),
    };
    let (width, height) = (width + 6.0 * effects.squash, height * (1.0 - 0.25 * effects.squash));
    let color = match animation {
        _ if hero.is_blinking && effects.animation_age % 8 < 4 => CORAL.with_alpha(0.6),
        Animation::Crouch if age >= 30.0 => AMBER,
        Animation::Crouch => mix(PAPER, AMBER, age / 90.0),
        Animation::SuperJump => AMBER,
        Animation::Dead => MIST,
        _ => PAPER,
    };
    if color == AMBER {
        draw_circle(feet.x, feet.y - height / 2.0 - legs, 22.0, AMBER.with_alpha(0.15));
    }

    let stride = if animation == Animation::Run { (age / 2.5).sin() * 5.0 } else { 0.0 };
    draw_legs(feet, legs, if hero.is_airborne() { -2.0 } else { stride }, color);
    block(feet - vec2(0.0, legs), width, height, color);

    let top = feet.y - legs - height;
    let eye_height = if animation == Animation::Dead { 2.0 } else { 5.0 };
    for eye in [0.0, 5.0] {
        draw_rectangle(feet.x + ahead * eye - 1.5, top + 5.0, 3.0, eye_height, INK);
    }
    if animation == Animation::Dead {
        return;
    }
    let neck = vec2(feet.x - ahead * width / 2.0, top + 13.0);
    let wind = vec2(hero.body.speed.x as f32, hero.body.speed.y as f32) / PIXEL as f32;
    let tip =
        neck + vec2(-ahead * 5.0, 6.0 / (1.0 + wind.length()) + (age / 3.0).sin()) - wind * 1.6;
    draw_rectangle(feet.x - width / 2.0, neck.y - 1.0, width, 4.0, AQUA);
    draw_triangle(neck - vec2(0.0, 1.0), neck + vec2(0.0, 4.0), tip, AQUA);
    if hero.has_pistol {
        let hand = vec2(feet.x + ahead * (width / 2.0 - 2.0), top + 15.0);
        let barrel =
            if hero.is_reloading { vec2(ahead * 5.0, -11.0) } else { vec2(ahead * 12.0, 0.0) };
        draw_line(hand.x, hand.y, hand.x + barrel.x, hand.y + barrel.y, 4.0, AMBER);
    }
}

/// His caption goes above those of the `neighbors` who were drawn before him.
fn draw_guard(guard: &Guard, mood: Mood, neighbors: usize) {
    let (feet, ahead) = (pixels(guard.feet), guard.facing.sign() as f32);
    let (lamp, sign) = match mood {
        Mood::Patrol | Mood::Return => (PAPER, ""),
        Mood::Notice => (AMBER, "?"),
        Mood::Alarm => (CORAL, "!!"),
        Mood::Chase => (CORAL, "!"),
        Mood::GiveUp => (MIST, "..."),
    };
    let (eye, reach) = (feet + vec2(ahead * 8.0, -22.0), ahead * (SIGHT / PIXEL - 8) as f32);
    draw_triangle(eye, eye + vec2(reach, -16.0), eye + vec2(reach, 22.0), lamp.with_alpha(0.1));

    let armor = mix(CORAL, INK, if guard.health > 1 { 0.15 } else { 0.4 });
    draw_legs(feet, 6.0, (feet.x / 4.0).sin() * 3.0, armor);
    block(feet - vec2(0.0, 5.0), 20.0, 25.0, armor);
    draw_rectangle(feet.x + ahead * 3.0 - 7.0, eye.y - 3.0, 14.0, 6.0, INK);
    draw_rectangle(feet.x + ahead * 6.0 - 2.0, eye.y - 2.0, 4.0, 4.0, lamp);
    let caption = feet.y - 38.0 - 13.0 * neighbors as f32;
    centered_text(&format!("{}{sign}", mood.name()), feet.x, caption, 1.0, mix(lamp, PAPER, 0.4));
}

fn draw_legs(feet: Vec2, length: f32, stride: f32, color: Color) {
    for side in [-1.0, 1.0] {
        let x = feet.x + side * 4.0;
        draw_line(x, feet.y - length - 1.0, x + side * -stride, feet.y, 4.0, color);
    }
}
