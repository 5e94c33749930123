//! Runs a tour on a stand-in for the page, and on the test's clock.

use std::rc::Rc;
use std::time::Duration;

use behaviors::{Behavior, Status};

use crate::event::{Cx, Event};
use crate::failure::Failure;
use crate::tour::boxed::Boxed;
use crate::tour::outcome::Ending;
use crate::tour::stand_in::StandIn;

const FRAME: Duration = Duration::from_millis(16);
/// A tour that shows no new step for this many frames is at rest, whatever it animates.
const STILL_FRAMES: u32 = 4;
const MOST_STEPS_UNATTENDED: usize = 200;

pub(super) type Start<T> = Rc<dyn Fn(Cx) -> Boxed<'static, Ending<T>>>;

pub(super) struct Driver<T> {
    pub(super) stand_in: Rc<StandIn>,
    pub(super) ending: Option<Ending<T>>,
    start: Start<T>,
    behavior: Behavior<Event, (), Ending<T>>,
}

impl<T: 'static> Driver<T> {
    pub(super) fn new(stand_in: Rc<StandIn>, start: Start<T>) -> Self {
        Self { stand_in, ending: None, behavior: Self::load(&start), start }
    }

    fn load(start: &Start<T>) -> Behavior<Event, (), Ending<T>> {
        let start = Rc::clone(start);
        Behavior::new(move |cx| start(cx))
    }

    /// A page that goes runs no exit actions, so this drops the behavior and does not cancel it.
    pub(super) fn reload(&mut self) {
        self.stand_in.during(|| self.behavior = Self::load(&self.start));
        self.ending = None;
    }

    /// Runs the tour as far as it goes while no time passes.
    pub(super) fn settle(&mut self) -> Result<(), String> {
        let (first, mut still) = (self.stand_in.showings.get(), 0);
        self.call(|behavior| behavior.start(&mut ()))?;
        while still < STILL_FRAMES
            && (self.behavior.needs().frames() || self.behavior.needs().woken())
        {
            let before = self.stand_in.showings.get();
            if before - first > MOST_STEPS_UNATTENDED {
                return Err(format!("{MOST_STEPS_UNATTENDED} steps in a row ended by themselves"));
            }
            self.call(|behavior| behavior.tick(Duration::ZERO, &mut ()))?;
            still = if self.stand_in.showings.get() == before { still + 1 } else { 0 };
        }
        Ok(())
    }

    /// Stops at each deadline, since a step whose goal is met there ends only with the next frame.
    pub(super) fn pass(&mut self, mut left: Duration) -> Result<(), String> {
        self.settle()?;
        while !left.is_zero() {
            let needs = self.behavior.needs();
            let limits = [needs.time_left(), needs.frames().then_some(FRAME)];
            let stride = limits.into_iter().flatten().fold(left, Duration::min);
            left -= stride;
            self.call(|behavior| behavior.tick(stride, &mut ()))?;
            self.settle()?;
        }
        Ok(())
    }

    fn call(
        &mut self,
        call: impl FnOnce(&mut Behavior<Event, (), Ending<T>>) -> Status<Ending<T>>,
    ) -> Result<(), String> {
        let failure = Failure::default();
        self.stand_in.during(|| {
            failure.catch(|| {
                if let Status::Done(ending) = call(&mut self.behavior) {
                    self.ending = Some(ending);
                }
            });
        });
        let trouble = failure.take().map(|error| error.to_string());
        trouble.or(self.stand_in.trouble.take()).map_or(Ok(()), Err)
    }
}
