//! A bar chart of times, as SVG.

use super::time;

/// In pixels.
const WIDTH: f64 = 720.0;
const ROW: f64 = 30.0;
const TOP: f64 = 52.0;
const NAME_WIDTH: f64 = 120.0;
const LONGEST_BAR: f64 = 500.0;

/// One bar for each named time, in seconds. Throng's stands out.
pub fn bars(title: &str, bars: &[(&str, f64)]) -> String {
    let longest = bars.iter().map(|bar| bar.1).fold(f64::MIN_POSITIVE, f64::max);
    let height = TOP + ROW * bars.len() as f64 + 12.0;
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="14" fill="#24292f">
<rect width="100%" height="100%" rx="6" fill="#fff"/>
<text x="16" y="30" font-size="16" font-weight="bold">{title} (shorter is better)</text>
"##
    );
    for (row, &(name, seconds)) in bars.iter().enumerate() {
        let (top, length) = (TOP + ROW * row as f64, LONGEST_BAR * seconds / longest);
        let color = if name == "Throng" { "#e8590c" } else { "#8c98a4" };
        let (baseline, name_end, time_start) = (top + 16.0, NAME_WIDTH - 10.0, NAME_WIDTH + length + 8.0);
        svg += &format!(
            r#"<text x="{name_end}" y="{baseline}" text-anchor="end">{name}</text>
<rect x="{NAME_WIDTH}" y="{top}" width="{length:.1}" height="22" fill="{color}"/>
<text x="{time_start:.1}" y="{baseline}">{}</text>
"#,
            time(seconds)
        );
    }
    svg + "</svg>\n"
}
