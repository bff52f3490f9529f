//! From the wires of a file, whose ends are written `id.port`, to checked links between parts.

use std::collections::{BTreeMap, BTreeSet};

use crate::{DataError, Design, Part, Port};

/// The most wires that a design may have.
pub const MAX_WIRES: usize = 20_000;

/// One port of one part.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Terminal {
    /// The index of the part.
    pub part: usize,
    /// The port on that part.
    pub port: &'static Port,
}

/// A wire that has been checked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    /// The output that the wire starts at.
    pub from: Terminal,
    /// The input that the wire ends at, which has the same type of signal.
    pub to: Terminal,
}

/// One link for each of the design's wires, in order.
pub(super) fn resolve(design: &Design, parts: &[Part]) -> Result<Vec<Link>, DataError> {
    if design.wires.len() > MAX_WIRES {
        let cause = format!("{} wires are past the limit of 20,000", design.wires.len());
        return Err(DataError::at("wires", cause));
    }
    let ids = part_ids(design, parts)?;
    let mut taken = BTreeSet::new();
    let links = design.wires.iter().enumerate().map(|(index, wire)| {
        let error = |key, cause| DataError::at(key, cause).within("wires", index);
        let from = find(&wire.from, "output", &ids, |part| parts[part].machines().outputs())
            .map_err(|cause| error("from", cause))?;
        let to = find(&wire.to, "input", &ids, |part| parts[part].machines().inputs())
            .map_err(|cause| error("to", cause))?;
        if let Some(mismatch) = to.port.type_mismatch(from.port) {
            return Err(error("to", mismatch));
        }
        if !taken.insert((to.part, to.port.name)) {
            return Err(error(
                "to",
                format!("`{}` already has a wire; an input takes one", wire.to),
            ));
        }
        Ok(Link { from, to })
    });
    links.collect()
}

fn part_ids<'a>(design: &'a Design, parts: &[Part]) -> Result<BTreeMap<&'a str, usize>, DataError> {
    let mut ids = BTreeMap::new();
    for (index, (placement, part)) in design.parts.iter().zip(parts).enumerate() {
        let is_core = part.machines().core;
        let Some(id) = placement.id.as_deref().or(is_core.then_some("core")) else { continue };
        let cause = if is_core != (id == "core") {
            "the core's id is `core`, and no other part's".into()
        } else if ids.insert(id, index).is_some() {
            format!("another part already has the id `{id}`")
        } else {
            continue;
        };
        return Err(DataError::at("id", cause).within("parts", index));
    }
    Ok(ids)
}

fn find<P: Iterator<Item = &'static Port> + Clone>(
    end: &str,
    side: &str,
    ids: &BTreeMap<&str, usize>,
    ports_of: impl Fn(usize) -> P,
) -> Result<Terminal, String> {
    let (id, name) = (end.rsplit_once('.'))
        .ok_or_else(|| format!("`{end}` must name a part and a port, like `core.button1`"))?;
    let core = ids.get("core").filter(|_| id.eq_ignore_ascii_case("core"));
    let &part = ids.get(id).or(core).ok_or_else(|| format!("no part has the id `{id}`"))?;
    let port =
        ports_of(part).find(|port| port.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let known =
                ports_of(part).map(|port| format!("{} ({})", port.name, port.signal.name()));
            format!("`{id}` has no {side} `{name}`; it has {}", listed(known))
        })?;
    Ok(Terminal { part, port })
}

pub(super) fn listed(names: impl Iterator<Item = String>) -> String {
    names.reduce(|list, name| format!("{list}, {name}")).unwrap_or_else(|| "none".into())
}
