//! Text by reference. The simulation stores ids, so its hash does not depend on any wording.

use hullsong_galaxy::{Galaxy, Square};
use serde::{Deserialize, Serialize};

use crate::{EncounterCatalogue, People};

/// A text in a script that the simulation can refer to: a stage's text, a `tell` or an actor's name.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "String")]
pub struct ScriptText {
    /// Assigned when the script is added to an [`EncounterCatalogue`].
    pub(crate) id: Option<TextId>,
    template: String,
}

impl ScriptText {
    /// The text as it is written, with placeholders such as `{people}`.
    pub fn template(&self) -> &str {
        &self.template
    }

    /// Whether the script gives no text here.
    pub fn is_empty(&self) -> bool {
        self.template.is_empty()
    }
}

impl From<String> for ScriptText {
    fn from(template: String) -> Self {
        Self { id: None, template }
    }
}

/// Identifies a [`ScriptText`] by its position. Texts are numbered within their stage or item, so
/// editing one stage leaves the ids of all other stages as they are.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TextId {
    pub(crate) owner: TextOwner,
    pub(crate) index: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum TextOwner {
    Stage { encounter: String, stage: String },
    Item(String),
}

/// What the placeholders of a text stand for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TextContext {
    /// The index of the people that `{people}` and `{care}` refer to.
    pub people: Option<usize>,
    /// The system that `{system}` names, or `None` between the stars.
    pub system: Option<Square>,
    /// The system that `{goal}` names.
    pub goal: Option<Square>,
}

/// Text for the player, stored as ids. [`Narrator::words`] turns it into a string.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "StoredMessage")]
pub struct Message(Vec<Fragment>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Fragment {
    Quote { id: TextId, context: TextContext },
    Verbatim(String),
}

/// A save of format 1 holds the finished words where a later one holds fragments.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a message must be a text or a list of references to texts")]
enum StoredMessage {
    Words(String),
    Fragments(Vec<Fragment>),
}

impl From<StoredMessage> for Message {
    fn from(stored: StoredMessage) -> Self {
        match stored {
            StoredMessage::Words(words) => Self::verbatim(words),
            StoredMessage::Fragments(fragments) => Self(fragments),
        }
    }
}

impl Message {
    pub(crate) fn quote(text: &ScriptText, context: TextContext) -> Self {
        match &text.id {
            Some(id) if !text.is_empty() => Self(vec![Fragment::Quote { id: id.clone(), context }]),
            _ => Self::default(),
        }
    }

    /// A message of finished words, for a save that holds no id for them.
    pub fn verbatim(words: String) -> Self {
        if words.is_empty() { Self::default() } else { Self(vec![Fragment::Verbatim(words)]) }
    }

    /// Whether the message says nothing.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// This message and then `next`, as one.
    pub fn followed_by(mut self, next: &Self) -> Self {
        self.0.extend_from_slice(&next.0);
        self
    }
}

/// Looks up the words of a [`Message`], and fills in the names of peoples and systems.
#[derive(Clone, Copy, Debug)]
pub struct Narrator<'a> {
    /// The scripts that hold the texts.
    pub catalogue: &'a EncounterCatalogue,
    /// The galaxy that names the systems.
    pub galaxy: &'a Galaxy,
    /// The peoples of that galaxy.
    pub peoples: &'a [People],
}

impl Narrator<'_> {
    /// The words of `message`. A text that is no longer in the catalogue is left out.
    pub fn words(self, message: &Message) -> String {
        let fragments = message.0.iter().filter_map(|fragment| match fragment {
            Fragment::Quote { id, context } => Some(self.fill(self.catalogue.text(id)?, *context)),
            Fragment::Verbatim(words) => Some(words.clone()),
        });
        fragments.collect::<Vec<_>>().join(" ")
    }

    /// Replaces the placeholders in `template`, such as an encounter's title or a choice's label.
    pub fn fill(self, template: &str, context: TextContext) -> String {
        let people = context.people.and_then(|index| self.peoples.get(index));
        let system_name = |square: Option<Square>, fallback: &str| {
            square.map_or_else(|| fallback.into(), |square| self.galaxy.name(square))
        };
        template
            .replace("{people}", people.map_or("strangers", |people| &people.name))
            .replace("{care}", people.map_or("cargo", |people| people.prized.title()))
            .replace("{system}", &system_name(context.system, "deep space"))
            .replace("{goal}", &system_name(context.goal, "nowhere"))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::LazyLock;

    use super::*;
    use crate::{Effect, EncounterState};

    static GALAXY: LazyLock<Galaxy> = LazyLock::new(|| Galaxy::new(1));

    fn catalogue(greeting: &str) -> EncounterCatalogue {
        let file = format!(
            r#"[[encounters]]
            id = "buoy"
            title = "A buoy"
            [[encounters.stages]]
            id = "blinking"
            text = "{greeting}"
            choices = [{{ say = "Wave", do = [{{ tell = "Go to {{goal}}." }}] }}]"#
        );
        let mut catalogue = EncounterCatalogue::default();
        catalogue.add(&toml::from_str(&file).unwrap());
        catalogue
    }

    /// The reply to the choice, followed by the text of the stage.
    fn message(catalogue: &EncounterCatalogue) -> Message {
        let stage = &catalogue.encounter("buoy").unwrap().stages[0];
        let Effect::Tell(reply) = &stage.choices[0].effects[0] else { panic!("it is a `tell`") };
        let state = EncounterState { goal: Some(hullsong_galaxy::CENTRE), ..Default::default() };
        state.quote(reply, None).followed_by(&state.quote(&stage.text, None))
    }

    fn words(catalogue: &EncounterCatalogue, stored: &[u8]) -> String {
        let narrator = Narrator { catalogue, galaxy: &GALAXY, peoples: &[] };
        narrator.words(&rmp_serde::from_slice(stored).unwrap())
    }

    #[test]
    fn correcting_a_typo_changes_the_words_but_not_what_is_stored() {
        let [typo, corrected] = ["Helo.", "Hello."].map(catalogue);
        let stored = rmp_serde::to_vec_named(&message(&typo)).unwrap();
        assert_eq!(stored, rmp_serde::to_vec_named(&message(&corrected)).unwrap());
        assert_eq!(words(&typo, &stored), "Go to The Well. Helo.");
        assert_eq!(words(&corrected, &stored), "Go to The Well. Hello.");
    }

    #[test]
    fn finished_words_from_a_save_survive_saving_again() {
        let message: Message = rmp_serde::from_slice(&rmp_serde::to_vec("Hail.").unwrap()).unwrap();
        let stored = rmp_serde::to_vec_named(&message).unwrap();
        assert_eq!(words(&EncounterCatalogue::default(), &stored), "Hail.");
    }

    #[test]
    fn a_text_whose_mod_is_gone_is_left_out() {
        let stored = rmp_serde::to_vec_named(&message(&catalogue("Hello."))).unwrap();
        assert_eq!(words(&EncounterCatalogue::default(), &stored), "");
    }
}
