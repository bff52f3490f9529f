//! Writing files on a thread of their own, so that a slow disk never holds up a frame.

use std::{sync::mpsc, thread};

use anyhow::Context;

const THREAD_STOPPED: &str = "the thread that writes files has stopped";

type Job<S> = Box<dyn FnOnce(&mut S) + Send>;

/// A thread that owns some state `S` and runs jobs on it in order. Dropping it waits for them all.
#[derive(Debug)]
pub(crate) struct BackgroundWriter<S> {
    /// `None` only during `drop`.
    worker: Option<Worker<S>>,
    error_sender: mpsc::Sender<anyhow::Error>,
    errors: mpsc::Receiver<anyhow::Error>,
}

#[derive(Debug)]
struct Worker<S> {
    queue: mpsc::Sender<Job<S>>,
    thread: thread::JoinHandle<()>,
}

impl<S: Send + 'static> BackgroundWriter<S> {
    pub(crate) fn new(mut state: S) -> Self {
        let (queue, jobs) = mpsc::channel::<Job<S>>();
        let thread = thread::spawn(move || {
            for job in jobs {
                job(&mut state);
            }
        });
        let (error_sender, errors) = mpsc::channel();
        Self { worker: Some(Worker { queue, thread }), error_sender, errors }
    }

    /// Queues a job and returns at once. [`Self::take_error`] reports a failure.
    pub(crate) fn submit(&self, job: impl FnOnce(&mut S) -> anyhow::Result<()> + Send + 'static) {
        let error_sender = self.error_sender.clone();
        let queued = self.enqueue(Box::new(move |state| {
            if let Err(error) = job(state) {
                error_sender.send(error).ok();
            }
        }));
        if let Err(error) = queued {
            self.error_sender.send(error).ok();
        }
    }

    /// Runs a job after all those that are queued, and waits for its result.
    pub(crate) fn call<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut S) -> anyhow::Result<T> + Send + 'static,
    ) -> anyhow::Result<T> {
        let (reply, result) = mpsc::channel();
        self.enqueue(Box::new(move |state| drop(reply.send(job(state)))))?;
        result.recv().ok().context(THREAD_STOPPED)?
    }

    /// Waits for every queued job. Their errors stay for [`Self::take_error`].
    pub(crate) fn wait(&self) {
        self.call(|_| Ok(())).ok();
    }

    /// The latest error of the submitted jobs that have ended since the last call.
    pub(crate) fn take_error(&self) -> Option<anyhow::Error> {
        self.errors.try_iter().last()
    }

    fn enqueue(&self, job: Job<S>) -> anyhow::Result<()> {
        self.worker.as_ref().and_then(|worker| worker.queue.send(job).ok()).context(THREAD_STOPPED)
    }
}

impl<S> Drop for BackgroundWriter<S> {
    fn drop(&mut self) {
        if let Some(Worker { queue, thread }) = self.worker.take() {
            // Closing the queue ends the thread's loop.
            drop(queue);
            thread.join().ok();
        }
    }
}
