//! Lists that stay on the GPU for as long as each picture has them.

use std::{collections::HashMap, sync::Arc};

use bytemuck::Pod;

use crate::Gpu;

/// A new buffer is this many times the size of what is in use, so that it takes a while to fill.
const HEADROOM: u64 = 8;

/// New lists are put at the end of one buffer. When that is full, those still in use are copied
/// to another, on the GPU.
pub(crate) struct Pool<T> {
    pub(crate) buffer: wgpu::Buffer,
    end: u64,
    /// The first byte of each list, by its address. The list is held so that no other can take that.
    places: HashMap<usize, (Arc<[T]>, u64)>,
}

impl<T: Pod> Pool<T> {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self { buffer: Self::buffer(gpu, 0), end: 0, places: HashMap::new() }
    }

    fn buffer(gpu: &Gpu, bytes: u64) -> wgpu::Buffer {
        use wgpu::BufferUsages as Usages;
        let size = bytes.clamp(1 << 16, gpu.device().limits().max_storage_buffer_binding_size);
        gpu.buffer(size, Usages::STORAGE | Usages::COPY_DST | Usages::COPY_SRC)
    }

    /// Keeps these lists and no others, and returns the bytes that it had to upload. Any that the
    /// adapter has no room for are left out.
    pub(crate) fn keep<'a>(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        lists: impl Iterator<Item = &'a Arc<[T]>>,
    ) -> usize {
        let (mut before, mut new) = (std::mem::take(&mut self.places), HashMap::new());
        for list in lists {
            match before.remove_entry(&address(list)) {
                Some((address, place)) => drop(self.places.insert(address, place)),
                None if self.places.contains_key(&address(list)) => {}
                None => drop(new.insert(address(list), list)),
            }
        }
        let needed: u64 = new.values().map(|it| bytes_in(it)).sum();
        if self.end + needed > self.buffer.size() {
            self.move_house(gpu, encoder, needed);
        }
        let mut bytes = Vec::with_capacity(needed as usize);
        for (address, list) in new {
            let first = self.end + bytes.len() as u64;
            if first + bytes_in(list) <= self.buffer.size() {
                self.places.insert(address, (list.clone(), first));
                bytes.extend_from_slice(bytemuck::cast_slice(list));
            }
        }
        gpu.queue().write_buffer(&self.buffer, self.end, &bytes);
        self.end += bytes.len() as u64;
        bytes.len()
    }

    fn move_house(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, needed: u64) {
        let kept: u64 = self.places.values().map(|it| bytes_in(&it.0)).sum();
        let old =
            std::mem::replace(&mut self.buffer, Self::buffer(gpu, HEADROOM * (kept + needed)));
        self.end = 0;
        for (list, first) in self.places.values_mut() {
            encoder.copy_buffer_to_buffer(&old, *first, &self.buffer, self.end, bytes_in(list));
            *first = self.end;
            self.end += bytes_in(list);
        }
    }

    /// The index of a list's first item.
    pub(crate) fn place_of(&self, list: &Arc<[T]>) -> Option<u32> {
        self.places.get(&address(list)).map(|it| (it.1 / size_of::<T>() as u64) as u32)
    }
}

fn address<T>(list: &Arc<[T]>) -> usize {
    list.as_ptr().addr()
}

fn bytes_in<T>(list: &[T]) -> u64 {
    size_of_val(list) as u64
}
