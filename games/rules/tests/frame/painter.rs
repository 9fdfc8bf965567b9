//! The picture of a frame. The shell's tests hold it to the GPU's.

use crate::chase::session;
use throng_games::{Options, paint};

#[test]
fn a_picture_has_the_background_the_sprites_and_the_lines() {
    let mut session = session(0, Options::default());
    session.draw([640.0, 360.0]).unwrap();
    let picture = paint(session.scene()).unwrap();
    let [red, green, blue] = session.scene().background;
    assert_eq!(picture.size(), [640, 360]);
    assert_eq!(picture.pixel(0, 0), Some([red, green, blue, 255]));
    assert_eq!(picture.pixel(320, 180), Some([255; 4]), "the player");
    assert_eq!(picture.pixel(369, 180), Some([255, 0, 0, 255]), "the ring round the player");
}
