//! A canvas of a fixed size, fitted into the window, with its palette and a few shapes.

use macroquad::prelude::*;

use crate::physics::{PIXEL, Point};

pub const WIDTH: f32 = 960.0;
pub const HEIGHT: f32 = 540.0;
/// The width of a letter of the built-in font, at a scale of 1.
pub const LETTER: f32 = 7.0;

pub const INK: Color = Color::from_hex(0x14162b);
pub const PAPER: Color = Color::from_hex(0xf4f1e8);
pub const MIST: Color = Color::from_hex(0x9aa0c8);
pub const AMBER: Color = Color::from_hex(0xffc857);
pub const CORAL: Color = Color::from_hex(0xff5d6c);
pub const AQUA: Color = Color::from_hex(0x5ee6e0);

fn zoom() -> f32 {
    (screen_width() / WIDTH).min(screen_height() / HEIGHT)
}

pub fn begin(offset: Vec2) {
    set_camera(&Camera2D {
        target: vec2(WIDTH, HEIGHT) / 2.0 + offset,
        zoom: 2.0 * zoom() / vec2(screen_width(), screen_height()),
        ..Camera2D::default()
    });
}

/// Covers whatever was drawn past the edges, in a window of another shape.
pub fn finish() {
    let far = 10_000.0;
    draw_rectangle(-far, -far, far, 2.0 * far, INK);
    draw_rectangle(WIDTH, -far, far, 2.0 * far, INK);
    draw_rectangle(0.0, -far, WIDTH, far, INK);
    draw_rectangle(0.0, HEIGHT, WIDTH, far, INK);
}

pub fn pixels(point: Point) -> Vec2 {
    (vec2(point.x as f32, point.y as f32) / PIXEL as f32).round()
}

pub fn mix(from: Color, to: Color, share: f32) -> Color {
    Color::from_vec(from.to_vec().lerp(to.to_vec(), share))
}

pub fn width_of(words: &str, scale: f32) -> f32 {
    words.chars().count() as f32 * LETTER * scale
}

/// `y` is the baseline. The font has Latin-1 only, and is sharpest at whole scales.
pub fn text(words: &str, x: f32, y: f32, scale: f32, color: Color) {
    let size = 16.0 * scale;
    let font_size = (size * zoom()).round().max(1.0);
    let font_scale = size / font_size;
    let style = TextParams { font_size: font_size as u16, font_scale, color, ..Default::default() };
    // Letters lose their thin strokes unless they start on a whole pixel of the screen.
    let margin = (vec2(screen_width(), screen_height()) - vec2(WIDTH, HEIGHT) * zoom()) / 2.0;
    for (letter, column) in words.chars().zip(0..) {
        let ideal = vec2(x + column as f32 * LETTER * scale, y);
        let start = ((ideal * zoom() + margin).round() - margin) / zoom();
        draw_text_ex(letter.encode_utf8(&mut [0; 4]), start.x, start.y, style.clone());
    }
}

pub fn centered_text(words: &str, x: f32, y: f32, scale: f32, color: Color) {
    text(words, x - width_of(words, scale) / 2.0, y, scale, color);
}

/// A box with its corners cut, standing on `base`.
pub fn block(base: Vec2, width: f32, height: f32, color: Color) {
    let (left, top) = (base.x - width / 2.0, base.y - height);
    draw_rectangle(left, top + 2.0, width, height - 4.0, color);
    draw_rectangle(left + 2.0, top, width - 4.0, 2.0, color);
    draw_rectangle(left + 2.0, base.y - 2.0, width - 4.0, 2.0, color);
}

pub fn diamond(center: Vec2, radius: f32, color: Color) {
    draw_poly(center.x, center.y, 4, radius, 0.0, color);
}
