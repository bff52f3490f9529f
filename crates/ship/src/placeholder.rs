//! Opening a design whose mods are missing or have changed, so that the player can fix it.
//!
//! Nothing is dropped from such a design. A part that is unknown or has outgrown its place is laid
//! out as a one-cell placeholder, and a wire or a setting whose port is gone is left unconnected.

use std::{collections::BTreeSet, sync::Arc};

use glam::IVec2;

use crate::{
    Catalogue, Colour, DataError, Design, Drawing, Layout, PathStep, Placement, Prototype, Wire,
};

/// The limit on wires and settings whose port is gone, since each costs one more pass over the
/// design.
const MAX_LOST_PORTS: usize = 256;

/// The part that a one-cell placeholder [`Prototype`] replaces.
#[derive(Clone, Debug)]
pub enum Placeholder {
    /// A kind that the catalogue lacks.
    Unknown,
    /// This larger part, whose other cells are taken.
    NoRoom(Arc<Prototype>),
}

/// Why a part keeps its design from flying.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Defect {
    /// The catalogue lacks the part's kind.
    UnknownKind,
    /// The part would overlap another.
    NoRoom,
    /// The part has a wire or a setting that its ports do not take.
    LostPort,
}

impl Layout {
    /// Checks a draft like [`Self::from_draft`], but keeps any part that does not fit the
    /// `catalogue` and lists it in [`Self::defects`].
    pub fn with_placeholders(design: Design, catalogue: &Catalogue) -> Result<Self, DataError> {
        let design = Arc::new(design);
        let strict_error = match Self::compile(design.clone(), Vec::new(), catalogue) {
            Ok(layout) => return Ok(layout),
            Err(error) => error,
        };
        let prototypes = prototypes_or_placeholders(&design, catalogue);
        let mut defects = Vec::new();
        let mut usable = Design::clone(&design);
        let mut unknown_ids = BTreeSet::new();
        for (index, (part, prototype)) in usable.parts.iter_mut().zip(&prototypes).enumerate() {
            match prototype.placeholder {
                Some(Placeholder::Unknown) => {
                    defects.push((index, Defect::UnknownKind));
                    unknown_ids.extend(part.id.take());
                    part.settings.clear();
                }
                Some(Placeholder::NoRoom(_)) => defects.push((index, Defect::NoRoom)),
                None => {}
            }
        }
        let core = prototypes.iter().position(|prototype| prototype.machines.core);
        unknown_ids.extend(core.is_none().then(|| "core".into()));
        let has_unknown_end =
            |wire: &mut Wire| wire.ids().iter().any(|&id| unknown_ids.contains(id));
        let mut unconnected: Vec<_> = usable.wires.extract_if(.., has_unknown_end).collect();

        for _ in 0..MAX_LOST_PORTS {
            let error = match Self::from_prototypes(usable.clone(), &prototypes, catalogue.rules())
            {
                Ok(layout) if !defects.is_empty() => {
                    let wires = [usable.wires, unconnected].concat();
                    return Ok(
                        layout.with_defects(Design::clone(&design).with_wires(wires), defects)
                    );
                }
                Ok(_) => break,
                Err(error) => error,
            };
            let part = match *error.path() {
                [PathStep::Key("parts"), PathStep::Index(part), PathStep::Key("settings")] => {
                    usable.parts[part].settings.clear();
                    Some(part)
                }
                [PathStep::Key("wires"), PathStep::Index(wire), PathStep::Key(end)] => {
                    let wire = usable.wires.remove(wire);
                    let id = wire.ids()[usize::from(end == "to")];
                    let named = design.parts.iter().position(|part| part.id.as_deref() == Some(id));
                    let part = named.or(core.filter(|_| id == "core"));
                    unconnected.push(wire);
                    part
                }
                _ => None,
            };
            // Any other error is a mistake in the file, which no mod can have caused.
            let Some(part) = part else { break };
            defects.push((part, Defect::LostPort));
        }
        Err(strict_error)
    }
}

/// A prototype for each of the design's parts, or a placeholder where that is unknown or too large.
/// Every part keeps its first cell, which no other part can have covered whatever the sizes were.
fn prototypes_or_placeholders(design: &Design, catalogue: &Catalogue) -> Vec<Arc<Prototype>> {
    let mut taken: BTreeSet<_> = design.parts.iter().map(|part| part.at).collect();
    let prototype_of = |part: &Placement| {
        let Some(prototype) = catalogue.find(&part.kind) else {
            return Arc::new(unknown_part(&part.kind));
        };
        let (low, high) = prototype.footprint(part.at.into(), part.facing);
        let cells = (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| IVec2::new(x, y)));
        let other_cells = cells.map(<[i32; 2]>::from).filter(|&cell| cell != part.at);
        if other_cells.clone().any(|cell| taken.contains(&cell)) {
            let placeholder = Some(Placeholder::NoRoom(prototype.clone()));
            return Arc::new(Prototype {
                size: [1, 1],
                model: crate::Glyph::None.model(glam::Vec2::ONE),
                placeholder,
                ..Prototype::clone(prototype)
            });
        }
        taken.extend(other_cells);
        prototype.clone()
    };
    design.parts.iter().map(prototype_of).collect()
}

/// The placeholder for an unknown kind: a bare plate with a red cross on it.
fn unknown_part(kind: &str) -> Prototype {
    let cross = vec![vec![-3.0, -3.0, 3.0, 3.0], vec![-3.0, 3.0, 3.0, -3.0]];
    Prototype {
        kind: kind.into(),
        name: format!("Unknown part {kind}"),
        description: String::new(),
        group: Default::default(),
        size: [1, 1],
        outline: Default::default(),
        plate: Default::default(),
        model: Default::default(),
        glyph: Default::default(),
        drawing: Some(Drawing { colour: Colour::new([0xff, 0x40, 0x60]), lines: cross }),
        price: Default::default(),
        mass_kg: 1.0,
        health: 1.0,
        melts_at_k: crate::prototype::default_melting_point(),
        thermal: Default::default(),
        takes: Default::default(),
        load: None,
        load_capacity: 0.0,
        boost: None,
        machines: Default::default(),
        artifact: false,
        availability: crate::Availability::Never,
        signature: false,
        seal: None,
        crumbles: false,
        graded: false,
        upgrade_of: None,
        from_mod: None,
        placeholder: Some(Placeholder::Unknown),
    }
}
