//! The library's limits, checked here as well so that a message can name the line.

/// The most agents that a world or an index holds.
pub(crate) const MAX_AGENTS: usize = (1 << 24) - 1;

/// What a number in a file must be.
#[derive(Clone, Copy)]
pub(crate) enum Rule {
    Coordinate,
    Size,
}

impl Rule {
    /// `value` if it keeps the rule, or else what it must be.
    pub(crate) fn check(self, value: f32) -> Result<f32, &'static str> {
        let (least, wording) = match self {
            Self::Coordinate => (-1e9, "a number between -1e9 and 1e9"),
            Self::Size => (0.0, "a number between 0 and 1e9"),
        };
        // Adding zero turns -0 into 0, so that the two spellings give one hash.
        if (least..=1e9).contains(&value) { Ok(value + 0.0) } else { Err(wording) }
    }
}
