//! A storage buffer that keeps each list on the GPU for as long as every frame uses it.

use std::{collections::HashMap, sync::Arc};

use bytemuck::Pod;

use crate::Gpu;

/// A new buffer is this many times the size of its contents, so that it is seldom replaced.
const HEADROOM: u64 = 8;
const MIN_BUFFER_BYTES: u64 = 1 << 16;

/// New lists are appended to one buffer. When the buffer is full, the lists that are still in use
/// are copied to a new one, on the GPU.
pub(crate) struct StorageCache<T> {
    pub(crate) buffer: wgpu::Buffer,
    used_bytes: u64,
    /// The cached lists, by their addresses in main memory.
    entries: HashMap<usize, Entry<T>>,
}

struct Entry<T> {
    /// Holding the list keeps its address from being reused for another.
    list: Arc<[T]>,
    offset_bytes: u64,
}

impl<T: Pod> StorageCache<T> {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self { buffer: create_buffer(gpu, 0), used_bytes: 0, entries: HashMap::new() }
    }

    /// Caches `lists`, evicts all others, and returns the number of bytes uploaded. A list that the
    /// adapter has no room for is left out.
    pub(crate) fn update<'a>(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        lists: impl Iterator<Item = &'a Arc<[T]>>,
    ) -> usize {
        let mut previous = std::mem::take(&mut self.entries);
        let mut missing = HashMap::new();
        for list in lists {
            let address = address(list);
            if let Some(entry) = previous.remove(&address) {
                self.entries.insert(address, entry);
            } else if !self.entries.contains_key(&address) {
                missing.insert(address, list);
            }
        }
        let missing_bytes: u64 = missing.values().map(|list| byte_size(list)).sum();
        if self.used_bytes + missing_bytes > self.buffer.size() {
            self.reallocate(gpu, encoder, missing_bytes);
        }
        let mut bytes = Vec::with_capacity(missing_bytes as usize);
        for (address, list) in missing {
            let offset_bytes = self.used_bytes + bytes.len() as u64;
            if offset_bytes + byte_size(list) <= self.buffer.size() {
                self.entries.insert(address, Entry { list: list.clone(), offset_bytes });
                bytes.extend_from_slice(bytemuck::cast_slice(list));
            }
        }
        gpu.queue().write_buffer(&self.buffer, self.used_bytes, &bytes);
        self.used_bytes += bytes.len() as u64;
        bytes.len()
    }

    /// Packs the cached lists into a new buffer that has room for `extra_bytes` more.
    fn reallocate(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, extra_bytes: u64) {
        let cached_bytes: u64 = self.entries.values().map(|entry| byte_size(&entry.list)).sum();
        let buffer = create_buffer(gpu, HEADROOM * (cached_bytes + extra_bytes));
        self.used_bytes = 0;
        for Entry { list, offset_bytes } in self.entries.values_mut() {
            let size = byte_size(list);
            encoder.copy_buffer_to_buffer(
                &self.buffer,
                *offset_bytes,
                &buffer,
                self.used_bytes,
                size,
            );
            *offset_bytes = self.used_bytes;
            self.used_bytes += size;
        }
        self.buffer = buffer;
    }

    /// The index in the buffer of the first item of `list`, if that list is cached.
    pub(crate) fn first_index(&self, list: &Arc<[T]>) -> Option<u32> {
        let entry = self.entries.get(&address(list))?;
        Some((entry.offset_bytes / size_of::<T>() as u64) as u32)
    }
}

fn create_buffer(gpu: &Gpu, bytes: u64) -> wgpu::Buffer {
    use wgpu::BufferUsages as Usages;
    let max_bytes = gpu.device().limits().max_storage_buffer_binding_size;
    let usage = Usages::STORAGE | Usages::COPY_DST | Usages::COPY_SRC;
    gpu.buffer(bytes.clamp(MIN_BUFFER_BYTES, max_bytes), usage)
}

fn address<T>(list: &Arc<[T]>) -> usize {
    list.as_ptr().addr()
}

fn byte_size<T>(list: &[T]) -> u64 {
    size_of_val(list) as u64
}
