//! Work that is done at once if it is small, and otherwise in the background.

use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task, TaskPool};

/// This many triangles are dealt with in about a millisecond.
const FEW_TRIANGLES: usize = 5000;

pub(crate) enum Work<T> {
    Done(Option<T>),
    Running {
        task: Task<T>,
        /// Whether [`take`](Self::take) has yet to be called.
        is_new: bool,
    },
}

impl<T: Send + 'static> Work<T> {
    /// Starts a `job` whose cost follows this many `triangles`.
    pub(crate) fn start(triangles: usize, job: impl FnOnce() -> T + Send + 'static) -> Self {
        if triangles <= FEW_TRIANGLES {
            return Self::Done(Some(job()));
        }
        let task = AsyncComputeTaskPool::get_or_init(TaskPool::default).spawn(async { job() });
        Self::Running { task, is_new: true }
    }

    /// Its result, once. A task never gives it at the first call, so large work always takes at
    /// least a tick, however the threads happen to run.
    pub(crate) fn take(&mut self) -> Option<T> {
        let result = match self {
            Self::Done(result) => result.take(),
            Self::Running { task, is_new } => {
                (!std::mem::take(is_new)).then(|| check_ready(task))?
            }
        };
        result.inspect(|_| *self = Self::Done(None))
    }
}
