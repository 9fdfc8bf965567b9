//! The manual's strip of pictures: three scenes, each at four moments.

use super::ours::Ours;
use super::play::{Crowd, play};
use super::scenes::{Point, Scene, TILE, counterflow, door, through_idlers};
use crate::kit::Report;

/// The side of a picture in world units, and the pixels that it is drawn at.
const SIDE: f32 = 560.0;
const PIXELS: usize = 220;
const GAP: usize = 6;

pub fn draw(report: &mut Report) {
    let strips = [
        ("A door", door(8.0), [480.0, 464.0], [2.0, 8.0, 20.0, 36.0]),
        ("Two streams", counterflow(12), [0.0; 2], [5.5, 8.5, 12.0, 16.0]),
        ("A squad", through_idlers(7, 8.0), [0.0; 2], [2.0, 6.0, 10.0, 15.0]),
    ];
    let [width, height] = [4, strips.len()].map(|pictures| pictures * (PIXELS + GAP) - GAP);
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="sans-serif">"#
    );
    for (row, (name, scene, center, moments)) in strips.iter().enumerate() {
        for (column, &seconds) in moments.iter().enumerate() {
            let [x, y] = [column, row].map(|place| place * (PIXELS + GAP));
            svg += &format!(
                "\n<svg x=\"{x}\" y=\"{y}\" width=\"{PIXELS}\" height=\"{PIXELS}\" viewBox=\"0 0 {SIDE} {SIDE}\">"
            );
            svg += &picture(scene, center.map(|at| at - SIDE / 2.0), seconds);
            svg += &format!(r##"<text x="12" y="36" font-size="30" fill="#222">{name}, {seconds} s</text></svg>"##);
        }
    }
    report.charts.push(("crowds.svg", svg + "\n</svg>\n"));
    report.note("[Crowds](crowds.md) has pictures of three such scenes.");
}

/// What lies from `corner` on, after so many seconds.
fn picture(scene: &Scene, corner: Point, seconds: f32) -> String {
    let mut crowd = Ours::new(scene);
    play(scene, &mut crowd, seconds);
    let mut svg = format!(r##"<rect width="{SIDE}" height="{SIDE}" fill="#f4f4f0"/>"##);
    for block in scene.blocks() {
        let [left, top, right, bottom] = [0, 1, 2, 3].map(|side| block[side] as f32 * TILE - corner[side % 2]);
        svg += &format!(r##"<path d="M{left} {top}H{right}V{bottom}H{left}" fill="#555"/>"##);
    }
    // The idle, and those going east and west. A disc is a stroke of no length, which takes few bytes.
    for (colour, goes_east) in [("#aaa", None), ("#2f6fd0", Some(true)), ("#e07b20", Some(false))] {
        let walkers =
            scene.walkers.iter().enumerate().filter(|(_, it)| it.goal.map(|goal| goal[0] > it.start[0]) == goes_east);
        let centers =
            walkers.filter_map(|(place, _)| crowd.position(place)).map(|[x, y]| [x - corner[0], y - corner[1]]);
        let seen = centers.filter(|at| at.iter().all(|at| (-8.0..SIDE + 8.0).contains(at)));
        let discs: String = seen.map(|[x, y]| format!("M{x:.0} {y:.0}h0")).collect();
        svg += &format!(r#"<path d="{discs}" stroke="{colour}" stroke-width="16" stroke-linecap="round"/>"#);
    }
    svg
}
