//! Keeps the figures in `docs/performance.md` and `docs/performance/` equal to the last run's.
//!
//! A benchmark's results go between `<!-- bench: GROUP NAME -->` and `<!-- /bench -->`, on whichever page has those, and
//! the hardware between `<!-- bench: machine -->` and the same end marker.

use super::{Report, project_folder};
use std::{fs, io};

const END: &str = "<!-- /bench -->";

const PAGES: [&str; 3] = ["performance.md", "performance/systems.md", "performance/indexes.md"];

/// Writes each report, under its label, and its charts.
pub fn write(reports: &[(String, Report)]) -> io::Result<()> {
    let docs = project_folder().join("docs");
    let mut pages = PAGES.iter().map(|name| fs::read_to_string(docs.join(name))).collect::<io::Result<Vec<_>>>()?;
    replace(&mut pages, "machine", &format!("\n{}\n", machine()))?;
    for (label, report) in reports {
        replace(&mut pages, label, &report.markdown)?;
        report.charts.iter().try_for_each(|(name, svg)| fs::write(docs.join(name), svg))?;
    }
    PAGES.iter().zip(pages).try_for_each(|(name, page)| fs::write(docs.join(name), page))
}

fn replace(pages: &mut [String], label: &str, markdown: &str) -> io::Result<()> {
    let begin = format!("<!-- bench: {label} -->");
    let found = pages.iter_mut().find_map(|page| Some((page.find(&begin)? + begin.len(), page)));
    let (start, page) = found.ok_or_else(|| io::Error::other(format!("no page has {begin}")))?;
    let length = page[start..].find(END).filter(|&length| !page[start..][..length].contains("<!-- bench:"));
    let length = length.ok_or_else(|| io::Error::other(format!("{begin} has no {END} of its own")))?;
    page.replace_range(start..start + length, &format!("\n{markdown}\n"));
    Ok(())
}

/// The hardware, in a sentence.
pub fn machine() -> String {
    let info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = info.lines().find_map(|line| Some(line.strip_prefix("model name")?.split_once(':')?.1.trim()));
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let (simd, system) = (throng::exec::Simd::auto().name(), std::env::consts::OS);
    format!("Measured on {} ({cores} cores, {simd}, {system}).", model.unwrap_or(std::env::consts::ARCH))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_text_between_the_markers_changes() {
        let mut pages = [format!("<!-- bench: x -->old{END}"), format!("a\n<!-- bench: y -->old{END}\nb\n")];
        replace(&mut pages, "y", "new").unwrap();
        assert_eq!(pages, [format!("<!-- bench: x -->old{END}"), format!("a\n<!-- bench: y -->\nnew\n{END}\nb\n")]);
        assert!(replace(&mut pages, "z", "new").is_err());
    }

    #[test]
    fn a_lost_end_marker_does_not_swallow_the_prose_after_it() {
        let page = format!("<!-- bench: x -->old\nprose\n<!-- bench: y -->{END}");
        assert!(replace(&mut [page], "x", "new").is_err());
    }
}
