//! Keeps the stock ships whole when a mod changes their parts.

use std::sync::Arc;

use hullsong_ship::{Catalogue, Design, Layout, Part, Prototype};

use crate::{Content, ContentError};

/// The names of the stock ships that no run needs start with one of these. Such a ship is left out if a
/// mod breaks it, so that a mod keeps working when the game gains a part of the same kind.
const DISPENSABLE_SHIPS: [&str; 3] = ["duellist-", "flagship-", "line-"];
/// What goes before the kind of a large stock part when a mod takes that kind.
const DISPLACED_PREFIX: &str = "stock-";

/// The large stock part whose kind a mod's `part` takes, under a kind of its own, if the two differ in
/// shape. Stock ships then go on with that part, since the mod's would not fit them.
pub(super) fn displaced_by(part: &Prototype, catalogue: &Catalogue) -> Option<Prototype> {
    let mut stock = Prototype::clone(catalogue.find(&part.kind)?);
    stock.kind.insert_str(0, DISPLACED_PREFIX);
    let differs = (stock.size, stock.outline) != (part.size, part.outline);
    (differs && stock.cells() > 1 && stock.grade() == 1).then_some(stock)
}

/// A `design` as its file has it, with the displaced parts that the `old` ship had in place of the mod's.
pub(super) fn with_displaced_parts(design: Design, old: Option<&Arc<Layout>>) -> Design {
    let old_parts = old.map_or(&[][..], |old| old.design().parts());
    let mut parts = design.parts().to_vec();
    for part in &mut parts {
        if old_parts.iter().any(|old| old.kind.strip_prefix(DISPLACED_PREFIX) == Some(&part.kind)) {
            part.kind.insert_str(0, DISPLACED_PREFIX);
        }
    }
    design.with_parts(parts)
}

/// Rebuilds each ship that has a part which the catalogue has replaced. Parts of the `displaced` base kind
/// get the kind that [`displaced_by`] gave it.
pub(super) fn rebuild_ships(
    content: &mut Content,
    displaced: Option<&str>,
) -> Result<(), ContentError> {
    let Content { catalogue, ships, files, .. } = content;
    let is_current = |part: &Part| {
        catalogue.find(&part.prototype().kind).is_some_and(|new| Arc::ptr_eq(new, part.prototype()))
    };
    for (name, layout) in ships.clone() {
        if layout.parts().iter().all(is_current) {
            continue;
        }
        let mut parts = layout.design().parts().to_vec();
        for (placement, part) in parts.iter_mut().zip(layout.parts()) {
            if Some(part.prototype().base_kind()) == displaced {
                placement.kind.insert_str(0, DISPLACED_PREFIX);
            }
        }
        match Layout::new(Design::clone(layout.design()).with_parts(parts), catalogue) {
            Ok(rebuilt) => ships.insert(name, Arc::new(rebuilt)),
            Err(_) if DISPENSABLE_SHIPS.iter().any(|prefix| name.starts_with(prefix)) => {
                ships.remove(&name)
            }
            Err(fault) => return Err(files.get(&format!("ships/{name}.toml"))?.locate(&fault)),
        };
    }
    Ok(())
}
