//! Shadows, auras and blasts, which are painted by rule. All but the shadows are white, to be tinted.

use super::picture::{CLEAR, Picture, noise};

/// The shade under something `width` pixels wide.
pub(super) fn shadow(width: i32) -> Picture {
    let height = width / 3 + 1;
    Picture::from_fn(width, height, |x, y| if reach(x, y, width, height) <= 1.0 { [16, 12, 32, 80] } else { CLEAR })
}

/// The frames of each effect, by name.
pub(super) fn all() -> [(&'static str, Vec<Picture>); 4] {
    [
        ("aura", (0..4).map(aura).collect()),
        ("blast", [0.4, 0.65, 0.85, 1.0].map(blast).into()),
        ("spark", vec![Picture::from_fn(3, 3, |x, y| if x == 1 || y == 1 { [255; 4] } else { CLEAR })]),
        ("marker", vec![marker()]),
    ]
}

/// 0 in the middle of a picture, and 1 on the oval that fills it.
fn reach(x: i32, y: i32, width: i32, height: i32) -> f32 {
    let along = |place: i32, size: i32| (2 * place + 1 - size) as f32 / size as f32;
    glam::Vec2::new(along(x, width), along(y, height)).length()
}

/// 96 across: a faint field with a dashed rim and motes.
fn aura(frame: i32) -> Picture {
    Picture::from_fn(96, 96, |x, y| {
        let turn = libm::atan2f(y as f32 - 47.5, x as f32 - 47.5) / std::f32::consts::TAU + 1.0;
        let alpha = match reach(x, y, 96, 96) {
            1.0.. => 0,
            0.975.. if ((turn * 96.0) as i32 + frame) % 4 > 0 => 220,
            0.5.. if noise(x, y + frame, 7) < 0.006 => 200,
            0.86.. if (x + y) % 2 == 0 => 70,
            _ => 28,
        };
        [255, 255, 255, alpha]
    })
}

/// 48 across: a ragged ball that hollows out as it grows.
fn blast(grown: f32) -> Picture {
    Picture::from_fn(48, 48, |x, y| {
        let reach = reach(x, y, 48, 48) + 0.14 * noise(x / 3, y / 3, 3);
        let hollow = 1.9 * grown - 1.05;
        let shade = if reach > grown - 0.12 { 190 } else { 255 };
        if (hollow..grown).contains(&reach) { [shade, shade, shade, 220] } else { CLEAR }
    })
}

/// The four corners of a tile.
fn marker() -> Picture {
    Picture::from_fn(16, 16, |x, y| {
        let [across, down] = [x, y].map(|place| place.min(15 - place));
        if across.min(down) == 0 && across.max(down) < 4 { [255; 4] } else { CLEAR }
    })
}
