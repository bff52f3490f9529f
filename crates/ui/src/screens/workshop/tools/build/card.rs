//! The card under the palette, which describes one part or assembly.

use egui::Ui;
use hullsong_ship::{MIN_PS_M, Prototype};

use super::{Stock, palette::Entry};
use crate::{
    screens::workshop::workspace::Workspace,
    stack::Context,
    text::{counted, describe_part, part_figures, part_likes, part_weakness},
    theme::{self, TextStyle},
    widgets::UiExt,
};

const TITLE: TextStyle = TextStyle { size: 17.0, ..theme::HEADING };
const TEXT: TextStyle = TextStyle { size: 12.5, ..theme::ROW };
const FIGURE_NAME: TextStyle = TextStyle { size: 12.0, ..theme::BODY };

/// Shows the card in what is left of `ui`. A compact screen has no room, so a line is returned in its place.
pub(super) fn show(
    entry: &Entry,
    stock: &Stock,
    workspace: &Workspace,
    ui: &mut Ui,
    cx: &Context,
) -> Option<String> {
    let description = match entry {
        Entry::Part(part) => describe_part(part),
        Entry::Assembly(assembly) => {
            let parts = counted(assembly.shown.parts().len(), "part");
            format!(
                "{}: {parts} and {}.",
                entry.name(),
                counted(assembly.layout.links().len(), "wire")
            )
        }
    };
    if ui.is_compact() {
        return Some(description);
    }
    let area =
        egui::ScrollArea::vertical().id_salt("card").content_margin(egui::Margin::symmetric(5, 4));
    area.auto_shrink(false).show(ui, |ui| {
        if workspace.has_panel_focus {
            ui.scroll_by_keys(cx.input);
        }
        match entry {
            Entry::Part(part) => show_part(part, stock, workspace, ui),
            Entry::Assembly(_) => _ = ui.text(&description, TEXT),
        }
    });
    None
}

fn show_part(part: &Prototype, stock: &Stock, workspace: &Workspace, ui: &mut Ui) {
    let catalogue = workspace.document.catalogue();
    let [width, length] = part.size;
    let (price, colour) = stock.price_of(part, workspace.draft());
    ui.name_and_value(
        (&part.name, TITLE),
        (&format!("{width} × {length}  ·  {price}"), theme::LABEL.in_colour(colour)),
    );
    let origin = part.from_mod.as_ref().map(|name| format!("From the mod {name}."));
    let lines = [
        (Some(part.description.clone()).filter(|text| !text.is_empty()), theme::BRIGHT),
        (part_likes(part, catalogue), theme::VIOLET),
        (part_weakness(part), theme::DIM),
        (origin, theme::DIM),
    ];
    for (text, colour) in lines {
        if let Some(text) = text {
            ui.add_space(2.0);
            ui.text(&text, TEXT.in_colour(colour));
        }
    }
    ui.add_space(6.0);
    let ps_m = workspace.document.analysis().map_or(MIN_PS_M, |analysis| analysis.layout().ps_m());
    let figures = part_figures(part, catalogue, ps_m);
    ui.spacing_mut().item_spacing.x = 12.0;
    ui.columns(2, |columns| {
        for (index, figure) in figures.iter().enumerate() {
            columns[index % 2].meter(
                (figure.label, FIGURE_NAME),
                &figure.text,
                figure.level,
                figure.colour,
            );
        }
    });
}
