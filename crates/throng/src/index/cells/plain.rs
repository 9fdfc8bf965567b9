//! The class of a horde of one kind, whose radii and layers a sort need not gather.

use super::class::Class;
use super::columns::Filling;
use super::source::Source;
use super::uniform::Uniform;

/// The rows of a class, if there is such a one, and what they all have.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Plain {
    pub(super) rows: Uniform,
    radius: f32,
    pub(super) layers: u32,
}

impl Plain {
    /// `places` are as `Survey::uniform`.
    pub(super) fn find(source: &impl Source, places: Uniform, classes: &[Class]) -> Self {
        let found = places.rows().next().and_then(|place| {
            let (radius, layers) = (source.radii()[place], source.layers(place));
            let class = classes.iter().find(|class| class.sole_radius() == Some(radius))?;
            Some(Self { rows: Uniform::new(class.rows()), radius, layers })
        });
        found.unwrap_or_default()
    }

    pub(super) fn filling(self) -> Filling {
        Filling { radius: Some(self.radius), layers: Some(self.layers) }
    }

    /// The rows to which both give the same values.
    pub(super) fn shared_with(self, other: Self) -> Uniform {
        if self.filling() == other.filling() { self.rows.and(other.rows) } else { Uniform::NONE }
    }
}
