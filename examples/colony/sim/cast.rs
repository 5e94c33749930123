//! Who plays, and the one function that makes each of them.

use std::rc::Rc;

pub use super::post::{Cx, Event, Post};
use super::world::Colony;
use super::{boss, mind, quest, shopkeeper};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub enum Role {
    Colonist(u32),
    Shopkeeper,
    Boss,
    Quest,
}

/// In spawn order, which settles whatever happens at the same instant.
pub fn roles(colony: &Colony) -> impl Iterator<Item = Role> + use<> {
    let colonists = (0..colony.colonists.len() as u32).map(Role::Colonist);
    colonists.chain([Role::Shopkeeper, Role::Boss, Role::Quest])
}

pub async fn act(cx: Cx<Colony>, role: Role, post: Rc<Post>) {
    match role {
        Role::Colonist(id) => mind::live(cx, id as usize, &post).await,
        Role::Shopkeeper => match shopkeeper::keep_shop(cx, &post).await {},
        Role::Boss => boss::haunt(cx, &post).await,
        Role::Quest => quest::pursue(cx).await,
    }
}
