//! The notice for a run whose ship was built before lanes and core load existed.

use hullsong_ship::Ship;

use crate::{page::ScreenAction, stack::Route, text::counted, widgets::ChoiceDialog};

pub(crate) fn notice(ship: &Ship) -> ChoiceDialog<ScreenAction> {
    let loadout = ship.loadout();
    let text = format!(
        "Guns now need a clear lane, thrusters need clear cells behind them, and a core carries \
         only so much load. Your ship has {}, and a load of {} on a core that carries {}.\n\
         Your next refit is free: it is allowed in a fight, repairs cost nothing, and removed \
         parts pay back in full. Its menu has “Finish it for me”, which mends the ship for you.",
        counted(ship.blocked_parts().len(), "blocked part"),
        loadout.load(),
        loadout.capacity(),
    );
    let rows = [("Refit now", ScreenAction::Open(Route::Refit)), ("Later", ScreenAction::Nothing)];
    ChoiceDialog::new("THE RULES OF BUILDING HAVE CHANGED", text, rows, ScreenAction::perform)
}
