//! The dialog for an error that the player must read.

use crate::{Request, text::quoted, widgets::ChoiceDialog};

pub(crate) type ErrorDialog = ChoiceDialog<Answer>;

pub(crate) enum Answer {
    GoOn,
    Quit,
}

pub(crate) fn dialog(title: &str, text: &str) -> ErrorDialog {
    let rows = [("Go on", Answer::GoOn), ("Quit", Answer::Quit)];
    let dialog =
        ChoiceDialog::new(title.to_uppercase(), quoted(text), rows, |answer, cx| match answer {
            Answer::GoOn => {}
            Answer::Quit => cx.request(Request::Quit),
        });
    dialog.mandatory()
}
