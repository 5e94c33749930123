//! The guide, and a page for each topic. Only rustdoc sees this module.
//!
//! | For | Read |
//! |---|---|
//! | a start | [`guide`], [`state_machines`] |
//! | the exact semantics | [`laws`] |
//! | running behaviors | [`hosts`], [`stages`], [`actors`], [`inspection`] |
//! | save games and rollback | [`saving`], [`snapshots`] |
//! | input streams | [`parsing`], [`parsing_protocols`], [`parsing_languages`], [`parsing_limits`] |
//! | a whole game | [`platformer`] |
//! | benchmarks | [`speed`], [`actors_speed`], [`saving_speed`], [`parsing_speed`] |
//! | choosing and upgrading | [`comparison`], [`compatibility`] |
//!
//! These are the files of the repository's `docs` folder. `behaviors-web` and `behaviors-bevy` have
//! pages of their own.

/// Makes each page a module, and so its snippets doctests.
macro_rules! pages {
    ($($(#[$condition:meta])* $name:ident = $file:literal;)*) => {
        macro_rules! link_script {
            () => {
                concat!(
                    "\n<script data-pages='", $($file, " ",)* "'>",
                    include_str!("links.js"),
                    "</script>",
                )
            };
        }
        $(
            $(#[$condition])*
            #[doc = include_str!(concat!("../../docs/", $file))]
            #[cfg_attr(not(doctest), doc = link_script!())]
            pub mod $name {}
        )*
    };
}

pages! {
    actors = "actors.md";
    actors_speed = "actors-speed.md";
    comparison = "comparison.md";
    compatibility = "compatibility.md";
    guide = "guide.md";
    hosts = "hosts.md";
    inspection = "inspection.md";
    laws = "laws.md";
    parsing = "parsing.md";
    parsing_languages = "parsing-languages.md";
    parsing_limits = "parsing-limits.md";
    parsing_protocols = "parsing-protocols.md";
    parsing_speed = "parsing-speed.md";
    platformer = "platformer.md";
    #[cfg(any(feature = "save", not(doctest)))]
    saving = "saving.md";
    saving_speed = "saving-speed.md";
    #[cfg(any(feature = "save", not(doctest)))]
    snapshots = "snapshots.md";
    speed = "speed.md";
    stages = "stages.md";
    state_machines = "state-machines.md";
}
