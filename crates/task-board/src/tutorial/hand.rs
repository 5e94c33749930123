//! The words for each way of moving a card.

#[derive(Clone, Copy, PartialEq)]
pub enum Hand {
    Mouse,
    Finger,
    Keyboard,
}

impl Hand {
    pub fn instruction(self, task: &str) -> String {
        match self {
            Self::Mouse => format!("Drag “{task}” to Done."),
            Self::Finger => format!("Hold “{task}” until it lifts, then slide it to Done."),
            Self::Keyboard => format!(
                "Take “{task}” to Done: Space picks it up, the arrow keys move it, and Space drops it."
            ),
        }
    }

    pub fn hint(self) -> &'static str {
        match self {
            Self::Mouse => "Done is the last column. With a finger, hold the card until it lifts.",
            Self::Finger => "Keep your finger still on the card for a moment first.",
            Self::Keyboard => "Done is the last column: press Right until it is outlined.",
        }
    }
}
