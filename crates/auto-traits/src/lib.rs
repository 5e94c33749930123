//! The auto traits of what the released `async fn`s and `impl Trait`s return, which rustdoc does
//! not show. Nothing here runs: a lost trait is a compile error.

#![allow(dead_code)]

macro_rules! have {
    ($($Trait:ident),+: $($value:expr),+ $(,)?) => {{
        #[allow(unused_imports)]
        use std::panic::{RefUnwindSafe, UnwindSafe};
        fn check(_: impl $($Trait +)+) {}
        $(check($value);)+
    }};
}

mod bevy_crate;
mod core_crate;
mod web_crate;
