//! Writing files on a thread of their own, so that a slow disk never holds up a frame.

use std::{sync::mpsc, thread};

use anyhow::Context;

type Job<S> = Box<dyn FnOnce(&mut S) + Send>;

/// A thread that owns some state `S` and runs jobs on it in order. Dropping it waits for them all.
#[derive(Debug)]
pub(crate) struct BackgroundWriter<S> {
    /// The queue and its thread, which are taken only by `drop`.
    worker: Option<(mpsc::Sender<Job<S>>, thread::JoinHandle<()>)>,
    report_error: mpsc::Sender<anyhow::Error>,
    errors: mpsc::Receiver<anyhow::Error>,
}

impl<S: Send + 'static> BackgroundWriter<S> {
    pub(crate) fn new(mut state: S) -> Self {
        let (queue, jobs) = mpsc::channel::<Job<S>>();
        let thread = thread::spawn(move || jobs.into_iter().for_each(|job| job(&mut state)));
        let (report_error, errors) = mpsc::channel();
        Self { worker: Some((queue, thread)), report_error, errors }
    }

    /// Queues a job and returns at once. Its error comes out of [`Self::take_error`].
    pub(crate) fn submit(&self, job: impl FnOnce(&mut S) -> anyhow::Result<()> + Send + 'static) {
        let report_error = self.report_error.clone();
        let queued = self.queue(Box::new(move |state| {
            if let Err(error) = job(state) {
                report_error.send(error).ok();
            }
        }));
        if let Err(error) = queued {
            self.report_error.send(error).ok();
        }
    }

    /// Runs a job after all those that are queued, and waits for its result.
    pub(crate) fn call<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut S) -> anyhow::Result<T> + Send + 'static,
    ) -> anyhow::Result<T> {
        let (reply, result) = mpsc::channel();
        self.queue(Box::new(move |state| drop(reply.send(job(state)))))?;
        result.recv().ok().context(STOPPED)?
    }

    /// Waits for every queued job. Their errors stay for [`Self::take_error`].
    pub(crate) fn wait(&self) {
        self.call(|_| Ok(())).ok();
    }

    /// The latest error of the submitted jobs that have ended since the last call.
    pub(crate) fn take_error(&self) -> Option<anyhow::Error> {
        self.errors.try_iter().last()
    }

    fn queue(&self, job: Job<S>) -> anyhow::Result<()> {
        self.worker.as_ref().and_then(|(queue, _)| queue.send(job).ok()).context(STOPPED)
    }
}

const STOPPED: &str = "the thread that writes files has stopped";

impl<S> Drop for BackgroundWriter<S> {
    fn drop(&mut self) {
        if let Some((queue, thread)) = self.worker.take() {
            drop(queue);
            thread.join().ok();
        }
    }
}
