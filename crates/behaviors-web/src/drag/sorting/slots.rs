//! The arithmetic of making room in a list, a row or a grid. No answer looks at every box.
//!
//! Boxes are in reading order, and mirrored if that runs right to left. A *place* is the index that
//! the carried item would have among them.

use std::ops::Range;

use crate::geometry::{Rect, Size};

/// The thickness of the line between two boxes.
const LINE: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Flow {
    Down,
    Across,
    /// Rows of this many boxes.
    Grid(usize),
}

pub(super) struct Slots {
    pub(super) boxes: Vec<Rect>,
    pub(super) flow: Flow,
    /// Which of the boxes is the carried item's, if it is from here.
    pub(super) own: Option<usize>,
    /// The container, less its padding.
    pub(super) area: Rect,
    /// Between two boxes, across and down.
    pub(super) gap: Size,
    pub(super) carried: Size,
}

impl Flow {
    /// Gives `None` if there are too few boxes to tell.
    pub(super) fn of(boxes: &[Rect]) -> Option<Self> {
        let [first, _, ..] = boxes else { return None };
        Some(match boxes.iter().take_while(|it| is_level(**it, *first)).count().max(1) {
            1 => Self::Down,
            across if across == boxes.len() => Self::Across,
            across => Self::Grid(across),
        })
    }
}

impl Slots {
    pub(super) fn count(&self) -> usize {
        self.boxes.len() + usize::from(self.own.is_none())
    }

    /// This goes by where the boxes were, so making room never changes the answer.
    pub(super) fn place_at(&self, (x, y): (i32, i32)) -> usize {
        let passed = match self.flow {
            Flow::Down => self.boxes.partition_point(|it| it.center().1 < y),
            Flow::Across => self.boxes.partition_point(|it| it.center().0 < x),
            Flow::Grid(_) => return self.cell_at(x, y).min(self.count() - 1),
        };
        passed - usize::from(self.own.is_some_and(|own| own < passed))
    }

    /// The boxes that may be seen through `window`, whether or not they have made room.
    pub(super) fn near(&self, window: Rect) -> Range<usize> {
        let window = window.grown(self.carried.0.max(self.carried.1) + self.gap.0.max(self.gap.1));
        let (boxes, is_across) = (&self.boxes, self.flow == Flow::Across);
        let ends_before =
            |it: &Rect| if is_across { it.right < window.left } else { it.bottom < window.top };
        let is_begun =
            |it: &Rect| if is_across { it.left < window.right } else { it.top < window.bottom };
        boxes.partition_point(ends_before)..boxes.partition_point(is_begun)
    }

    /// How far the box `index` moves when the carried item takes `place`.
    pub(super) fn shift(&self, index: usize, place: usize) -> (i32, i32) {
        let from = self.boxes[index];
        let towards = |to: Rect| (to.left - from.left, to.top - from.top);
        let own = self.own.unwrap_or(self.boxes.len());
        let (neighbour, sign) = match index {
            _ if index == own => return towards(self.room(place)),
            _ if (place..own).contains(&index) => (index + 1, 1),
            _ if (own..=place).contains(&index) => (index - 1, -1),
            _ => return (0, 0),
        };
        match self.flow {
            Flow::Down => (0, sign * (self.carried.1 + self.gap.1)),
            Flow::Across => (sign * (self.carried.0 + self.gap.0), 0),
            Flow::Grid(_) => towards(self.slot(neighbour)),
        }
    }

    /// The room that the others make.
    pub(super) fn room(&self, place: usize) -> Rect {
        let (slot, (width, height)) = (self.slot(place), self.carried);
        let is_past_own = self.own.is_some_and(|own| own < place);
        match self.flow {
            Flow::Down if is_past_own => Rect { top: slot.bottom - height, ..slot },
            Flow::Down => Rect { bottom: slot.top + height, ..slot },
            Flow::Across if is_past_own => Rect { left: slot.right - width, ..slot },
            Flow::Across => Rect { right: slot.left + width, ..slot },
            Flow::Grid(_) => slot,
        }
    }

    /// Marks `place` between boxes that have not moved.
    pub(super) fn line(&self, place: usize) -> Rect {
        let slot = self.slot(place);
        let is_past_own = self.own.is_some_and(|own| own < place);
        let middle = |start, end, gap| if is_past_own { end + gap / 2 } else { start - gap / 2 };
        if self.flow == Flow::Down {
            let top = middle(slot.top, slot.bottom, self.gap.1) - LINE / 2;
            Rect { top, bottom: top + LINE, ..slot }
        } else {
            let left = middle(slot.left, slot.right, self.gap.0) - LINE / 2;
            Rect { left, right: left + LINE, ..slot }
        }
    }

    /// How much wider and higher the container must be to hold the carried item too.
    pub(super) fn growth(&self) -> Size {
        let end = self.room(self.count() - 1);
        // What overflows a pane already is not the carried item's doing.
        let lack = |overflow: i32, most: i32| overflow.min(most).max(0);
        match self.flow {
            _ if self.own.is_some() => (0, 0),
            Flow::Across => (lack(end.right - self.area.right, self.carried.0 + self.gap.0), 0),
            _ => (0, lack(end.bottom - self.area.bottom, end.height() + self.gap.1)),
        }
    }

