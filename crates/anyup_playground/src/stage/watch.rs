//! Notices when one of a scene's files is saved.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use bevy::log::warn;
use notify_debouncer_mini::notify::{self, EventKindMask, RecommendedWatcher, RecursiveMode};
use notify_debouncer_mini::{
    Config, DebounceEventResult, DebouncedEvent, DebouncedEventBatch, DebouncedEventKind,
    Debouncer, new_debouncer_opt,
};

/// A file is taken to be whole when it has not been written to for this long.
const QUIET: Duration = Duration::from_millis(250);
const _: () = assert!(QUIET.as_millis() <= 500, "a save must be played within a second");

/// Watches some files, which need not exist yet, until it is dropped.
pub(crate) struct Watch {
    files: Vec<PathBuf>,
    saved: Arc<AtomicBool>,
    _watcher: Option<Debouncer<RecommendedWatcher>>,
}

impl Watch {
    pub(super) fn over(files: &[PathBuf]) -> Self {
        let saved = Arc::new(AtomicBool::new(false));
        let started = (!files.is_empty()).then(|| start(files, saved.clone()));
        let warn = |error: &_| warn!("the scene will not be reloaded when it is saved: {error}");
        let _watcher = started.and_then(|it| it.inspect_err(warn).ok());
        Self { files: files.into(), saved, _watcher }
    }

    /// Also watches `file`, which a save has named and which could not be read.
    pub(crate) fn add(&mut self, file: PathBuf) {
        if !self.files.contains(&file) {
            self.files.push(file);
            *self = Self::over(&self.files);
        }
    }

    pub(super) fn has_save(&self) -> bool {
        self.saved.load(Ordering::Relaxed)
    }

    /// Whether a file has been saved since this was last asked.
    pub(crate) fn take_save(&self) -> bool {
        self.saved.swap(false, Ordering::Relaxed)
    }
}

/// Editors save by putting a new file in the old one's place, so its folder is what is watched.
fn start(
    files: &[PathBuf],
    saved: Arc<AtomicBool>,
) -> notify::Result<Debouncer<RecommendedWatcher>> {
    let files: Vec<PathBuf> = files.iter().filter_map(|file| real_path(file)).collect();
    let folders: Vec<PathBuf> = files.iter().filter_map(|it| Some(it.parent()?.into())).collect();
    let note = move |news: DebounceEventResult| {
        let is_save =
            |it: &DebouncedEvent| it.kind == DebouncedEventKind::Any && files.contains(&it.path);
        let was_saved = match news {
            Ok(DebouncedEventBatch::Events(events)) => events.iter().any(is_save),
            Ok(DebouncedEventBatch::Rescan) => true,
            _ => false,
        };
        saved.fetch_or(was_saved, Ordering::Relaxed);
    };
    let no_reads = notify::Config::default().with_event_kinds(EventKindMask::CORE);
    let config = Config::default().with_timeout(QUIET).with_notify_config(no_reads);
    let mut debouncer = new_debouncer_opt::<_, RecommendedWatcher>(config, note)?;
    for folder in folders {
        debouncer.watcher().watch(&folder, RecursiveMode::NonRecursive)?;
    }
    Ok(debouncer)
}

/// The path by which the system reports `file`: absolute, and with every link followed.
fn real_path(file: &Path) -> Option<PathBuf> {
    file.canonicalize().ok().or_else(|| {
        let file = std::path::absolute(file).ok()?;
        Some(file.parent()?.canonicalize().ok()?.join(file.file_name()?))
    })
}
