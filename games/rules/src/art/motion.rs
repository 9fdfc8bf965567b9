//! Makes a sprite's clips from its one drawing.

use super::picture::{CLEAR, Picture, noise};

/// Rows above a drawing that its frames may rise into.
pub(super) const HEADROOM: i32 = 2;
/// Rows at the bottom of a walker that are its legs.
const LEGS: i32 = 2;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Motion {
    Still,
    /// Its frames are all drawn.
    Flap,
    Walk,
    Breathe,
    Squash,
    Float,
    Hop,
}

impl Motion {
    pub(super) fn named(name: &str) -> Option<Self> {
        let names = ["still", "flap", "walk", "breathe", "squash", "float", "hop"];
        let motions = [Self::Still, Self::Flap, Self::Walk, Self::Breathe, Self::Squash, Self::Float, Self::Hop];
        names.iter().position(|&known| known == name).map(|place| motions[place])
    }

    /// The frames at rest, and how many show in a second.
    pub(super) fn idle(self, drawn: &[Picture]) -> (Vec<Picture>, f32) {
        let picture = &drawn[0];
        match self {
            Self::Still | Self::Flap => (drawn.to_vec(), 8.0),
            Self::Float => ([0, 1, 2, 1].map(|rows| raised(picture, rows)).into(), 5.0),
            Self::Walk | Self::Breathe | Self::Squash | Self::Hop => (vec![picture.clone(), crouched(picture)], 2.0),
        }
    }

    /// The frames under way, if they differ from those at rest.
    pub(super) fn moving(self, picture: &Picture) -> Option<Vec<Picture>> {
        let stride = |lifts_left: bool| {
            picture.warped(|x, y| {
                let is_planted = y >= picture.height - LEGS && (x < picture.width / 2) != lifts_left;
                (x, if is_planted { y } else { y + 1 })
            })
        };
        match self {
            Self::Walk => Some(vec![picture.clone(), stride(true), picture.clone(), stride(false)]),
            Self::Squash => Some(vec![picture.clone(), scaled(picture, 0.75), picture.clone(), scaled(picture, 1.2)]),
            Self::Hop => Some([0, 1, 2, 1].map(|rows| raised(picture, rows)).into()),
            Self::Still | Self::Flap | Self::Breathe | Self::Float => None,
        }
    }
}

/// A wind-up and a leap.
pub(super) fn attack(picture: &Picture) -> Vec<Picture> {
    vec![crouched(picture), raised(picture, 1), picture.clone()]
}

/// It sinks and crumbles.
pub(super) fn death(picture: &Picture) -> Vec<Picture> {
    let frame = |left: f32| {
        let sunk = scaled(picture, 0.25 + 0.75 * left);
        Picture::from_fn(sunk.width, sunk.height, |x, y| {
            if noise(x / 2, y / 2, 1) < left + 0.2 { sunk.at(x, y) } else { CLEAR }
        })
    };
    [0.8, 0.55, 0.3, 0.1].map(frame).into()
}

fn raised(picture: &Picture, rows: i32) -> Picture {
    picture.warped(|x, y| (x, y + rows))
}

/// All but the legs one row lower.
fn crouched(picture: &Picture) -> Picture {
    picture.warped(|x, y| (x, if y < picture.height - LEGS { y - 1 } else { y }))
}

/// Taller or shorter, with its feet where they were.
fn scaled(picture: &Picture, factor: f32) -> Picture {
    let ground = picture.height - 1;
    picture.warped(|x, y| (x, ground - ((ground - y) as f32 / factor).round() as i32))
}
