//! Times pictures on the GPU itself, without ever waiting for it.

use std::{sync::mpsc, time::Duration};

use crate::Gpu;

const BYTES: u64 = 2 * wgpu::QUERY_SIZE as u64;

pub(crate) struct Stopwatch {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readable: wgpu::Buffer,
    /// While a reading is on its way back, pictures go untimed.
    awaited: Option<mpsc::Receiver<bool>>,
    reading: Option<Duration>,
}

impl Stopwatch {
    /// Not every adapter has one.
    pub(crate) fn new(gpu: &Gpu) -> Option<Self> {
        use wgpu::BufferUsages as Usages;
        let queries =
            wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count: 2 };
        gpu.device().features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Self {
            queries: gpu.device().create_query_set(&queries),
            resolved: gpu.buffer(BYTES, Usages::QUERY_RESOLVE | Usages::COPY_SRC),
            readable: gpu.buffer(BYTES, Usages::COPY_DST | Usages::MAP_READ),
            awaited: None,
            reading: None,
        })
    }

    /// What the first pass and the last must write.
    pub(crate) fn marks(&self) -> [wgpu::RenderPassTimestampWrites<'_>; 2] {
        [(Some(0), None), (None, Some(1))].map(|(beginning, end)| wgpu::RenderPassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: beginning,
            end_of_pass_write_index: end,
        })
    }

    /// Asks for what the marks wrote.
    pub(crate) fn stop(&mut self, encoder: &mut wgpu::CommandEncoder) {
        if self.awaited.is_none() {
            let (sender, receiver) = mpsc::channel();
            encoder.resolve_query_set(&self.queries, 0..2, &self.resolved, 0);
            encoder.copy_buffer_to_buffer(&self.resolved, 0, &self.readable, 0, BYTES);
            encoder.map_buffer_on_submit(&self.readable, wgpu::MapMode::Read, .., move |it| {
                _ = sender.send(it.is_ok())
            });
            self.awaited = Some(receiver);
        }
    }

    /// The last that has come back.
    pub(crate) fn reading(&mut self, gpu: &Gpu) -> Option<Duration> {
        if let Some(is_mapped) = self.awaited.as_ref().and_then(|it| it.try_recv().ok()) {
            self.awaited = None;
            if is_mapped {
                let marks = self
                    .readable
                    .get_mapped_range(..)
                    .map(|it| bytemuck::pod_read_unaligned::<[u64; 2]>(&it));
                let ns = |[start, end]: [u64; 2]| {
                    end.saturating_sub(start) as f32 * gpu.queue().get_timestamp_period()
                };
                self.reading = marks.ok().map(|it| Duration::from_nanos(ns(it) as u64));
                self.readable.unmap();
            }
        }
        self.reading
    }
}
