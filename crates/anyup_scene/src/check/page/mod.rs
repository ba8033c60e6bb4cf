//! A report as one page of HTML, which needs no other file.

mod drawing;

use std::fmt::Write;

use super::{Finding, Report};
use crate::Scene;
use crate::output::{REPORT_MARK, printable};

/// The page may run its own script and style, and fetch nothing.
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'";

impl Report {
    /// A page that draws `scene`, the one that was checked, shades what was covered and marks each
    /// finding.
    pub fn page(&self, scene: &Scene) -> String {
        let title = escaped(&scene.title);
        let findings: String = self.findings.iter().map(item).collect();
        let mut lines = String::new();
        for line in self.notes.iter().cloned().chain(self.coverage()) {
            _ = writeln!(lines, "<p>{}</p>", escaped(&line));
        }
        let (verdict, class) =
            (self.verdict(), if findings.is_empty() { "sound" } else { "faulty" });
        let (style, script) = (include_str!("page.css"), include_str!("page.js"));
        let drawing = drawing::json(self, scene);
        format!(
            r#"{REPORT_MARK}<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}: {verdict}</title>
<style>
{style}</style>
<aside>
<h1>{title}</h1>
<h2 class="{class}">{verdict}</h2>
{lines}<ol>
{findings}</ol>
</aside>
<main>
<canvas role="img" aria-label="The level, with what was covered and each finding"></canvas>
<footer><span class="covered">covered</span> <span class="rest">not covered</span>
<span class="route">route and starts</span> <span class="trail">a mover's way to a finding</span>
<button id="whole">Whole level</button>
<label>Cut away above <input id="cut" type="range" max="200" value="200"></label>
Drag to turn, shift-drag to move, scroll to zoom.</footer>
</main>
<script id="drawing" type="application/json">{drawing}</script>
<script>
{script}</script>
</html>
"#
        )
    }
}

fn item(finding: &Finding) -> String {
    let Finding { kind, position, .. } = finding;
    let [object, message, advice] =
        [&finding.object, &finding.message, &finding.advice].map(|text| escaped(text));
    format!(
        "<li tabindex=\"0\"><h3>{kind}</h3><p class=\"place\">{object}, at {position:.1}</p>\
        <p>{message}</p><p class=\"advice\">{advice}</p></li>\n"
    )
}

/// `text` as the content of an element.
fn escaped(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
