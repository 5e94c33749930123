//! A host for a stage, whose calls return all that was said in them.

use behaviors::prelude::*;

use crate::support::{Cx, World, ms};

pub type Handle = StageHandle<char, World>;

#[derive(Default)]
pub struct Scene {
    pub stage: Stage<char, World>,
    pub world: World,
}

impl Scene {
    pub fn spawn<F: IntoFuture + 'static>(
        &mut self,
        make: impl FnOnce(Cx, Handle) -> F + 'static,
    ) -> BehaviorId {
        let handle = self.stage.handle();
        self.stage.spawn(|cx| make(cx, handle))
    }

    pub fn start(&mut self) -> String {
        self.call(Stage::start)
    }

    pub fn feed(&mut self, event: char) -> String {
        self.call(|stage, world| stage.feed(&event, world))
    }

    pub fn send(&mut self, id: BehaviorId, event: char) -> String {
        self.call(|stage, world| stage.send(id, &event, world))
    }

    pub fn tick(&mut self, millis: u64) -> String {
        self.call(|stage, world| stage.tick(ms(millis), world))
    }

    pub fn catch_up(&mut self, millis: u64) -> String {
        self.call(|stage, world| stage.catch_up(ms(millis), world))
    }

    pub fn cancel(&mut self, id: BehaviorId) -> String {
        self.call(|stage, world| stage.cancel(id, world))
    }

    pub fn clear(&mut self) -> String {
        self.call(Stage::clear)
    }

    /// Faults are said too, as `!name:message`, so that none goes unnoticed.
    fn call(&mut self, call: impl FnOnce(&mut Stage<char, World>, &mut World)) -> String {
        call(&mut self.stage, &mut self.world);
        for fault in self.stage.take_faults() {
            self.world.say(format!("!{}:{}", fault.name.unwrap_or_default(), fault.message));
        }
        self.world.heard()
    }
}

/// Says `name:event` for every event.
pub async fn echo(cx: Cx, name: impl std::fmt::Display) {
    cx.each(|event, world| world.say(format!("{name}:{event}"))).await;
}
