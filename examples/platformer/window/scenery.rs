//! Draws the sky, the rock, and the things that stand still.

use macroquad::prelude::*;

use super::canvas::{AMBER, AQUA, CORAL, HEIGHT, INK, MIST, PAPER, WIDTH};
use super::canvas::{block, diamond, mix, pixels};
use crate::level::{Level, TILE};
use crate::physics::PIXEL;
use crate::scene::Scene;

const SIDE: f32 = (TILE / PIXEL) as f32;
const ZENITH: Color = Color::from_hex(0x1b1f45);
const HORIZON: Color = Color::from_hex(0x8a4f7d);
const ROCK: Color = Color::from_hex(0x1d1f38);
const PEBBLE: Color = Color::from_hex(0x292c4d);
const MOSS: Color = Color::from_hex(0x58c49a);

pub fn draw(scene: &Scene, seconds: f32) {
    let siren = if scene.sirens > 0 { 0.2 + 0.1 * (seconds * 10.0).sin() } else { 0.0 };
    sky(mix(HORIZON, CORAL, siren * 2.0), seconds);
    rock(&scene.level);
    for at in scene.spikes.iter().copied().map(pixels) {
        for x in [-8.0, 0.0, 8.0] {
            let corner = |right: f32, up: f32| at + vec2(x + right, -up);
            draw_triangle(corner(-4.0, 0.0), corner(4.0, 0.0), corner(0.0, 13.0), PAPER);
        }
    }
    for at in scene.turrets.iter().copied().map(pixels) {
        block(at, SIDE, SIDE, MIST);
        draw_rectangle(at.x, at.y - 25.0, 19.0, 7.0, MIST);
        draw_circle(at.x, at.y - 12.0, 6.0, INK);
        draw_circle(at.x + 1.0, at.y - 12.0, 3.0, CORAL);
    }
    let hover = |at| pixels(at) + vec2(0.0, (seconds * 3.0).sin() * 2.0 - 12.0);
    for at in scene.gems.iter().copied().map(hover) {
        draw_circle(at.x, at.y, 14.0, AQUA.with_alpha(0.12));
        diamond(at, 9.0, AQUA);
        diamond(at - vec2(0.0, 3.0), 4.0, PAPER);
    }
    if let Some(at) = scene.pistol.map(hover) {
        draw_circle(at.x, at.y, 14.0, AMBER.with_alpha(0.15));
        draw_rectangle(at.x - 8.0, at.y - 5.0, 16.0, 5.0, AMBER);
        draw_rectangle(at.x - 8.0, at.y, 5.0, 6.0, AMBER);
    }
}

fn sky(horizon: Color, seconds: f32) {
    clear_background(INK);
    for band in 0..30 {
        let share = band as f32 / 30.0;
        draw_rectangle(
            0.0,
            share * HEIGHT,
            WIDTH,
            HEIGHT / 30.0,
            mix(ZENITH, horizon, share * 1.2),
        );
    }
    for star in 0..70 {
        let (x, y) = (scatter(star) * WIDTH, 70.0 + scatter(star + 100) * 170.0);
        let twinkle = 0.4 + 0.25 * (seconds * 1.5 + star as f32).sin();
        draw_rectangle(x.round(), y.round(), 2.0, 2.0, PAPER.with_alpha(twinkle));
    }
    draw_poly(800.0, 120.0, 48, 52.0, 0.0, PAPER.with_alpha(0.06));
    draw_poly(800.0, 120.0, 48, 34.0, 0.0, mix(PAPER, horizon, 0.15));
    for (range, height, shade) in [(0, 220.0, 0.45), (20, 150.0, 0.68)] {
        for peak in 0..8 {
            let x = (peak as f32 + scatter(range + peak) * 0.6 - 0.3) * 140.0;
            let top = vec2(x, HEIGHT - height - 70.0 * scatter(range + peak + 10));
            let foot = |side: f32| vec2(x + side * height * 1.1, HEIGHT);
            draw_triangle(foot(-1.0), foot(1.0), top, mix(horizon, ZENITH, shade));
        }
    }
    // The pit darkens with depth.
    for depth in 0..8 {
        draw_rectangle(0.0, 440.0 + depth as f32 * 8.0, WIDTH, 100.0, BLACK.with_alpha(0.15));
    }
}

fn rock(level: &Level) {
    for at in level.find(b'#') {
        let (column, row) = (at.x / TILE, at.y / TILE - 1);
        let (x, y) = (column as f32 * SIDE, row as f32 * SIDE);
        let grain = scatter(column * 31 + row * 977);
        draw_rectangle(x, y, SIDE, SIDE, ROCK);
        draw_rectangle(
            x + (grain * 16.0).round(),
            y + 10.0 + (grain * 700.0 % 10.0).round(),
            7.0,
            3.0,
            PEBBLE,
        );
        if level.tile(column, row - 1) != b'#' {
            draw_rectangle(x, y, SIDE, 4.0, MOSS);
            draw_rectangle(x + (grain * 18.0).round(), y + 4.0, 5.0, 3.0, MOSS);
        }
    }
}

/// A fixed number from 0 to 1 that looks random.
fn scatter(seed: i32) -> f32 {
    fastrand::Rng::with_seed(seed as u64).f32()
}
