//! Keeps baked reliefs in two textures of a fixed size, which bounds the memory that they take.

use std::collections::HashMap;

use glam::{UVec2, Vec2};
use guillotiere::{AllocId, AllocatorOptions, AtlasAllocator, size2};

use super::{
    Relief,
    baker::{Baker, MIP_LEVELS},
};
use crate::{Gpu, Quality};

/// One texel of the smallest mip level. Regions are aligned to this and have a margin of it, so that
/// they stay apart at every level.
const BLOCK_TEXELS: u32 = 1 << (MIP_LEVELS - 1);
/// The limits on the texels for each metre. Below the usual least, the atlas is running out of room.
const MIN_DENSITY: u32 = 2;
const MIN_USUAL_DENSITY: u32 = 16;
const MAX_DENSITY: u32 = 128;

/// Where a relief is in the atlas.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BakedRelief {
    /// The region's first texel and its size.
    pub(crate) corner: UVec2,
    pub(crate) size: UVec2,
    /// The point of the relief that is at the region's corner.
    pub(crate) low_m: Vec2,
    /// The texels for each metre, which is a power of two so that cells end between texels.
    pub(crate) density: f32,
}

impl BakedRelief {
    /// The width of the empty margin round the relief.
    pub(crate) fn margin_m(&self) -> f32 {
        BLOCK_TEXELS as f32 / self.density
    }
}

struct Entry {
    baked: BakedRelief,
    allocation: AllocId,
    last_used: u64,
}

pub(crate) struct ReliefAtlas {
    baker: Baker,
    max_relief_texels: u32,
    allocator: AtlasAllocator,
    /// By the relief's hash and the density that was asked for.
    entries: HashMap<(u64, u32), Entry>,
    /// Counts the batches. An entry that the current one uses is never evicted.
    batch: u64,
    unfinished: Vec<BakedRelief>,
}

impl ReliefAtlas {
    pub(crate) fn new(gpu: &Gpu, quality: Quality) -> Self {
        let side = quality.atlas_side_px().min(gpu.largest_side_px());
        let alignment = size2(BLOCK_TEXELS, BLOCK_TEXELS).cast();
        let options = AllocatorOptions { alignment, ..Default::default() };
        Self {
            baker: Baker::new(gpu, side),
            max_relief_texels: side * side / 4,
            allocator: AtlasAllocator::with_options(size2(side, side).cast(), &options),
            entries: HashMap::new(),
            batch: 0,
            unfinished: Vec::new(),
        }
    }

    pub(crate) fn side_px(&self) -> f32 {
        self.allocator.size().width as f32
    }

    /// The texture of colour and coverage, and that of normals, height and finish.
    pub(crate) fn views(&self) -> &[wgpu::TextureView; 2] {
        self.baker.atlas_views()
    }

    /// Finds a relief that is fine enough for this many pixels to the metre, and bakes it if need
    /// be. Returns `None` if the current batch has filled the atlas.
    pub(crate) fn get(
        &mut self,
        relief: &Relief,
        pixels_per_m: f32,
        encoder: &mut wgpu::CommandEncoder,
    ) -> Option<BakedRelief> {
        let wanted = (pixels_per_m.ceil() as u32).clamp(MIN_USUAL_DENSITY, MAX_DENSITY);
        let max_texels = self.max_relief_texels;
        let mut densities = (MIN_DENSITY.ilog2()..=wanted.next_power_of_two().ilog2())
            .rev()
            .map(|power| 1 << power)
            .skip_while(|&density| region_for(relief, density).size.element_product() > max_texels)
            .peekable();
        let key = (relief.hash, *densities.peek()?);
        if let Some(entry) = self.entries.get_mut(&key) {
            entry.last_used = self.batch;
            return Some(entry.baked);
        }
        let entry = densities.find_map(|density| self.allocate(region_for(relief, density)))?;
        let baked = entry.baked;
        self.entries.insert(key, entry);
        self.baker.bake(relief, baked, encoder);
        self.unfinished.push(baked);
        Some(baked)
    }

    /// Finds room for a `region`, by evicting the reliefs that were used longest ago.
    fn allocate(&mut self, region: BakedRelief) -> Option<Entry> {
        loop {
            if let Some(room) = self.allocator.allocate(size2(region.size.x, region.size.y).cast())
            {
                let corner = room.rectangle.min.cast().to_array().into();
                let baked = BakedRelief { corner, ..region };
                return Some(Entry { baked, allocation: room.id, last_used: self.batch });
            }
            let idle = self.entries.iter().filter(|(_, entry)| entry.last_used < self.batch);
            let (&oldest, _) = idle.min_by_key(|&(key, entry)| (entry.last_used, key))?;
            self.allocator.deallocate(self.entries.remove(&oldest)?.allocation);
        }
    }

    /// Makes the mip levels of the reliefs that this batch has baked, and returns how many it has.
    pub(crate) fn end_batch(&mut self, encoder: &mut wgpu::CommandEncoder) -> u32 {
        self.batch += 1;
        if !self.unfinished.is_empty() {
            self.baker.make_mip_levels(&self.unfinished, encoder);
        }
        self.unfinished.drain(..).count() as u32
    }
}

/// The region that a relief needs at one `density`, at the atlas's corner.
fn region_for(relief: &Relief, density: u32) -> BakedRelief {
    let blocks_per_m = density as f32 / BLOCK_TEXELS as f32;
    let [low, high] = relief.bounds.map(|corner| corner * blocks_per_m);
    let (low, high) = (low.floor() - 1.0, high.ceil() + 1.0);
    BakedRelief {
        corner: UVec2::ZERO,
        size: (high - low).as_uvec2() * BLOCK_TEXELS,
        low_m: low / blocks_per_m,
        density: density as f32,
    }
}
