//! Rectangles in whole CSS pixels of the viewport.

/// A width and a height.
pub(crate) type Size = (i32, i32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rect {
    pub(crate) left: i32,
    pub(crate) top: i32,
    pub(crate) right: i32,
    pub(crate) bottom: i32,
}

impl Rect {
    pub(crate) fn new((left, top): (i32, i32), (width, height): Size) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    pub(crate) fn size(self) -> Size {
        (self.width(), self.height())
    }

    pub(crate) fn width(self) -> i32 {
        self.right - self.left
    }

    pub(crate) fn height(self) -> i32 {
        self.bottom - self.top
    }

    pub(crate) fn is_empty(self) -> bool {
        self.width() <= 0 || self.height() <= 0
    }

    pub(crate) fn holds(self, (x, y): (f64, f64)) -> bool {
        (self.left..self.right).contains(&(x as i32))
            && (self.top..self.bottom).contains(&(y as i32))
    }

    pub(crate) fn center(self) -> (i32, i32) {
        (self.left + self.width() / 2, self.top + self.height() / 2)
    }

    /// Moves each edge by that edge of `by`.
    pub(crate) fn moved(self, by: Self) -> Self {
        Self {
            left: self.left + by.left,
            top: self.top + by.top,
            right: self.right + by.right,
            bottom: self.bottom + by.bottom,
        }
    }

    pub(crate) fn at_least_a_pixel(self) -> Self {
        Self::new((self.left, self.top), (self.width().max(1), self.height().max(1)))
    }

    pub(crate) fn grown(self, by: i32) -> Self {
        self.moved(Self { left: -by, top: -by, right: by, bottom: by })
    }

    /// The overlap, or an empty rectangle on the nearest edge of `bounds`.
    pub(crate) fn within(self, bounds: Self) -> Self {
        let x = |x: i32| x.max(bounds.left).min(bounds.right);
        let y = |y: i32| y.max(bounds.top).min(bounds.bottom);
        Self { left: x(self.left), top: y(self.top), right: x(self.right), bottom: y(self.bottom) }
    }

    /// The area of the overlap.
    pub(crate) fn overlap(self, other: Self) -> i64 {
        let (width, height) = self.within(other).size();
        i64::from(width) * i64::from(height)
    }

    /// The smallest that holds all of `rects`.
    pub(crate) fn around(rects: &[Self]) -> Self {
        rects.iter().copied().reduce(Self::union).unwrap_or_default()
    }

    fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }
}
