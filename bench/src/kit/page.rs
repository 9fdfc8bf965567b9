//! Keeps the figures in `docs/performance.md` equal to the last run's.
//!
//! A benchmark's results go between `<!-- bench: GROUP NAME -->` and `<!-- /bench -->`, and the hardware between
//! `<!-- bench: machine -->` and the same end marker. Results that have no markers yet are added at the end.

use super::{Report, project_folder};
use std::{fs, io};

const END: &str = "<!-- /bench -->";

/// Writes each report, under its label, and its charts.
pub fn write(reports: &[(String, Report)]) -> io::Result<()> {
    let docs = project_folder().join("docs");
    let path = docs.join("performance.md");
    let mut page = if path.exists() { fs::read_to_string(&path)? } else { "# Performance\n".into() };
    replace(&mut page, "machine", &format!("\n{}\n", machine()))?;
    for (label, report) in reports {
        replace(&mut page, label, &report.markdown)?;
        report.charts.iter().try_for_each(|(name, svg)| fs::write(docs.join(name), svg))?;
    }
    fs::write(path, page)
}

fn replace(page: &mut String, label: &str, markdown: &str) -> io::Result<()> {
    let begin = format!("<!-- bench: {label} -->");
    if !page.contains(&begin) {
        *page += &format!("\n{begin}{END}\n");
    }
    let start = page.find(&begin).expect("the marker is there by now") + begin.len();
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
        let mut page = format!("a\n<!-- bench: x -->old{END}\nb\n");
        replace(&mut page, "x", "new").unwrap();
        replace(&mut page, "y", "more").unwrap();
        assert_eq!(page, format!("a\n<!-- bench: x -->\nnew\n{END}\nb\n\n<!-- bench: y -->\nmore\n{END}\n"));
    }

    #[test]
    fn a_lost_end_marker_does_not_swallow_the_prose_after_it() {
        let mut page = format!("<!-- bench: x -->old\nprose\n<!-- bench: y -->{END}");
        assert!(replace(&mut page, "x", "new").is_err());
    }
}
