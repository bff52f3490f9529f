//! The palette's tabs, and what is on each.

use std::sync::Arc;

use hullsong_ship::{Catalogue, Design, Layout, PartGroup, Prototype, Shot, normalised};

use crate::screens::workshop::tools::build::Stock;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Tab {
    Salvage,
    #[default]
    Hull,
    Drive,
    Beams,
    Shells,
    Guard,
    Supply,
    Control,
    Logic,
    Saved,
}

impl Tab {
    pub(super) const ALL: [Self; 10] = [
        Self::Salvage,
        Self::Hull,
        Self::Drive,
        Self::Beams,
        Self::Shells,
        Self::Guard,
        Self::Supply,
        Self::Control,
        Self::Logic,
        Self::Saved,
    ];

    pub(super) fn title(self) -> &'static str {
        match self {
            Self::Salvage => "Salvage",
            Self::Hull => "Frame",
            Self::Drive => "Drive",
            Self::Beams => "Beams",
            Self::Shells => "Shells",
            Self::Guard => "Guard",
            Self::Supply => "Supply",
            Self::Control => "Control",
            Self::Logic => "Logic",
            Self::Saved => "Saved",
        }
    }

    pub(super) fn of(part: &Prototype) -> Self {
        match part.group {
            PartGroup::Structure => Self::Hull,
            PartGroup::Flight => Self::Drive,
            PartGroup::Weapons => match part.machines.gun.map(|gun| gun.shot) {
                Some(Shot::Beam(_)) => Self::Beams,
                Some(Shot::Shell(_)) | None => Self::Shells,
            },
            PartGroup::Defence => Self::Guard,
            PartGroup::Supply => Self::Supply,
            PartGroup::Control | PartGroup::Other => Self::Control,
            PartGroup::Sensors | PartGroup::Logic => Self::Logic,
        }
    }

    /// What is on the tab: parts from the cheapest up, or `assemblies`.
    pub(super) fn entries(self, stock: &Stock, assemblies: &[Assembly]) -> Vec<Entry> {
        match self {
            Self::Saved => assemblies.iter().cloned().map(Entry::Assembly).collect(),
            Self::Salvage => stock.salvage().cloned().map(Entry::Part).collect(),
            _ => {
                let mut parts = Vec::from_iter(
                    stock.parts().filter(|part| Self::of(part) == self && !stock.is_hidden(part)),
                );
                parts.sort_by_key(|part| (part.group, !part.is_plating(), part.price));
                parts.into_iter().cloned().map(Entry::Part).collect()
            }
        }
    }
}

/// A few parts that the player has saved with their wires.
#[derive(Clone)]
pub(crate) struct Assembly {
    pub(crate) layout: Arc<Layout>,
    /// The same without the core that its wires come from, to be shown.
    pub(crate) shown: Arc<Layout>,
}

impl Assembly {
    /// `None` for a design that has nothing but a core.
    pub(super) fn new(layout: Arc<Layout>, catalogue: &Catalogue) -> Option<Self> {
        let mut parts = layout.design().parts().to_vec();
        layout.core().map(|core| parts.remove(core));
        let design = Design::clone(layout.design()).with_parts(parts).with_wires(Vec::new());
        Some(Self { shown: Arc::new(Layout::with_placeholders(design, catalogue).ok()?), layout })
    }
}

/// Something that can be taken from the palette.
#[derive(Clone)]
pub(crate) enum Entry {
    Part(Arc<Prototype>),
    Assembly(Assembly),
}

impl Entry {
    pub(crate) fn name(&self) -> &str {
        match self {
            Self::Part(part) => &part.name,
            Self::Assembly(assembly) => assembly.layout.design().name(),
        }
    }

    /// How well the entry answers a `query`, where less is better: by the start of its name, by any of its
    /// name, or by its description.
    fn rank(&self, query: &str) -> Option<(u8, usize)> {
        let name = normalised(self.name());
        let is_described =
            || matches!(self, Self::Part(part) if normalised(&part.description).contains(query));
        let rank = match name.find(query) {
            Some(start) => u8::from(start > 0),
            None => is_described().then_some(2)?,
        };
        Some((rank, name.len()))
    }
}

/// Every part and assembly that answers a `query`, with the likeliest first.
pub(super) fn search(query: &str, stock: &Stock, assemblies: &[Assembly]) -> Vec<Entry> {
    let query = normalised(query);
    let parts = stock.salvage().chain(stock.parts()).cloned().map(Entry::Part);
    let all = parts.chain(assemblies.iter().cloned().map(Entry::Assembly));
    let mut found = Vec::from_iter(all.filter_map(|entry| Some((entry.rank(&query)?, entry))));
    found.sort_by_key(|&(rank, _)| rank);
    found.into_iter().map(|(_, entry)| entry).collect()
}
