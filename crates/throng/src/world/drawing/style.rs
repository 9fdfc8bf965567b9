use crate::draw::{LookId, Pose, Sprite};

definition! {
    /// How one agent is drawn otherwise than the rest of its kind.
    #[derive(Copy)]
    pub struct Style {
        /// In place of its kind's look.
        pub look: Option<LookId> = None => into,
        /// In place of the pose that follows from what it does.
        pub pose: Option<Pose> = None => into,
        /// Multiplies the look's scale.
        pub scale: f32 = 1.0,
        /// Multiplies red, green, blue and alpha.
        pub tint: [u8; 4] = [255; 4],
        /// The outline's colour. With alpha 0, the look's is used.
        pub outline: [u8; 4] = [0; 4],
        /// The row of the look's palette. With 0, the look's row is used.
        pub palette_row: u8 = 0,
        /// Passed on to [`Instance::custom`](crate::draw::Instance::custom).
        pub custom: u8 = 0,
        /// Exempts it from burying.
        pub never_buried: bool = false,
        /// Leaves it out, as when the host draws it itself.
        pub hidden: bool = false,
    }
}

impl Style {
    /// Sets all but the look and the pose.
    #[inline]
    pub(super) fn dress(&self, sprite: Sprite) -> Sprite {
        let Self { scale, tint, outline, palette_row, custom, never_buried, .. } = *self;
        Sprite { scale, tint, outline, palette_row, custom, never_buried, ..sprite }
    }
}
