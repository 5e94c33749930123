use behaviors_web::prelude::{Cx, Drag, Host};
use leptos::prelude::*;

async fn keep_sorting(cx: Cx, songs: RwSignal<Vec<String>>) {
    let drag = Drag::new("#songs li", "#songs");
    loop {
        let Ok(sorted) = drag.next_sorted(cx).await else { continue };
        let Some(from) = sorted.from else { continue };
        songs.update(|songs| {
            let song = songs.remove(from.index);
            songs.insert(sorted.to.index, song);
        });
    }
}

#[component]
pub fn Playlist(songs: RwSignal<Vec<String>>) -> impl IntoView {
    Effect::new(move |_| Host::start(move |cx| keep_sorting(cx, songs)));
    view! {
        <ol id="songs" aria-label="Songs">
            <For each=move || songs.get() key=String::clone let:song>
                <li tabindex="0">{song}</li>
            </For>
        </ol>
    }
}
