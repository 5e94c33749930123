//! Mounts the Leptos snippets, each behind a switch, so that they can be removed and come again.

use frameworks::leptos_editor::Editor;
use frameworks::leptos_playlist::Playlist;
use frameworks::leptos_saving::teach_saving;
use leptos::context::Provider;
use leptos::prelude::*;

#[component]
fn Songs() -> impl IntoView {
    let songs = RwSignal::new(["Dawn", "Noon", "Dusk", "Midnight"].map(String::from).into());
    // Nothing renders this.
    let unsaved = RwSignal::new(true);
    teach_saving(unsaved);
    let is_on = expect_context::<RwSignal<bool>>();
    let keep_and_close = move |_| {
        unsaved.set(false);
        is_on.set(false);
    };
    view! {
        <Playlist songs />
        <p>"Plays " <span id="order">{move || songs.get().join(", ")}</span></p>
        <button id="keep" on:click=move |_| unsaved.set(false)>"Keep"</button>
        " "
        <button id="close" on:click=keep_and_close>"Keep and close"</button>
    }
}

#[component]
fn Switched(name: &'static str, children: ChildrenFn) -> impl IntoView {
    let is_on = RwSignal::new(false);
    view! {
        <section>
            <label><input type="checkbox" id=format!("show-{name}") bind:checked=is_on />"Show the " {name}</label>
            <Provider value=is_on><Show when=move || is_on.get()>{children()}</Show></Provider>
        </section>
    }
}

fn main() {
    console_error_panic_hook::set_once();
    mount_to_body(|| {
        view! {
            <main>
                <h1>"On Leptos"</h1>
                <Switched name="editor"><Editor /></Switched>
                <Switched name="playlist"><Songs /></Switched>
            </main>
        }
    });
}
