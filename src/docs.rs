//! Help for writing and testing the documentation.

/// Opens an example that runs against `$Type` and calls it `$Shown`.
macro_rules! example {
    ($Type:ident as $Shown:ident) => {
        concat!(
            "# Examples\n\n```\n# use {behaviors::prelude::*, std::time::Duration};\n",
            "# use behaviors::",
            stringify!($Type),
            " as ",
            stringify!($Shown),
            ";"
        )
    };
}

pub(crate) use example;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}
