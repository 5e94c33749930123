//! Each module is a snippet of `docs/frameworks.md`. A browser test fails if the two differ.

pub mod dioxus_editor;
pub mod leptos_editor;
pub mod leptos_playlist;
pub mod leptos_saving;
pub mod yew_editor;
