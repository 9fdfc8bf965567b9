//! A culled, sorted and batched frame equals the same scene drawn whole, one sprite at a time.

use crate::rig::{A, B, BLACK, Color, D, Rig, SWAPS, WHITE, letters, square};
use throng::draw::{Batch, Blend, Camera, DrawList, Flips, Frame, Instance, Look, Sprite, TextureId};
use throng::random::Random;
use throng_wgpu::{Filter, View};

const SIDE: u16 = 16;

/// A round face that is not symmetrical, with a soft rim.
fn face(body: Color) -> impl Fn(u32, u32) -> Color {
    move |x, y| match (x, y, (x as f32 - 7.5).hypot(y as f32 - 7.5)) {
        (5 | 11, 5..=6, _) => WHITE,
        (7..=12, 10, _) => D,
        (.., ..6.5) => body,
        (.., ..7.5) => [90, 60, 120, 100],
        _ => [0; 4],
    }
}

fn looks(rig: &mut Rig) -> Vec<Look> {
    rig.set_texture(TextureId(0), [SIDE.into(); 2], Filter::Nearest, face(A));
    rig.set_texture(TextureId(1), [SIDE.into(); 2], Filter::Smooth, face(B));
    let [red, green] = [0, 1].map(|texture| Look::new(Frame::new(TextureId(texture), [0, 0, SIDE, SIDE])));
    vec![
        red.clone(),
        red.clone().palette(SWAPS).palette_row(1),
        red.clone().outline(WHITE).scale(2.0),
        red.clone().blend(Blend::Add).layer(120).tint([255, 255, 255, 128]),
        red.blend(Blend::Multiply).layer(80).scale(3.0),
        green.clone(),
        green.layer(90).scale(4.0).tint([90, 140, 255, 255]),
    ]
}

/// What the documentation of looks and sprites says that a sprite with a central pivot becomes.
fn quad(look: &Look, sprite: &Sprite) -> (Batch, Instance) {
    let frame = look.clips[0].frames[0];
    let mut batch = Batch::new(frame.texture, 0..1);
    (batch.blend, batch.palette) = (look.blend, look.palette);
    let instance = Instance {
        rotation: sprite.rotation,
        flips: sprite.flips,
        tint: look.tint,
        outline: look.outline,
        palette_row: look.palette_row,
        ..Instance::new(sprite.position, [f32::from(SIDE) * look.scale; 2], frame.source)
    };
    (batch, instance)
}

#[test]
#[ignore = "needs a GPU, or llvmpipe"]
fn a_draw_list_shows_what_single_sprites_show() {
    let (mut rig, mut list, mut random) = (Rig::new(), DrawList::default(), Random::new(5));
    let looks = looks(&mut rig);
    let ids: Vec<_> = looks.iter().map(|look| list.add_look(look.clone()).unwrap()).collect();
    let sprite = |id| {
        let position = [0; 2].map(|_| random.below(2400) as f32 * 0.5 - 600.0);
        let rotation = if id % 4 == 0 { random.between(-3.0, 3.0) } else { 0.0 };
        let look = ids[random.below(ids.len() as u32) as usize];
        Sprite::new(look, position).id(id).rotation(rotation).flips(Flips(random.below(4) as u8))
    };
    let mut sprites: Vec<_> = (0..2500).map(sprite).collect();

    let base = Camera::new([0.0; 2], [480.0, 320.0]);
    for (name, camera) in [
        ("plain", base),
        ("near", base.center([123.3, -77.7]).zoom(2.7)),
        ("far", base.center([400.0, 300.0]).zoom(0.6)),
        ("y-up", base.y_up(true)),
    ] {
        list.begin(&camera, 1.0).unwrap();
        list.add_all(sprites.iter().copied()).unwrap();
        let stats = list.finish();
        rig.view.set_list(&rig.renderer, &list).unwrap();
        let (fast, calls) = rig.frame(&camera);
        fast.keep(&format!("sprites-{name}"));

        let look = |sprite: &Sprite| &looks[sprite.look.0 as usize];
        let depth = |sprite: &Sprite| (sprite.position[1] * if camera.y_up { -2.0 } else { 2.0 }) as i32;
        sprites.sort_by_key(|sprite| (look(sprite).layer, depth(sprite), sprite.id));
        let quads: Vec<_> = sprites.iter().map(|sprite| quad(look(sprite), sprite)).collect();
        assert_eq!(fast.differences(&rig.one_at_a_time(&camera, &quads)), 0, "{name}");

        assert!(fast.count(BLACK) < fast.colors.len() * 9 / 10, "{name} is all but empty");
        assert!(stats.visible < 1000 && calls == stats.batches && calls < stats.visible / 2, "{name}: {stats:?}");
    }
}

#[test]
#[ignore = "needs a GPU, or llvmpipe"]
fn the_host_can_draw_between_layers() {
    let mut rig = Rig::new();
    let (below, quad) = letters();
    let mut above = below.clone();
    (above.layer, above.range) = (1, 1..2);
    let corner = Instance::new([0.5; 2], [1.0; 2], [1, 1, 1, 1]);
    rig.view.set_sprites(&rig.renderer, &[quad, corner], &[below.clone(), above]).unwrap();
    rig.view.set_camera(&rig.renderer, &square(2.0)).unwrap();

    // A second view with a camera of its own stands in for the host: it whitens the bottom row.
    let mut host = View::new(&rig.renderer);
    host.set_sprites(&rig.renderer, &[Instance { flash: 255, ..quad }], &[below]).unwrap();
    host.set_camera(&rig.renderer, &square(2.0).center([0.0, -1.0])).unwrap();

    let (frame, ()) = rig.render(&square(2.0), |pass| {
        rig.view.draw_sprites(&rig.renderer, pass, |batch| batch.layer == 0);
        host.draw(&rig.renderer, pass);
        rig.view.draw_sprites(&rig.renderer, pass, |batch| batch.layer == 1);
    });
    assert_eq!(frame.text(), "ab/#a");
}
