//! A page for each topic: the [host and a first project](web), [`tours`], [`dragging`] and
//! [`frameworks`]. Only rustdoc sees this module.

// The other files here are symbolic links, which `cargo package` replaces with copies.

macro_rules! link_script {
    () => {
        concat!(
            "\n<script data-pages='dragging.md frameworks.md tours.md web.md'>",
            include_str!("links.js"),
            "</script>",
        )
    };
}

macro_rules! page {
    ($name:ident) => {
        #[doc = include_str!(concat!(stringify!($name), ".md"))]
        #[cfg_attr(not(doctest), doc = link_script!())]
        pub mod $name {}
    };
}

page!(dragging);
page!(frameworks);
page!(tours);
page!(web);
