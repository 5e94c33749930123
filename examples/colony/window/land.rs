//! Draws the map and everyone on it, and finds who was clicked.

use macroquad::prelude::*;

use super::panel;
use super::style::{ASH, BLOOD, CHALK, CLEARING, GOLD, MEADOW, NIGHT, TIMBER};
use super::style::{color_of, width_of, write};
use crate::sim::colonist::Doing;
use crate::sim::map::{Map, Point};
use crate::sim::world::{Colony, DANGER};

/// How near to a colonist a click must be, in pixels.
const REACH: f32 = 20.0;

/// The map, fitted into a square at the window's left.
pub struct View {
    pub side: f32,
    scale: f32,
}

impl View {
    pub fn new(map: Map) -> Self {
        let side = screen_height().min(screen_width() - panel::WIDTH).max(100.0);
        Self { side, scale: side / map.width() }
    }

    pub fn colonist_at(&self, click: Vec2, colony: &Colony) -> Option<u32> {
        let places = colony.colonists.iter().map(|it| self.pixel(it.position(colony.frame)));
        let near = places.map(|it| it.distance(click)).zip(0..).filter(|it| it.0 < REACH);
        near.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, id)| id)
    }

    pub fn draw(&self, colony: &Colony, watched: u32) {
        draw_rectangle(0.0, 0.0, self.side, self.side, MEADOW);
        for village in 0..colony.map.villages() {
            self.disc(colony.map.workshop(village), 67.0, CLEARING);
            self.disc(colony.map.workshop(village), 23.0, TIMBER);
        }
        self.market(colony.map.market());
        self.disc(colony.boss.position, DANGER, BLOOD.with_alpha(0.16));
        let size = (4.0 * self.scale).clamp(1.0, 6.0).round();
        for colonist in &colony.colonists {
            let corner = (self.pixel(colonist.position(colony.frame)) - size / 2.0).round();
            draw_rectangle(corner.x, corner.y, size, size, color_of(colonist.doing));
        }
        self.boss(self.pixel(colony.boss.position));
        let ring = self.pixel(colony.colonists[watched as usize].position(colony.frame));
        draw_poly_lines(ring.x, ring.y, 32, 9.0, 0.0, 2.5, CHALK);
        // The boss's range may reach past the map.
        draw_rectangle(self.side, 0.0, screen_width(), screen_height(), NIGHT);
    }

    fn market(&self, middle: Point) {
        self.disc(middle, 50.0, color_of(Doing::Trading).with_alpha(0.14));
        let Vec2 { x, y } = self.pixel(middle);
        draw_rectangle(x - 9.0, y - 2.0, 18.0, 11.0, CHALK);
        let eaves = |side: f32| vec2(x + 13.0 * side, y - 2.0);
        draw_triangle(eaves(-1.0), eaves(1.0), vec2(x, y - 13.0), color_of(Doing::Trading));
        draw_rectangle(x - 2.0, y + 2.0, 4.0, 7.0, NIGHT);
        write(
            "market",
            vec2(x - width_of("market") / 2.0, y + 50.0 * self.scale + 13.0),
            16.0,
            ASH,
        );
    }

    fn boss(&self, at: Vec2) {
        draw_poly(at.x, at.y, 24, 13.0, 0.0, BLOOD);
        for side in [vec2(-1.0, 1.0), vec2(1.0, 1.0)] {
            let point = |x, y| at + vec2(x, y) * side;
            draw_triangle(point(4.0, -11.0), point(12.0, -4.0), point(15.0, -19.0), CHALK);
            draw_triangle(point(2.0, 1.0), point(9.0, -4.0), point(8.0, 3.0), GOLD);
        }
    }

    fn disc(&self, middle: Point, radius: f32, color: Color) {
        let middle = self.pixel(middle);
        draw_poly(middle.x, middle.y, 48, radius * self.scale, 0.0, color);
    }

    fn pixel(&self, point: Point) -> Vec2 {
        vec2(point.x, point.y) * self.scale
    }
}
