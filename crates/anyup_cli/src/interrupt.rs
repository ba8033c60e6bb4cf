//! Leaving no draft behind when the command is stopped.

use std::error::Error;

use anyup_scene::output::discard_drafts;

/// On Ctrl-C, or when asked to end, removes the drafts and then dies of that signal.
#[cfg(unix)]
pub(crate) fn watch() -> Result<(), Box<dyn Error>> {
    use signal_hook::consts::{SIGINT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
    std::thread::Builder::new().spawn(move || {
        for signal in signals.forever() {
            _ = discard_drafts(|| signal_hook::low_level::emulate_default_handler(signal));
        }
    })?;
    Ok(())
}

/// On Ctrl-C, removes the drafts and exits.
#[cfg(not(unix))]
pub(crate) fn watch() -> Result<(), Box<dyn Error>> {
    /// The status that shells give for Ctrl-C.
    const INTERRUPTED: i32 = 130;
    Ok(ctrlc::set_handler(|| discard_drafts(|| std::process::exit(INTERRUPTED)))?)
}