    fn cell_at(&self, x: i32, y: i32) -> usize {
        let boxes = &self.boxes;
        let reached = boxes.partition_point(|it| it.bottom + self.gap.1 / 2 < y);
        let Some(&in_row) = boxes.get(reached) else { return reached };
        let start = boxes.partition_point(|it| !is_level(*it, in_row) && it.top < in_row.top);
        let row = &boxes[start..][..boxes[start..].partition_point(|it| is_level(*it, in_row))];
        let passed = row.partition_point(|it| it.right + self.gap.0 / 2 < x);
        let is_last_row = start + row.len() == boxes.len();
        start + if is_last_row { passed } else { passed.min(row.len().saturating_sub(1)) }
    }

    /// The box `index`, or where one more would go.
    fn slot(&self, index: usize) -> Rect {
        if let Some(&found) = self.boxes.get(index) {
            return found;
        }
        let (area, (width, height)) = (self.area, self.carried);
        let Some(&last) = self.boxes.last() else {
            let width = if self.flow == Flow::Down { area.width() } else { width };
            return Rect::new((area.left, area.top), (width, height));
        };
        let corner = match self.flow {
            Flow::Down => (last.left, last.bottom + self.gap.1),
            Flow::Grid(_) if last.right + self.gap.0 + last.width() > area.right + 1 => {
                (self.boxes[0].left, last.bottom + self.gap.1)
            }
            _ => (last.right + self.gap.0, last.top),
        };
        Rect::new(corner, last.size())
    }
}

fn is_level(one: Rect, other: Rect) -> bool {
    let overlap = one.bottom.min(other.bottom) - one.top.max(other.top);
    overlap * 2 > one.height().min(other.height())
}

#[cfg(test)]
mod tests {
    use super::*;

    const GAP: i32 = 10;
    const CELL: Size = (50, 40);

    /// What a browser would do with boxes of these lengths.
    fn lay_out(flow: Flow, lengths: &[i32]) -> Vec<Rect> {
        let start = |index| lengths[..index].iter().map(|length| length + GAP).sum();
        let place = |(index, &length): (usize, &i32)| match flow {
            Flow::Down => Rect::new((0, start(index)), (CELL.0, length)),
            Flow::Across => Rect::new((start(index), 0), (length, CELL.1)),
            Flow::Grid(across) => {
                let (column, row) = ((index % across) as i32, (index / across) as i32);
                Rect::new((column * (CELL.0 + GAP), row * (CELL.1 + GAP)), CELL)
            }
        };
        lengths.iter().enumerate().map(place).collect()
    }

    fn slots(flow: Flow, lengths: &[i32], own: Option<usize>, carried: i32) -> Slots {
        let across = if let Flow::Grid(across) = flow { across as i32 } else { 1 };
        Slots {
            boxes: lay_out(flow, lengths),
            flow,
            own,
            area: Rect::new((0, 0), (across * (CELL.0 + GAP) - GAP, 100)),
            gap: (GAP, GAP),
            carried: lay_out(flow, &[carried])[0].size(),
        }
    }

    #[test]
    fn every_box_is_shown_where_the_drop_would_put_it() {
        let mut rng = fastrand::Rng::with_seed(19);
        for _ in 0..5000 {
            let flow = rng.choice([Flow::Down, Flow::Across, Flow::Grid(3)]).unwrap();
            let lengths: Vec<i32> = (0..rng.usize(0..9)).map(|_| rng.i32(20..90)).collect();
            let own = rng.choice(0..lengths.len()).filter(|_| rng.bool());
            let carried = own.map_or(rng.i32(20..90), |own| lengths[own]);
            let slots = slots(flow, &lengths, own, carried);
            let place = rng.usize(0..slots.count());

            let mut order: Vec<_> = (0..lengths.len()).map(Some).filter(|it| *it != own).collect();
            order.insert(place, own);
            let dropped: Vec<i32> =
                order.iter().map(|it| it.map_or(carried, |it| lengths[it])).collect();
            let expected = lay_out(flow, &dropped);
            assert_eq!(slots.room(place), expected[place]);
            for (index, expected) in order.iter().zip(expected) {
                if let Some(index) = *index {
                    let ((x, y), from) = (slots.shift(index, place), slots.boxes[index]);
                    assert_eq!((from.left + x, from.top + y), (expected.left, expected.top));
                }
            }
        }
    }

    #[test]
    fn a_list_gives_way_at_the_middle_of_each_other_box() {
        let places = |own| {
            [-5, 15, 25, 65, 75, 125, 999]
                .map(|y| slots(Flow::Down, &[40; 3], own, 40).place_at((9, y)))
        };
        assert_eq!(places(None), [0, 0, 1, 1, 2, 3, 3]);
        assert_eq!(places(Some(1)), [0, 0, 1, 1, 1, 2, 2]);
    }

    #[test]
    fn a_grid_gives_the_nearest_cell() {
        let grid = slots(Flow::Grid(3), &[0; 5], None, 0);
        let points =
            [(-9, -9), (70, -9), (70, 20), (999, 20), (5, 60), (70, 60), (130, 60), (5, 999)];
        assert_eq!(points.map(|point| grid.place_at(point)), [0, 1, 1, 2, 3, 4, 5, 5]);
        assert_eq!(Flow::of(&grid.boxes), Some(Flow::Grid(3)));
    }

    #[test]
    fn few_of_a_thousand_boxes_are_near_a_window() {
        let list = slots(Flow::Down, &[40; 1000], None, 40);
        assert_eq!(list.near(Rect::new((0, 5000), (50, 500))), 98..112);
    }
}
