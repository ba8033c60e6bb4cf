//! The kinds of file that anyup writes, and how each is known again.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::{Trace, blades};

/// What an output holds. It replaces only a file of its own kind, or an empty one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OutputKind {
    /// The rows of a [`Trace`].
    Trace,
    /// What [`write_blades`](super::write_blades) writes.
    Blades,
    /// A [`Recording`](crate::replay::Recording).
    Recording,
    /// A scene file. Any file that is not glTF counts as one.
    Scene,
    /// The scene that [replays a finding](crate::check::Finding::replay).
    FindingReplay,
    /// The page of a check's report.
    Report,
    /// A PNG or a JPEG.
    Picture,
    /// What [`write_route`](super::write_route) writes. An old one may have been edited, so it
    /// replaces only an empty file.
    Route,
}

/// The first line of a scene that replays a finding.
pub(crate) const FINDING_MARK: &str =
    "# Written by `anyup check`, which replaces it unless this line is removed.\n";

/// What the page of a report begins with.
pub(crate) const REPORT_MARK: &str = "<!doctype html>\n<!-- Written by `anyup check`. -->\n";

impl OutputKind {
    /// Whether the ordinary file at `path` is of this kind, or empty. Its name says nothing: a
    /// route and a trace both end in `.csv`.
    pub fn may_replace(self, path: &Path) -> bool {
        /// Every kind shows within this many bytes.
        const HEAD: u64 = 512;
        let mut head = Vec::new();
        let read = File::open(path).and_then(|file| file.take(HEAD).read_to_end(&mut head));
        read.is_ok() && (head.is_empty() || self.begins(&head))
    }

    /// As the end of "this is not ...".
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Trace => "a trace",
            Self::Blades => "a list of blades",
            Self::Recording => "a recording",
            Self::Scene => "a scene file",
            Self::FindingReplay => "the replay of a finding",
            Self::Report => "a report",
            Self::Picture => "a picture",
            Self::Route => "an empty file",
        }
    }

    fn begins(self, head: &[u8]) -> bool {
        let text = String::from_utf8_lossy(head);
        let text = text.trim_start_matches('\u{FEFF}');
        // Git may have changed the line endings.
        let has_lines = |lines: &str| text.lines().take(lines.lines().count()).eq(lines.lines());
        match self {
            Self::Trace => has_lines(Trace::HEADING),
            Self::Blades => has_lines(blades::HEADING),
            Self::Recording => text.starts_with('{') && text.contains("\"anyup recording\""),
            Self::Scene => !text.starts_with("glTF") && !text.trim_start().starts_with('{'),
            Self::FindingReplay => has_lines(FINDING_MARK),
            Self::Route => false,
            Self::Report => has_lines(REPORT_MARK),
            Self::Picture => head.starts_with(b"\x89PNG") || head.starts_with(b"\xFF\xD8\xFF"),
        }
    }
}
