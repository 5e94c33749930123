//! `Debug` for types whose fields are closures and futures.

macro_rules! opaque_debug {
    ($name:ident $(<$($parameter:ident $(: ?$sized:ident)?),*>)? $(where $($bounds:tt)*)?) => {
        impl$(<$($parameter $(: ?$sized)?),*>)? std::fmt::Debug for $name$(<$($parameter),*>)?
        $(where $($bounds)*)?
        {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    };
}

pub(crate) use opaque_debug;
