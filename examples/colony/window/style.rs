//! Colors and lettering.

use macroquad::prelude::*;

use crate::sim::colonist::Doing;

pub const NIGHT: Color = Color::from_hex(0x11181c);
pub const MEADOW: Color = Color::from_hex(0x1b2b27);
pub const CLEARING: Color = Color::from_hex(0x243831);
pub const TIMBER: Color = Color::from_hex(0x4a3f30);
pub const CHALK: Color = Color::from_hex(0xf1efe6);
pub const ASH: Color = Color::from_hex(0x8fa39c);
pub const GOLD: Color = Color::from_hex(0xffcf4a);
pub const BLOOD: Color = Color::from_hex(0xff5561);

pub fn color_of(doing: Doing) -> Color {
    match doing {
        Doing::Nothing | Doing::Working => Color::from_hex(0xb9c7c1),
        Doing::Queueing => Color::from_hex(0xc58bff),
        Doing::Crafting => GOLD,
        Doing::Trading => Color::from_hex(0x55bfff),
        Doing::Eating => Color::from_hex(0x6fe36b),
        Doing::Fleeing => BLOOD,
    }
}

/// The built-in font is sharp at 16 and its multiples, and on whole pixels. `at` is on the baseline.
pub fn write(words: &str, at: Vec2, size: f32, color: Color) {
    draw_text(words, at.x.round(), at.y.round(), size, color);
}

pub fn width_of(words: &str) -> f32 {
    measure_text(words, None, 16, 1.0).width
}
