//! The opening or the ending: three paragraphs that fade in, which one press skips.

use hullsong_scene::design_portrait;

use crate::prelude::*;

const BETWEEN_PARAGRAPHS_S: f32 = 1.2;
const PROSE: TextStyle = TextStyle { size: 19.0, colour: theme::BRIGHT, ..theme::BODY };
/// A press this soon is left over from the fight or the menu before.
const DEAF_S: f32 = 0.3;

pub(crate) struct StoryScreen {
    story: Story,
    age_s: f32,
}

impl StoryScreen {
    pub(crate) fn new(story: Story) -> Self {
        Self { story, age_s: 0.0 }
    }
}

impl Screen for StoryScreen {
    fn name(&self) -> String {
        "Story".into()
    }

    fn update(&mut self, seconds: f32, _: &mut Context) {
        self.age_s += seconds;
    }

    fn press(&mut self, press: Press, cx: &mut Context) {
        let is_deaf = self.story == Story::Ending && self.age_s < DEAF_S;
        if cx.action(press, &[Action::Choose, Action::Back]).is_some() && !is_deaf {
            ScreenAction::Close.perform(cx);
        }
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        let title = self.story.title().to_uppercase();
        let own = cx.view.run().and(cx.view.player());
        let aside =
            own.map(|own| Aside { picture: design_portrait(own.ship().layout()), badge: None });
        let is_told =
            self.age_s > BETWEEN_PARAGRAPHS_S * (self.story.paragraphs().len() - 1) as f32;
        let prompts: [Prompt; 1] = [(if is_told { "Go on" } else { "Skip" }, &[Action::Choose])];
        let dialog = Dialog::new(&title).width(600.0).aside(aside).prompts(&prompts);
        dialog.show(ui, cx, |ui, cx| {
            ui.scroll("story", cx.input, |ui| {
                for (paragraph, index) in self.story.paragraphs().into_iter().zip(0_u8..) {
                    let opacity = 0.25 + self.age_s - BETWEEN_PARAGRAPHS_S * f32::from(index);
                    ui.set_opacity(opacity.clamp(0.0, 1.0));
                    ui.text(paragraph, PROSE);
                    ui.add_space(16.0);
                }
            });
        });
    }
}
