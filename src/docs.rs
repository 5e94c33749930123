//! Help for documenting a local type and its `Send` twin from one source.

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
