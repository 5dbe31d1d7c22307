use std::cell::Cell;
use std::time::Duration;

// The standard one panics in a browser. Elsewhere, this is the standard one.
use web_time::Instant;

/// Why work was given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    OutOfTime,
    TooLarge,
}

pub(crate) type Timed<T = ()> = Result<T, Stop>;

/// The time limit, and word of what is being done.
pub(crate) struct Clock<'a> {
    started: Instant,
    limit: Duration,
    progress: &'a dyn Fn(&str),
    work: Cell<u64>,
}

impl<'a> Clock<'a> {
    pub(crate) fn start(limit: Duration, progress: &'a dyn Fn(&str)) -> Self {
        Self { started: Instant::now(), limit, progress, work: Cell::new(0) }
    }

    pub(crate) fn announce(&self, work: &str) {
        (self.progress)(work);
    }

    pub(crate) fn check(&self) -> Timed {
        if self.started.elapsed() < self.limit { Ok(()) } else { Err(Stop::OutOfTime) }
    }

    /// As [`check`](Self::check), for steps that take less time than reading a clock does.
    pub(crate) fn tick(&self) -> Timed {
        let work = self.work.replace(self.work.get() + 1);
        if work.is_multiple_of(32) { self.check() } else { Ok(()) }
    }

    /// Counts many such steps at once.
    pub(crate) fn spend(&self, steps: usize) -> Timed {
        self.work.set(self.work.get() + steps as u64);
        self.check()
    }

    /// The steps so far. Unlike the time, they are the same in every run.
    pub(crate) fn work(&self) -> u64 {
        self.work.get()
    }
}
