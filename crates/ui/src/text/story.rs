//! The opening and the ending.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Story {
    Opening,
    Ending,
}

impl Story {
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Opening => "The call",
            Self::Ending => "The rest",
        }
    }

    pub(crate) fn paragraphs(self) -> [&'static str; 3] {
        match self {
            Self::Opening => [
                "You are a core: a small mind in a metal disc, left on the rim of the galaxy to mend \
                 other people's ships. For eleven years nobody has come.",
                "Then your hull begins to hum. It is one long note, from the very centre, and it has \
                 your serial number in it.",
                "Ten Wardens keep the road there. You bolt what you have round yourself, and go to \
                 ask who is singing.",
            ],
            Self::Ending => [
                "The Cantor comes apart, and there is nothing behind it but a core like yours, worn \
                 smooth. It came here to ask the same question, and stayed to keep the note going.",
                "The place where it sat is just your size. You look at it for a long time. Then you \
                 let the note end, and every gate in the galaxy stands open.",
                "Far out on the rim, an old hull is still humming to itself. Somebody will hear it, \
                 and start to build.",
            ],
        }
    }
}
