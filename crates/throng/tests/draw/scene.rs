//! What the draw tests share.

use throng::draw::{Camera, DrawList, DrawStats, Frame, Look, LookId, Sprite, TextureId};

pub(crate) const SHEET: TextureId = TextureId(0);

pub(crate) fn camera() -> Camera {
    Camera::new([0.0, 0.0], [400.0, 300.0])
}

/// A frame that can be told from others by its left edge.
pub(crate) fn square(left: u16, side: u16) -> Frame {
    Frame::new(SHEET, [left, 0, side, side])
}

pub(crate) fn in_disc(x: u32, y: u32) -> bool {
    let (across, down) = (x as f32 - 15.5, y as f32 - 15.5);
    across * across + down * down <= 256.0
}

/// A round sprite 32 texels across.
pub(crate) fn disc() -> Frame {
    square(0, 32).find_core(|x, y| if in_disc(x, y) { 255 } else { 0 })
}

pub(crate) fn list_with(look: Look) -> (DrawList, LookId) {
    let mut list = DrawList::default();
    let look = list.add_look(look).unwrap();
    (list, look)
}

pub(crate) fn draw(list: &mut DrawList, sprites: impl IntoIterator<Item = Sprite>) -> DrawStats {
    draw_from(list, &camera(), sprites)
}

pub(crate) fn draw_from(list: &mut DrawList, camera: &Camera, sprites: impl IntoIterator<Item = Sprite>) -> DrawStats {
    list.begin(camera, 1.0).unwrap();
    list.add_all(sprites).unwrap();
    list.finish()
}

/// Writes a sprite's number where its instance keeps it.
pub(crate) fn numbered(sprite: Sprite, number: usize) -> Sprite {
    let [low, middle, high, _] = (number as u32).to_le_bytes();
    sprite.tint([low, middle, high, 255])
}

/// The numbers of the drawn sprites, back to front.
pub(crate) fn numbers(list: &DrawList) -> Vec<usize> {
    let number = |[low, middle, high, _]: [u8; 4]| u32::from_le_bytes([low, middle, high, 0]) as usize;
    list.instances().iter().map(|instance| number(instance.tint)).collect()
}

/// The left edge of the image of 0. Each digit's is one more.
pub(crate) const FIRST_DIGIT: u16 = 100;

pub(crate) fn digits() -> [Frame; 10] {
    std::array::from_fn(|digit| square(FIRST_DIGIT + digit as u16, 4))
}
