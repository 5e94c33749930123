//! A line of news that fades after a while.

use macroquad::prelude::*;

use super::canvas::{HEIGHT, INK, LETTER, WIDTH, centered_text, width_of};

const COLUMNS: usize = (WIDTH / LETTER) as usize - 8;
const LINE: f32 = 16.0;
/// Over the ground, just above the keys.
const BOTTOM: f32 = HEIGHT - 58.0;

#[derive(Default)]
pub struct Notice {
    lines: Vec<String>,
    color: Color,
    /// By macroquad's clock, in seconds.
    gone_at: f64,
}

impl Notice {
    /// Longer news stays for longer.
    pub fn new(words: &str, color: Color) -> Self {
        let mut lines: Vec<String> = Vec::new();
        for word in words.split_whitespace() {
            match lines.last_mut() {
                Some(line) if line.len() + word.len() < COLUMNS => *line += &format!(" {word}"),
                _ => lines.push(word.to_owned()),
            }
        }
        Self { lines, color, gone_at: get_time() + 1.0 + words.len() as f64 / 15.0 }
    }

    pub fn draw(&self) {
        let opacity = (3.0 * (self.gone_at - get_time())).clamp(0.0, 1.0) as f32;
        let width = self.lines.iter().map(|line| width_of(line, 1.0)).fold(0.0, f32::max) + 24.0;
        let height = self.lines.len() as f32 * LINE + 14.0;
        let top = BOTTOM - height;
        draw_rectangle((WIDTH - width) / 2.0, top, width, height, INK.with_alpha(opacity));
        for (line, row) in self.lines.iter().zip(0..) {
            let y = top + 19.0 + row as f32 * LINE;
            centered_text(line, WIDTH / 2.0, y, 1.0, self.color.with_alpha(opacity));
        }
    }
}
