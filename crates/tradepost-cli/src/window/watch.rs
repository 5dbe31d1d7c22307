use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};

/// Looks at files a few times a second. That also works for editors that save by renaming.
pub(super) struct Watch(Arc<AtomicBool>);

fn stamps(paths: &[PathBuf]) -> Vec<Option<(SystemTime, u64)>> {
    paths
        .iter()
        .map(|path| path.metadata().ok().and_then(|file| Some((file.modified().ok()?, file.len()))))
        .collect()
}

impl Watch {
    /// `wake` is called after each change, until this is dropped.
    pub(super) fn new(paths: Vec<PathBuf>, wake: impl Fn() + Send + 'static) -> Self {
        let changed = Arc::new(AtomicBool::new(false));
        let (flag, mut before) = (Arc::downgrade(&changed), stamps(&paths));
        std::thread::spawn(move || {
            while let Some(flag) = flag.upgrade().filter(|_| !paths.is_empty()) {
                let now = stamps(&paths);
                if now != before {
                    before = now;
                    flag.store(true, Ordering::Relaxed);
                    wake();
                }
                std::thread::sleep(Duration::from_millis(200));
            }
        });
        Self(changed)
    }

    /// Whether any file has changed since the last call.
    pub(super) fn has_changed(&self) -> bool {
        self.0.swap(false, Ordering::Relaxed)
    }
}
