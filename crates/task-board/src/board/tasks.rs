//! What is on the board, and the JSON that it is stored as.

use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Task {
    pub id: u32,
    pub text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tag: Option<String>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Tasks {
    pub todo: Vec<Task>,
    pub doing: Vec<Task>,
    pub done: Vec<Task>,
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

#[derive(Debug, PartialEq)]
pub enum Unreadable {
    Damaged(String),
    Version(u32),
}

impl Tasks {
    pub fn sample() -> Self {
        Self::from_json(include_str!("sample.json")).expect("the sample is valid")
    }

    pub fn from_json(json: &str) -> Result<Self, Unreadable> {
        let damaged = |error: serde_json::Error| Unreadable::Damaged(error.to_string());
        // The version comes first, since another version may have any other fields.
        match serde_json::from_str::<Versioned<()>>(json).map_err(damaged)?.version {
            VERSION => serde_json::from_str(json).map_err(damaged),
            other => Err(Unreadable::Version(other)),
        }
    }

    pub fn to_json(&self) -> String {
        let versioned = Versioned { version: VERSION, content: self };
        serde_json::to_string(&versioned).expect("tasks are plain data")
    }

    pub fn unused_id(&self) -> u32 {
        let all = || self.todo.iter().chain(&self.doing).chain(&self.done);
        (1..).find(|id| all().all(|task| task.id != *id)).expect("there are fewer tasks than ids")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GOLDEN: &str = include_str!("../../tests/golden/board-v1.json");

    #[test]
    fn a_board_of_version_1_opens_whole() {
        let tasks = Tasks::from_json(GOLDEN).unwrap();
        assert_eq!(
            tasks.todo[0],
            Task { id: 7, text: "Say \"hi\" to <b>Zoë</b>".into(), tag: None }
        );
        assert_eq!(tasks.unused_id(), 3);
        assert_eq!(tasks.to_json(), GOLDEN);
    }

    #[test]
    fn what_cannot_be_read_says_why() {
        assert_eq!(Tasks::from_json(r#"{"version":2,"lanes":[]}"#), Err(Unreadable::Version(2)));
        for (json, cause) in [(&GOLDEN[..20], "EOF"), (r#"{"version":1}"#, "missing field `todo`")]
        {
            let Err(Unreadable::Damaged(error)) = Tasks::from_json(json) else { panic!("{json}") };
            assert!(error.contains(cause), "{error}");
        }
    }
}
