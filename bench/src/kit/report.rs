//! One benchmark's results: Markdown, printed as it comes, and the floors that it kept or missed.

use super::chart;

#[derive(Default)]
pub struct Report {
    sizes: Vec<usize>,
    pub markdown: String,
    /// File names under `docs/`, each with its SVG.
    pub charts: Vec<(&'static str, String)>,
    pub floors_kept: usize,
    pub shortfalls: Vec<String>,
    in_list: bool,
}

impl Report {
    pub fn new(sizes: Vec<usize>) -> Self {
        Self { sizes, ..Self::default() }
    }

    /// The numbers of bodies asked for on the command line, or else `usual`.
    pub fn sizes(&self, usual: &[usize]) -> Vec<usize> {
        if self.sizes.is_empty() { usual.to_vec() } else { self.sizes.clone() }
    }

    pub fn note(&mut self, text: &str) {
        self.write(text, false);
    }

    pub fn table<const N: usize>(&mut self, header: [&str; N], rows: impl IntoIterator<Item = [String; N]>) {
        let mut rows: Vec<_> = [header.map(String::from)].into_iter().chain(rows).collect();
        let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).fold(3, usize::max);
        let widths: [usize; N] = std::array::from_fn(width);
        rows.insert(1, widths.map(|width| "-".repeat(width)));
        let padded = |(cell, width): (&String, usize)| format!(" {cell:width$} |");
        let lines = rows.iter().map(|row| format!("|{}", row.iter().zip(widths).map(padded).collect::<String>()));
        self.write(&lines.collect::<Vec<_>>().join("\n"), false);
    }

    /// A ratio that must be `floor` or more.
    pub fn at_least(&mut self, what: &str, measured: f64, floor: f64) {
        self.require(&format!("{what}: {} (at least {floor}×)", ratio(measured)), measured >= floor);
    }

    /// A ratio that must be `ceiling` or less.
    pub fn at_most(&mut self, what: &str, measured: f64, ceiling: f64) {
        self.require(&format!("{what}: {} (at most {ceiling}×)", ratio(measured)), measured <= ceiling);
    }

    /// Any other check. `figure` says what was measured and what it must be.
    pub fn require(&mut self, figure: &str, holds: bool) {
        if holds {
            self.floors_kept += 1;
        } else {
            self.shortfalls.push(figure.into());
        }
        self.write(&format!("- {figure}{}", if holds { "" } else { " **short**" }), true);
    }

    /// Draws named times, in seconds, as bars for the manual.
    pub fn chart(&mut self, file_name: &'static str, title: &str, bars: &[(&str, f64)]) {
        self.charts.push((file_name, chart::bars(title, bars)));
    }

    fn write(&mut self, text: &str, is_list_item: bool) {
        let text = format!("{}{text}\n", if is_list_item && self.in_list { "" } else { "\n" });
        print!("{text}");
        self.markdown += &text;
        self.in_list = is_list_item;
    }
}

/// Seconds, to three figures in a fitting unit.
pub fn time(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (size, unit) = units.into_iter().find(|&(size, _)| seconds >= size).unwrap_or((1e-9, "ns"));
    format!("{} {unit}", three_figures(seconds / size))
}

pub fn ratio(value: f64) -> String {
    format!("{}×", three_figures(value))
}

fn three_figures(value: f64) -> String {
    let decimals = [100.0, 10.0, 0.1].into_iter().filter(|&step| value < step).count();
    format!("{value:.decimals$}")
}

/// A count with commas between its thousands.
pub fn grouped(count: usize) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missed_floor_and_a_nan_are_shortfalls() {
        let mut report = Report::default();
        for measured in [2.0, 1.99, 2.01, f64::NAN] {
            report.at_least("faster", measured, 2.0);
            report.at_most("dearer", measured, 2.0);
        }
        assert_eq!((report.floors_kept, report.shortfalls.len()), (4, 4));
        assert_eq!(report.shortfalls[0], "faster: 1.99× (at least 2×)");
    }

    #[test]
    fn figures_are_short() {
        assert_eq!([time(0.012_34), time(2e-7), ratio(0.0512)], ["12.3 ms", "200 ns", "0.051×"]);
        assert_eq!(grouped(1_000_050), "1,000,050");
    }
}
