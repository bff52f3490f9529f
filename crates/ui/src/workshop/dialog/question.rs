//! What the workshop asks to have typed, and what it makes of the answer.

use hullsong_editor::{Edit, Socket};
use hullsong_ship::{Colour, Setting};

use super::Reply;
use crate::{
    bindings::Action,
    typing::{Sort, Typed, Typing},
    workshop::chores::{Chore, Then},
};

pub(in crate::workshop) enum Purpose {
    Name,
    SaveAs(Then),
    About,
    Number(Socket),
    Colour,
}

pub(in crate::workshop) struct Question {
    pub(in crate::workshop) purpose: Purpose,
    pub(in crate::workshop) typing: Typing,
}

impl Question {
    pub(in crate::workshop) fn new(purpose: Purpose, offer: &str) -> Self {
        let sort = match purpose {
            Purpose::Name | Purpose::SaveAs(_) => Sort::Name,
            Purpose::About => Sort::Prose,
            Purpose::Number(_) | Purpose::Colour => Sort::Figure,
        };
        Self { purpose, typing: Typing::new(sort, offer) }
    }

    pub(super) fn act(&mut self, action: Action) -> Reply {
        match self.typing.act(action) {
            Typed::Ignored => Reply::Ignored,
            Typed::Moved => Reply::Moved,
            Typed::Cancelled => Reply::Do(Chore::Nothing),
            Typed::Done => self.answer().map_or_else(|it| Reply::Refused(it.into()), Reply::Do),
        }
    }

    fn answer(&self) -> Result<Chore, &'static str> {
        let text = self.typing.text();
        match &self.purpose {
            Purpose::Name | Purpose::SaveAs(_) if text.is_empty() => Err("A ship needs a name."),
            Purpose::Name => Ok(Chore::Edit(Edit::Rename(text.into()))),
            Purpose::SaveAs(then) => Ok(Chore::SaveAs(text.into(), then.clone())),
            Purpose::About => Ok(Chore::Edit(Edit::Describe(text.into()))),
            &Purpose::Number(input) => {
                let number =
                    text.parse().map_err(|_| "Type a number with no comma, like 70 or -2.5.")?;
                Ok(Chore::Edit(Edit::Set(input, Some(Setting::Number(number)))))
            }
            Purpose::Colour => Colour::try_from(format!("#{}", text.trim_start_matches('#')))
                .map(Chore::LoadBrush)
                .map_err(|_| "Type six hexadecimal digits, like #38d4f0."),
        }
    }
}
