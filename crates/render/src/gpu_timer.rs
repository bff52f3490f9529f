//! Times frames with timestamp queries, without ever waiting for the GPU.

use std::{sync::mpsc, time::Duration};

use crate::Gpu;

const START_QUERY: u32 = 0;
const END_QUERY: u32 = 1;
const QUERY_COUNT: u32 = 2;
const RESULT_BYTES: u64 = (QUERY_COUNT * wgpu::QUERY_SIZE) as u64;

pub(crate) struct GpuTimer {
    queries: wgpu::QuerySet,
    resolve_buffer: wgpu::Buffer,
    readback_buffer: wgpu::Buffer,
    /// Reports whether `readback_buffer` was mapped. Frames go untimed while the answer is pending.
    pending_map: Option<mpsc::Receiver<bool>>,
    latest: Option<Duration>,
}

impl GpuTimer {
    /// Returns `None` if the adapter does not support timestamp queries.
    pub(crate) fn new(gpu: &Gpu) -> Option<Self> {
        use wgpu::BufferUsages as Usages;
        let ty = wgpu::QueryType::Timestamp;
        let queries = wgpu::QuerySetDescriptor { label: None, ty, count: QUERY_COUNT };
        gpu.device().features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Self {
            queries: gpu.device().create_query_set(&queries),
            resolve_buffer: gpu.buffer(RESULT_BYTES, Usages::QUERY_RESOLVE | Usages::COPY_SRC),
            readback_buffer: gpu.buffer(RESULT_BYTES, Usages::COPY_DST | Usages::MAP_READ),
            pending_map: None,
            latest: None,
        })
    }

    /// The timestamp for a frame's first pass to write.
    pub(crate) fn start_timestamp(&self) -> wgpu::RenderPassTimestampWrites<'_> {
        wgpu::RenderPassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: Some(START_QUERY),
            end_of_pass_write_index: None,
        }
    }

    /// The timestamp for a frame's last pass to write.
    pub(crate) fn end_timestamp(&self) -> wgpu::RenderPassTimestampWrites<'_> {
        wgpu::RenderPassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: None,
            end_of_pass_write_index: Some(END_QUERY),
        }
    }

    /// Starts reading back this frame's timestamps, unless an earlier frame's are still pending.
    pub(crate) fn request_timestamps(&mut self, encoder: &mut wgpu::CommandEncoder) {
        if self.pending_map.is_some() {
            return;
        }
        let (sender, receiver) = mpsc::channel();
        let readback = &self.readback_buffer;
        encoder.resolve_query_set(&self.queries, 0..QUERY_COUNT, &self.resolve_buffer, 0);
        encoder.copy_buffer_to_buffer(&self.resolve_buffer, 0, readback, 0, RESULT_BYTES);
        encoder.map_buffer_on_submit(readback, wgpu::MapMode::Read, .., move |result| {
            // Sending fails only if the timer has been dropped.
            _ = sender.send(result.is_ok());
        });
        self.pending_map = Some(receiver);
    }

    /// The duration of the last frame whose timestamps have come back.
    pub(crate) fn latest(&mut self, gpu: &Gpu) -> Option<Duration> {
        if let Some(receiver) = &self.pending_map
            && let Ok(is_mapped) = receiver.try_recv()
        {
            self.pending_map = None;
            if is_mapped {
                self.latest = self.read_duration(gpu);
                self.readback_buffer.unmap();
            }
        }
        self.latest
    }

    fn read_duration(&self, gpu: &Gpu) -> Option<Duration> {
        let bytes = self.readback_buffer.get_mapped_range(..).ok()?;
        let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(&bytes);
        let nanoseconds = end.saturating_sub(start) as f32 * gpu.queue().get_timestamp_period();
        Some(Duration::from_nanos(nanoseconds as u64))
    }
}
