//! No two enemies are quite alike: the seed varies their guns and their trim.

use std::sync::Arc;

use hullsong_content::Content;
use hullsong_ship::{Colour, Design, Layout, Placement, Prototype};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use super::roster::{Resident, Role};

const TRIMS: [[u8; 3]; 5] = [
    [0xe8, 0xf0, 0xff],
    [0xff, 0xd8, 0x4d],
    [0x88, 0x98, 0xb0],
    [0xff, 0x86, 0xb4],
    [0xb8, 0x84, 0x58],
];
/// The chance that a pair of guns is swapped for another of its set.
const SWAP: f64 = 0.5;

impl Resident {
    /// Its ship. Nothing, if a save names a tier that there is not.
    pub(super) fn layout(self, content: &Content) -> Option<Arc<Layout>> {
        let stock = content.stock_ship(&self.stock_name())?;
        if matches!(self.role, Role::Warden | Role::Hulk) {
            return Some(stock.clone());
        }
        let mut rng = ChaCha8Rng::seed_from_u64(self.mark);
        let trim = TRIMS.choose(&mut rng).copied().map(Colour::new);
        let (stripe, along) = (rng.random_range(0..3), rng.random::<bool>());
        let vary = |(old, part): (&Placement, &hullsong_ship::Part)| {
            let (mut new, [x, y]) = (old.clone(), old.at);
            // A part and its mirror image draw alike.
            rng.set_stream((u64::from(x.unsigned_abs()) << 32) | u64::from(y as u32));
            rng.set_word_pos(0);
            if let Some(gun) = self.other_gun(part.prototype(), content, &mut rng) {
                new.kind.clone_from(&gun.kind);
            }
            if (if along { x.abs() } else { y }).rem_euclid(4) == stripe
                && old.colour.is_none()
                && part.machines().names().is_empty()
            {
                new.colour = trim;
            }
            new
        };
        let design = stock.design();
        let parts = design.parts().iter().zip(stock.parts()).map(vary).collect();
        let varied =
            Design::new(design.name(), parts, design.wires().into()).painted(design.colour());
        // A mod may have changed the size of a gun.
        Some(Layout::new(varied, content.catalogue()).map_or_else(|_| stock.clone(), Arc::new))
    }

    /// A gun of the same set and grade, which shops sell by the next tier.
    fn other_gun<'a>(
        self,
        gun: &Prototype,
        content: &'a Content,
        rng: &mut ChaCha8Rng,
    ) -> Option<&'a Arc<Prototype>> {
        let plan = content.run();
        let set = plan.variants.iter().find(|set| set.iter().any(|it| it == gun.plain_kind()))?;
        let is_early = |kind: &&String| {
            plan.blueprints.iter().any(|it| it.kind == **kind && it.tier > self.tier + 1)
        };
        let others: Vec<_> =
            set.iter().filter(|it| !is_early(it) && *it != gun.plain_kind()).collect();
        let kind = others.choose(rng).filter(|_| rng.random_bool(SWAP))?;
        content.catalogue().grades_of(kind).find(|it| it.grade() == gun.grade())
    }
}
