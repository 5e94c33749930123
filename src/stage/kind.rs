//! The one difference between a local stage and a `Send` one: the bound on what it boxes.

use std::any::Any;
use std::marker::PhantomData;

use crate::step::Task;

pub(super) trait StageKind: 'static {
    type Event: ?Sized + 'static;
    type World: ?Sized + 'static;
    type Task: ?Sized + Task<Self::Event, Self::World, Output = ()>;
    /// A queue of posted events, all of one type.
    type EventQueue: ?Sized;

    fn as_any(events: &mut Self::EventQueue) -> &mut dyn Any;
}

macro_rules! stage_kind {
    ($Kind:ident $(+ $Send:ident)?) => {
        pub(super) struct $Kind<E: ?Sized, W: ?Sized>(PhantomData<fn(&E, &W)>);

        impl<E: ?Sized + 'static, W: ?Sized + 'static> StageKind for $Kind<E, W> {
            type Event = E;
            type World = W;
            type Task = dyn Task<E, W, Output = ()> $(+ $Send)?;
            type EventQueue = dyn Any $(+ $Send)?;

            fn as_any(events: &mut Self::EventQueue) -> &mut dyn Any {
                events
            }
        }
    };
}

stage_kind!(Local);
stage_kind!(Sendable + Send);
