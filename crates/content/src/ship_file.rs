//! Writes ship files.

use hullsong_ship::{Design, DesignPilot, Facing, Livery, Placement, Setting, StripePattern};

/// The text of a design's file: one part to a line and one wire to a line, in the design's order.
pub fn ship_file_text(design: &Design) -> String {
    let mut lines = vec!["format = 1".into(), format!("name = {}", quoted(design.name()))];
    if !design.about().is_empty() {
        lines.push(format!("about = {}", quoted(design.about())));
    }
    let Livery { base, trim, stripes } = design.livery();
    lines.push(format!("colour = {}", quoted(base)));
    lines.extend(trim.map(|trim| format!("trim = {}", quoted(trim))));
    if stripes != StripePattern::default() {
        lines.push(format!("stripes = {}", quoted(stripes.name())));
    }
    if design.pilot() != DesignPilot::default() {
        lines.push(format!("pilot = {}", quoted(design.pilot().name())));
    }
    if !design.mods().is_empty() {
        lines.push(format!("mods = {}", toml::Value::from(design.mods().to_vec())));
    }
    lines.push("parts = [".into());
    lines.extend(design.parts().iter().map(|part| format!("  {{ {} }},", keys(part).join(", "))));
    lines.push("]".into());
    if !design.wires().is_empty() {
        lines.push("wires = [".into());
        let ends = design.wires().iter().map(|wire| wire.ends().map(quoted));
        lines.extend(ends.map(|[from, to]| format!("  {{ from = {from}, to = {to} }},")));
        lines.push("]".into());
    }
    lines.join("\n") + "\n"
}

/// The `key = value` pairs of one part, without those that have their default.
fn keys(part: &Placement) -> Vec<String> {
    let mut keys = vec![format!("kind = {}", quoted(&part.kind)), format!("at = {:?}", part.at)];
    if part.facing != Facing::default() {
        keys.push(format!("facing = {}", quoted(part.facing.name())));
    }
    keys.extend(part.flip.then(|| "flip = true".into()));
    keys.extend(part.id.as_ref().map(|id| format!("id = {}", quoted(id))));
    keys.extend(part.colour.map(|colour| format!("colour = {}", quoted(colour))));
    keys.extend(part.decal.map(|decal| format!("decal = {}", quoted(decal.name()))));
    let settings = part.settings.iter().map(|(input, setting)| match setting {
        Setting::Name(name) => format!("{input} = {}", quoted(name)),
        // With no exponent, this would be an integer that is too large for TOML.
        Setting::Number(number) if number.abs() > 1e18 => format!("{input} = {number:e}"),
        number @ Setting::Number(_) => format!("{input} = {number}"),
    });
    if !part.settings.is_empty() {
        keys.push(format!("settings = {{ {} }}", settings.collect::<Vec<_>>().join(", ")));
    }
    keys
}

pub(crate) fn quoted(text: impl Into<String>) -> toml::Value {
    toml::Value::String(text.into())
}
