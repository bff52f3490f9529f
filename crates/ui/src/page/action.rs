//! What a choice on one of a run's screens asks for, and how that is checked and carried out.

use crate::prelude::*;

/// What choosing a row, or pressing a key, asks for. It is data so that one check can both dim a
/// row and refuse it.
#[derive(Default)]
pub(crate) enum ScreenAction {
    /// For a row that is only there to be read.
    #[default]
    Nothing,
    Close,
    /// Can never be done, for this reason.
    Refuse(&'static str),
    Open(Route),
    /// Gives an order, and leaves the screen open.
    Order(Order),
    OrderAndClose(Order),
    /// Gives orders in turn, and closes every screen over the flight.
    OrdersAndFly(Vec<Order>),
    Request(Request),
    /// Anything else, such as opening a dialog.
    Call(Box<dyn FnOnce(&mut Context)>),
}

impl ScreenAction {
    pub(crate) fn order_and_fly(order: Order) -> Self {
        Self::OrdersAndFly(vec![order])
    }

    pub(crate) fn call(function: impl FnOnce(&mut Context) + 'static) -> Self {
        Self::Call(Box::new(function))
    }

    /// Opens a dialog to edit a `note`, whose new text goes into the `order`.
    pub(crate) fn edit_note(
        help: &str,
        note: &str,
        order: impl Fn(String) -> Order + 'static,
    ) -> Self {
        let help = format!("{help} An empty note is rubbed out.");
        let note = note.to_owned();
        Self::call(move |cx| {
            cx.push(TextDialog::new("NOTE", help, TextKind::Prose, &note, move |note, cx| {
                cx.request(Request::Order(order(note.into())));
                Ok(())
            }));
        })
    }

    /// Asks whether to keep something, or to do this action, which the row `label` names.
    pub(crate) fn after_asking(self, title: &'static str, text: String, label: &str) -> Self {
        let rows = [("Keep it", Self::Nothing), (label, self)];
        let dialog = ChoiceDialog::new(title, text, rows, Self::perform);
        Self::call(|cx| cx.push(dialog))
    }

    pub(super) fn gives_order(&self) -> bool {
        match self {
            Self::Order(_) | Self::OrderAndClose(_) => true,
            Self::OrdersAndFly(orders) => !orders.is_empty(),
            Self::Nothing
            | Self::Close
            | Self::Refuse(_)
            | Self::Open(_)
            | Self::Request(_)
            | Self::Call(_) => false,
        }
    }

    /// Why the action cannot be carried out now, if it cannot.
    pub(crate) fn refusal(&self, view: View) -> Option<String> {
        let refusal = match self {
            Self::Refuse(reason) => return Some((*reason).into()),
            Self::Order(order) | Self::OrderAndClose(order) => view.run()?.check(order).err(),
            Self::OrdersAndFly(orders) => {
                orders.iter().find_map(|order| view.run()?.check(order).err())
            }
            Self::Open(Route::Refit) => view.run()?.check_refit().err(),
            Self::Nothing | Self::Close | Self::Open(_) | Self::Request(_) | Self::Call(_) => None,
        };
        refusal.map(|refusal| sentence(&refusal.to_string()))
    }

    /// Carries the action out, or tells the player why not.
    pub(crate) fn perform(self, cx: &mut Context) {
        if let Some(reason) = self.refusal(cx.view) {
            return cx.refuse(reason);
        }
        let chooses_nothing = matches!(self, Self::Nothing | Self::Close);
        cx.play(if chooses_nothing { Sound::MenuMove } else { Sound::MenuChoose });
        match self {
            Self::Nothing | Self::Refuse(_) => {}
            Self::Close => cx.close(),
            Self::Open(route) => cx.open(route),
            Self::Order(order) => cx.request(Request::Order(order)),
            Self::OrderAndClose(order) => {
                cx.close();
                cx.request(Request::Order(order));
            }
            Self::OrdersAndFly(orders) => {
                cx.close_all();
                for order in orders {
                    cx.request(Request::Order(order));
                }
            }
            Self::Request(request) => {
                cx.messages.dismiss();
                cx.request(request);
            }
            Self::Call(function) => function(cx),
        }
    }
}

impl From<Route> for ScreenAction {
    fn from(route: Route) -> Self {
        Self::Open(route)
    }
}

impl From<Order> for ScreenAction {
    fn from(order: Order) -> Self {
        Self::Order(order)
    }
}

impl From<Request> for ScreenAction {
    fn from(request: Request) -> Self {
        Self::Request(request)
    }
}
