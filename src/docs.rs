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

/// Makes the snippets of a page into doctests.
macro_rules! pages {
    ($($(#[$condition:meta])* $name:ident = $path:literal;)*) => {$(
        #[cfg(doctest)]
        $(#[$condition])*
        #[doc = include_str!(concat!("../", $path))]
        mod $name {}
    )*};
}

pages! {
    readme = "README.md";
    actors = "docs/actors.md";
    guide = "docs/guide.md";
    hosts = "docs/hosts.md";
    inspection = "docs/inspection.md";
    laws = "docs/laws.md";
    parsing = "docs/parsing.md";
    parsing_languages = "docs/parsing-languages.md";
    parsing_protocols = "docs/parsing-protocols.md";
    #[cfg(feature = "save")]
    saving = "docs/saving.md";
    #[cfg(feature = "save")]
    snapshots = "docs/snapshots.md";
    stages = "docs/stages.md";
    state_machines = "docs/state-machines.md";
}
