//! Bad input gets a message that names it, and changes nothing.

use crate::rig::{LETTERS, Rig, device, letters, square};
use throng::draw::{Batch, PaletteId, TextureId};
use throng_wgpu::{Error, Filter, Image, Offscreen, Renderer, Target, wgpu::TextureFormat};

#[track_caller]
fn assert_says<T: std::fmt::Debug>(result: Result<T, Error>, words: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}

#[test]
#[ignore = "needs a GPU, or llvmpipe"]
fn refused_calls_leave_the_frame_as_it_was() {
    let mut rig = Rig::new();
    rig.one_at_a_time(&square(2.0), &[letters()]);
    let Rig { renderer, view } = &mut rig;

    let wide = vec![0; 4096 * 4];
    let mut set = |size, rgba| renderer.set_texture(LETTERS, Image::new("atlas.png", size, rgba), Filter::Nearest);
    assert_says(set([4096, 1], &wide), "atlas.png is 4096 by 1 pixels, but this device takes from 1 to 2048");
    assert_says(set([0, 4], &[]), "atlas.png is 0 by 4");
    assert_says(set([2, 2], &[0; 15]), "atlas.png has 15 bytes");
    assert_says(renderer.set_palette(PaletteId(0), Image::new("hues.png", [2, 2], &[])), "hues.png has 0 bytes");

    let (mut unknown_palette, quad) = letters();
    unknown_palette.palette = Some(PaletteId(9));
    assert_says(view.set_sprites(renderer, &[quad], &[unknown_palette]), "palette 9");
    assert_says(view.set_sprites(renderer, &[quad], &[Batch::new(TextureId(8), 0..1)]), "texture 8");
    assert_says(view.set_sprites(renderer, &[quad], &[Batch::new(LETTERS, 0..2)]), "0..2, but there are 1");
    assert_says(view.reserve(renderer, usize::MAX), "largest buffer");
    assert_says(view.set_camera(renderer, &square(2.0).zoom(f32::NAN)), "zoom is NaN");
    assert_says(Offscreen::new(renderer, [5000, 0]), "5000 by 0");

    assert_eq!(rig.render(&square(2.0), |pass| rig.view.draw(&rig.renderer, pass)).0.text(), "ab/cd");
}

#[test]
#[ignore = "needs a GPU, or llvmpipe"]
fn targets_that_cannot_be_blended_into_are_refused() {
    let (device, queue) = device();
    let mut three_samples = Target::from(TextureFormat::Rgba8Unorm);
    three_samples.samples = 3;
    for target in [TextureFormat::Rgba8Uint.into(), TextureFormat::Depth32Float.into(), three_samples] {
        assert_says(Renderer::new(device, queue, target), &format!("{:?}", target.format));
    }
}

#[test]
#[ignore = "needs a GPU, or llvmpipe"]
fn a_view_survives_a_window_that_shrinks_to_nothing_and_grows() {
    let mut rig = Rig::new();
    rig.one_at_a_time(&square(2.0), &[letters()]);
    rig.view.set_camera(&rig.renderer, &square(0.0)).unwrap();
    assert_eq!(rig.render(&square(2.0), |pass| rig.view.draw(&rig.renderer, pass)).0.text(), "../..");
    assert_eq!(rig.frame(&square(4.0)).0.text(), "..../.ab./.cd./....");
}

#[test]
#[ignore = "needs a GPU, or llvmpipe"]
fn reading_from_a_lost_device_is_an_error() {
    let (device, queue) = pollster::block_on(throng_wgpu::headless_device()).unwrap();
    let frame = Offscreen::new(&Renderer::new(&device, &queue, TextureFormat::Rgba8Unorm).unwrap(), [2, 2]).unwrap();
    device.destroy();
    assert_says(frame.read(), "cannot read the frame back");
}
