//! The one difference between a local stage and a `Send` one: the bound on what it boxes.

use std::any::Any;
use std::marker::PhantomData;

use crate::step::Task;

pub(super) trait Flavor: 'static {
    type Event: ?Sized + 'static;
    type World: ?Sized + 'static;
    type Task: ?Sized + Task<Self::Event, Self::World, Output = ()>;
    /// A queue of posted events, all of one type.
    type Mailbox: ?Sized;

    fn open(mailbox: &mut Self::Mailbox) -> &mut dyn Any;
}

macro_rules! flavor {
    ($Flavor:ident $(+ $Send:ident)?) => {
        pub(super) struct $Flavor<E: ?Sized, W: ?Sized>(PhantomData<fn(&E, &W)>);

        impl<E: ?Sized + 'static, W: ?Sized + 'static> Flavor for $Flavor<E, W> {
            type Event = E;
            type World = W;
            type Task = dyn Task<E, W, Output = ()> $(+ $Send)?;
            type Mailbox = dyn Any $(+ $Send)?;

            fn open(mailbox: &mut Self::Mailbox) -> &mut dyn Any {
                mailbox
            }
        }
    };
}

flavor!(Local);
flavor!(Sendable + Send);
