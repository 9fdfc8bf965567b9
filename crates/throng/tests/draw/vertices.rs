//! Vertices, held to what `Instance` says that a shader does.

use crate::scene::{SHEET, camera};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use throng::draw::{DrawList, Flips, Instance, TextureId, Vertex};

const SHEETS: [(TextureId, [u32; 2]); 2] = [(SHEET, [256, 100]), (TextureId(70), [90, 512])];

fn size_of(texture: TextureId) -> Option<[u32; 2]> {
    SHEETS.iter().find(|sheet| sheet.0 == texture).map(|sheet| sheet.1)
}

/// The instances go on the two sheets by turns.
fn list_of(instances: &[Instance], y_up: bool) -> DrawList {
    let mut list = DrawList::default();
    list.begin(&camera().y_up(y_up), 1.0).unwrap();
    for (&instance, (texture, _)) in instances.iter().zip(SHEETS.into_iter().cycle()) {
        list.add_instances(100, texture, [0.0, 0.0], &[instance]).unwrap();
    }
    assert_eq!(list.finish().instances as usize, instances.len());
    list
}

/// The position, uv and colour at a point of the quad.
fn plain_vertex(quad: &Instance, point: [f32; 2], size: [u32; 2], y_up: bool, flash_tint: [u8; 4]) -> [Vec<f32>; 3] {
    let [x, y] = [0, 1].map(|axis| (point[axis] - 0.5) * quad.size[axis]);
    let (y, (sin, cos)) = (if y_up { -y } else { y }, libm::sincosf(quad.rotation));
    let image = quad.flips.apply(point);
    let uv = |axis: usize| (quad.source[axis] as f32 + image[axis] * quad.source[axis + 2] as f32) / size[axis] as f32;
    let kept = |channel: usize| 1.0 + (f32::from(flash_tint[channel]) / 255.0 - 1.0) * f32::from(quad.flash) / 255.0;
    [
        vec![quad.position[0] + x * cos - y * sin, quad.position[1] + x * sin + y * cos],
        vec![uv(0), uv(1)],
        (0..4).map(|channel| f32::from(quad.tint[channel]) * kept(channel)).collect(),
    ]
}

prop_compose! {
    fn instances()(
        center in [-100.0..100.0_f32, -100.0..100.0_f32],
        size in [0.0..50.0_f32, 0.0..50.0_f32],
        source in prop::array::uniform4(0..45_u16),
        rotation in prop_oneof![Just(0.0), -7.0..7.0_f32],
        flips in 0..8_u8,
        flash in prop_oneof![Just(0), Just(255), any::<u8>()],
        tint: [u8; 4],
    ) -> Instance {
        Instance { rotation, flips: Flips(flips), flash, tint, ..Instance::new(center, size, source) }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), ..ProptestConfig::default() })]

    #[test]
    fn vertices_are_the_corners_that_a_shader_would_draw(
        instances in prop::collection::vec(instances(), 0..20),
        y_up: bool,
        flash_tint: [u8; 4],
    ) {
        let (list, mut vertices) = (list_of(&instances, y_up), vec![Vertex::default(); 4 * instances.len()]);
        list.write_vertices(size_of, flash_tint, &mut vertices).unwrap();
        for (place, vertex) in vertices.iter().enumerate() {
            let batch = list.batches().iter().find(|batch| batch.range.contains(&(place as u32 / 4))).unwrap();
            let corner = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]][place % 4];
            let size = size_of(batch.texture).unwrap();
            let expected = plain_vertex(&list.instances()[place / 4], corner, size, y_up, flash_tint);
            let found = [&vertex.position[..], &vertex.uv, &vertex.color.map(f32::from)];
            for ((found, expected), tolerance) in found.into_iter().zip(expected).zip([1e-4, 1e-6, 1.0]) {
                let is_near = found.iter().zip(&expected).all(|(a, b)| (a - b).abs() <= tolerance);
                prop_assert!(is_near, "vertex {place} has {found:?} for {expected:?}");
            }
        }
    }
}

#[test]
fn a_refusal_names_its_cause_and_writes_nothing() {
    let list = list_of(&[Instance::new([0.0, 0.0], [8.0, 8.0], [0, 0, 8, 8]); 2], false);
    let refusal = |second: Option<[u32; 2]>, len: usize| {
        let mut out = vec![Vertex::default(); len];
        let size = |texture| if texture == SHEET { Some([8, 8]) } else { second };
        let error = list.write_vertices(size, [255; 4], &mut out).unwrap_err();
        assert!(out.iter().all(|&vertex| vertex == Vertex::default()));
        error.to_string()
    };
    assert_eq!(refusal(Some([8, 8]), 7), "the list of vertices has 7 items, but must have 8");
    assert_eq!(refusal(None, 8), "there is no size for texture 70");
    assert_eq!(refusal(Some([8, 0]), 8), "a side of a texture is 0.0, but must be at least 1");
}
