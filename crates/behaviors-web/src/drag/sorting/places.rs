//! Aims a carried item at a place among the others.

use web_sys::Element;

use super::preview::Preview;
use super::slots::Flow;
use super::survey::Survey;
use crate::drag::aim::{self, Aim, Arrow, Spot};
use crate::drag::press::Point;
use crate::drag::rules::Rules;
use crate::geometry::{Rect, scrolling};

pub(in crate::drag) struct AtPlaces<'a> {
    rules: &'a Rules,
    item: Element,
    /// Of the container that the item is over.
    survey: Option<Survey>,
    preview: Option<Preview>,
}

impl<'a> AtPlaces<'a> {
    pub(in crate::drag) fn new(rules: &'a Rules, item: Element) -> Self {
        Self { rules, item, survey: None, preview: None }
    }

    fn survey(&mut self, container: &Element) -> &Survey {
        if self.survey.take_if(|it| it.container != *container || it.is_out_of_date()).is_some() {
            self.preview = None;
        }
        self.survey.get_or_insert_with(|| Survey::of(container, self.rules, &self.item))
    }

    fn spot(&mut self, target: Element, place: impl FnOnce(&Survey) -> usize) -> Spot {
        let survey = self.survey(&target);
        Spot { rank: Some(survey.rank(place(survey))), target }
    }
}

impl Aim for AtPlaces<'_> {
    fn under(&mut self, target: Element, (x, y): Point) -> Spot {
        let point = Rect::new((x as i32, y as i32), (0, 0));
        self.spot(target, |survey| survey.slots.place_at(survey.frame().local(point).center()))
    }

    fn beside(&mut self, from: Option<&Spot>, arrow: Arrow) -> Option<Spot> {
        let here = from.and_then(|from| from.rank).map_or(0, |rank| rank.shown);
        let stride = from.and_then(|from| {
            let slots = &self.survey(&from.target).slots;
            Some((from, stride(slots.flow, here, slots.count(), arrow)?))
        });
        let (target, place) = match stride {
            Some((from, stride)) => (from.target.clone(), here.saturating_add_signed(stride)),
            None => (aim::next_target(self.rules, &self.item, from, arrow)?, here),
        };
        let spot = self.spot(target, |_| place);
        self.show(Some(&spot));
        let (survey, rank) = self.survey.as_ref().zip(spot.rank)?;
        scrolling::uncover(&survey.holder, || {
            survey.frame().on_screen(survey.slots.room(rank.shown))
        });
        Some(spot)
    }

    fn revise(&mut self, Spot { target, rank }: Spot) -> Spot {
        self.spot(target, |survey| rank.map(|rank| rank.shown).or(survey.slots.own).unwrap_or(0))
    }

    fn is_out_of_date(&self) -> bool {
        self.survey.as_ref().is_some_and(Survey::is_out_of_date)
    }

    fn show(&mut self, spot: Option<&Spot>) {
        match self.survey.as_ref().zip(spot.and_then(|spot| spot.rank)) {
            Some((survey, rank)) => {
                let preview = self.preview.get_or_insert_with(|| Preview::new(survey, &self.item));
                preview.show(survey, rank.shown);
            }
            None => (self.preview, self.survey) = (None, None),
        }
    }
}

/// How many places `arrow` moves the item, or `None` if it leads to another container.
fn stride(flow: Flow, here: usize, count: usize, arrow: Arrow) -> Option<isize> {
    let length = match (flow, arrow.is_vertical()) {
        (Flow::Down, false) | (Flow::Across, true) => return None,
        (Flow::Grid(across), true) => {
            let edge_row = if arrow.is_onward() { (count - 1) / across } else { 0 };
            (here / across != edge_row).then_some(across)?
        }
        _ => 1,
    };
    Some(if arrow.is_onward() { length.cast_signed() } else { -length.cast_signed() })
}
