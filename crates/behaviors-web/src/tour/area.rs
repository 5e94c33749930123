//! A part of a target that has no element of its own.

use crate::geometry::Rect;

/// A rectangle of a step's target, for [`Step::area`](super::Step::area).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    corner: (f64, f64),
    size: (f64, f64),
    whole: Option<(f64, f64)>,
}

impl Area {
    /// In CSS pixels, from the top left corner of the target.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors_web::tour::Area;
    /// let toolbar = Area::new(0.0, 0.0, 300.0, 40.0);
    /// ```
    #[must_use]
    pub fn new(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self { corner: (x, y), size: (width, height), whole: None }
    }

    /// Measures it in the app's own units instead, of which the whole target has `width` by `height`
    /// however the page scales it.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors_web::tour::Area;
    /// let left_half = Area::new(0.0, 0.0, 0.5, 1.0).out_of(1.0, 1.0);
    /// ```
    #[must_use]
    pub fn out_of(self, width: f64, height: f64) -> Self {
        Self { whole: Some((width, height)), ..self }
    }

    /// Where it is on the screen, given where the target is.
    pub(super) fn on(self, target: Rect, zoom: f64) -> Rect {
        let (across, down) = self.whole.map_or((zoom, zoom), |(width, height)| {
            (f64::from(target.width()) / width, f64::from(target.height()) / height)
        });
        let x = |x: f64| target.left.saturating_add((x * across).round() as i32);
        let y = |y: f64| target.top.saturating_add((y * down).round() as i32);
        let ((left, top), (width, height)) = (self.corner, self.size);
        Rect { left: x(left), top: y(top), right: x(left + width), bottom: y(top + height) }
            .within(target)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_area_is_scaled_with_its_target_and_never_leaves_it() {
        let target = Rect::new((100, 50), (200, 100));
        let area = Area::new(10.0, 20.0, 30.0, 10.0);
        assert_eq!(area.on(target, 1.0), Rect::new((110, 70), (30, 10)));
        assert_eq!(area.out_of(100.0, 50.0).on(target, 3.0), Rect::new((120, 90), (60, 20)));
        for wild in [Area::new(f64::NAN, -1e99, 1e99, f64::INFINITY), area.out_of(0.0, 0.0)] {
            assert_eq!(wild.on(target, 1.0).within(target), wild.on(target, 1.0));
        }
    }
}
