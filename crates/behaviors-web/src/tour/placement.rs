//! Chooses where the popover goes. This is arithmetic alone, the same in every browser.

use super::options::{Align, Side};
use crate::geometry::{Rect, Size};

/// Less than this is no use to a popover, even to one that scrolls.
const LEAST_ROOM: Size = (168, 88);

pub(super) struct Layout<'a> {
    pub(super) viewport: Rect,
    /// What must stay uncovered.
    pub(super) target: Rect,
    /// What had better stay uncovered.
    pub(super) others: &'a [Rect],
    /// What to sit beside, the best first.
    pub(super) anchors: &'a [Rect],
    pub(super) side: Side,
    pub(super) align: Align,
    pub(super) is_right_to_left: bool,
    /// Kept from the anchor and from the edges of the viewport.
    pub(super) gap: i32,
}

impl Layout<'_> {
    /// Of the places that leave the target clear, the first that covers least of the others.
    pub(super) fn clear_place(&self, size: Size) -> Option<Rect> {
        let sides = match self.side {
            Side::Top => [Side::Top, Side::Bottom, Side::End, Side::Start],
            Side::Bottom => [Side::Bottom, Side::Top, Side::End, Side::Start],
            Side::Start => [Side::Start, Side::End, Side::Bottom, Side::Top],
            Side::End => [Side::End, Side::Start, Side::Bottom, Side::Top],
        };
        let mut best = None;
        let mut consider = |place: Rect| {
            let covered: i64 = self.others.iter().map(|other| place.overlap(*other)).sum();
            let is_clear = place.within(self.screen()) == place && place.overlap(self.target) == 0;
            if is_clear && best.is_none_or(|(_, least)| covered < least) {
                best = Some((place, covered));
            }
        };
        for &anchor in self.anchors {
            sides.iter().for_each(|&side| consider(self.beside(anchor, side, size)));
        }
        self.docks(size).iter().for_each(|&dock| consider(dock));
        best.map(|(place, _)| place)
    }

    /// The largest size that has a [clear place](Self::clear_place).
    pub(super) fn most_room(&self) -> Option<Size> {
        let (screen, taken) = (self.screen(), self.target.grown(self.gap));
        let rooms = [
            Rect { bottom: taken.top, ..screen },
            Rect { top: taken.bottom, ..screen },
            Rect { right: taken.left, ..screen },
            Rect { left: taken.right, ..screen },
        ];
        let sizes = rooms.iter().map(|room| room.within(screen).size());
        sizes
            .filter(|&(width, height)| width >= LEAST_ROOM.0 && height >= LEAST_ROOM.1)
            .max_by_key(|&(width, height)| width * height)
    }

    /// For a target that fills the screen: the end of the screen that covers less of it.
    pub(super) fn docked(&self, size: Size) -> Rect {
        let [bottom, top] = self.docks(size);
        if top.overlap(self.target) < bottom.overlap(self.target) { top } else { bottom }
    }

    /// Small enough that nothing is covered at both ends of the screen.
    pub(super) fn room_in_dock(&self) -> Size {
        (self.screen().width(), self.viewport.height() * 2 / 5)
    }

    fn screen(&self) -> Rect {
        self.viewport.grown(-self.gap)
    }

    fn docks(&self, size @ (width, height): Size) -> [Rect; 2] {
        let screen = self.screen();
        let left = screen.left + (screen.width() - width) / 2;
        [screen.bottom - height, screen.top].map(|top| Rect::new((left, top), size))
    }

    /// It is shifted along that side to stay on the screen.
    fn beside(&self, anchor: Rect, side: Side, size @ (width, height): Size) -> Rect {
        let screen = self.screen();
        let align = if side.is_above_or_below() == self.side.is_above_or_below() {
            self.align
        } else {
            Align::Center
        };
        let along = |start: i32, end: i32, length: i32, is_mirrored| match align {
            Align::Center => (start + end - length) / 2,
            _ if (align == Align::Start) != is_mirrored => start,
            _ => end - length,
        };
        let left = along(anchor.left, anchor.right, width, self.is_right_to_left);
        let left = left.min(screen.right - width).max(screen.left);
        let top = along(anchor.top, anchor.bottom, height, false);
        let top = top.min(screen.bottom - height).max(screen.top);
        let corner = match side {
            Side::Top => (left, anchor.top - self.gap - height),
            Side::Bottom => (left, anchor.bottom + self.gap),
            _ if (side == Side::Start) == self.is_right_to_left => (anchor.right + self.gap, top),
            _ => (anchor.left - self.gap - width, top),
        };
        Rect::new(corner, size)
    }
}

impl Side {
    fn is_above_or_below(self) -> bool {
        matches!(self, Self::Top | Self::Bottom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn layout(screen: Size, anchors: &[Rect]) -> Layout<'_> {
        Layout {
            viewport: Rect::new((0, 0), screen),
            target: anchors[anchors.len() - 1],
            others: &[],
            anchors,
            side: Side::Bottom,
            align: Align::Center,
            is_right_to_left: false,
            gap: 12,
        }
    }

    #[test]
    fn a_menu_that_opens_under_the_target_sends_the_popover_above() {
        let (target, menu) =
            ([Rect::new((400, 300), (100, 40))], [Rect::new((400, 340), (100, 90))]);
        let layout = Layout { others: &menu, ..layout((1000, 700), &target) };
        assert_eq!(layout.clear_place((300, 200)), Some(Rect::new((300, 88), (300, 200))));
    }

    #[test]
    fn when_all_that_is_lit_leaves_no_room_the_target_alone_is_spared() {
        let anchors = [Rect::new((0, 150), (360, 400)), Rect::new((130, 400), (100, 90))];
        let place = layout((360, 640), &anchors).clear_place((336, 230));
        assert_eq!(place, Some(Rect::new((12, 158), (336, 230))));
    }

    #[test]
    fn a_target_of_up_to_a_third_of_the_screen_is_never_covered() {
        let mut rng = fastrand::Rng::with_seed(18);
        for _ in 0..20_000 {
            let (short, long) = (rng.i32(320..900), rng.i32(568..1400));
            let screen @ (width, height) = if rng.bool() { (short, long) } else { (long, short) };
            let size = (rng.i32(1..width / 3), rng.i32(1..height / 3));
            let corner = (rng.i32(0..width - size.0), rng.i32(0..height - size.1));
            let target = [Rect::new(corner, size)];
            let layout = Layout {
                side: rng.choice([Side::Top, Side::Bottom, Side::Start, Side::End]).unwrap(),
                align: rng.choice([Align::Start, Align::Center, Align::End]).unwrap(),
                is_right_to_left: rng.bool(),
                ..layout(screen, &target)
            };
            let place = layout.clear_place((360.min(width - 24), rng.i32(100..500)));
            let place = place.or_else(|| layout.clear_place(layout.most_room()?));
            let place = place.unwrap_or_else(|| panic!("no place by {target:?} in {screen:?}"));
            assert_eq!((place.overlap(target[0]), place.within(layout.viewport)), (0, place));
        }
    }
}
