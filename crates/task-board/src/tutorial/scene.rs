//! All that the tutorial asks of the page, so that a test can answer in its place.

use behaviors_web::prelude::*;

#[derive(Clone)]
pub struct Card {
    pub selector: String,
    pub task: String,
}

pub trait Scene {
    fn has_touch_screen(&self) -> bool;
    fn unfinished_card(&self) -> Option<Card>;
    /// Ends when `card` changes its column, with whether it is in Done.
    async fn landing(&self, cx: Cx, card: &Card) -> bool;
}

pub struct LivePage;

impl Scene for LivePage {
    fn has_touch_screen(&self) -> bool {
        let query = web_sys::window().and_then(|it| it.match_media("(pointer: coarse)").ok()?);
        query.is_some_and(|query| query.matches())
    }

    fn unfinished_card(&self) -> Option<Card> {
        let document = web_sys::window()?.document()?;
        let card = document.query_selector(":is(#todo, #doing) .card").ok()??;
        Some(Card { selector: format!("#{}", card.id()), task: card.text_content()? })
    }

    async fn landing(&self, cx: Cx, card: &Card) -> bool {
        cx.on("card-moved").at(&card.selector).await.closest("#done").is_some()
    }
}
