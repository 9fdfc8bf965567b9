//! Each thing that an instance can ask for, against pixels worked out by hand.

use crate::rig::{A, BLACK, LETTERS, Rig, SWAPS, WHITE, is_near, letters, square};
use std::f32::consts::FRAC_PI_2;
use throng::draw::{Batch, Blend, Camera, Flips, Instance};
use throng_wgpu::{Filter, Line, Target, wgpu::TextureFormat};

fn shown(rig: &mut Rig, camera: Camera, change: impl FnOnce(&mut Batch, &mut Instance)) -> String {
    let (mut batch, mut instance) = letters();
    change(&mut batch, &mut instance);
    rig.one_at_a_time(&camera, &[(batch, instance)]).text()
}

#[test]
#[ignore = "needs a GPU, or llvmpipe"]
fn flips_mean_what_they_mean_in_tiled() {
    let mut rig = Rig::new();
    for (flips, expected) in [
        (Flips::NONE, "ab/cd"),
        (Flips::DIAGONAL, "ac/bd"),
        (Flips::VERTICAL, "cd/ab"),
        (Flips::HORIZONTAL, "ba/dc"),
        (Flips::HORIZONTAL | Flips::DIAGONAL, "ca/db"),
    ] {
        for y_up in [false, true] {
            assert_eq!(shown(&mut rig, square(2.0).y_up(y_up), |_, quad| quad.flips = flips), expected);
        }
    }
}

#[test]
#[ignore = "needs a GPU, or llvmpipe"]
fn rotation_runs_from_x_towards_y() {
    let mut rig = Rig::new();
    assert_eq!(shown(&mut rig, square(2.0), |_, quad| quad.rotation = FRAC_PI_2), "ca/db");
    assert_eq!(shown(&mut rig, square(2.0).y_up(true), |_, quad| quad.rotation = FRAC_PI_2), "bd/ac");
}

#[test]
#[ignore = "needs a GPU, or llvmpipe"]
fn the_camera_pans_and_zooms() {
    let mut rig = Rig::new();
    assert_eq!(shown(&mut rig, square(4.0).center([1.0, -1.0]), |_, _| ()), "..../..../ab../cd..");
    assert_eq!(shown(&mut rig, square(4.0).center([1.0, -1.0]).y_up(true), |_, _| ()), "ab../cd../..../....");
    assert_eq!(shown(&mut rig, square(4.0).zoom(2.0), |_, _| ()), "aabb/aabb/ccdd/ccdd");
}

#[test]
#[ignore = "needs a GPU, or llvmpipe"]
fn a_palette_swaps_only_the_colours_it_lists() {
    let mut rig = Rig::new();
    // The palette has no row 3.
    for (row, expected) in [(0, "ab/cd"), (1, "bb/cc"), (2, "#b/c#"), (3, "ab/cd")] {
        let swap = |batch: &mut Batch, quad: &mut Instance| (batch.palette, quad.palette_row) = (Some(SWAPS), row);
        assert_eq!(shown(&mut rig, square(2.0), swap), expected);
    }
}

#[test]
#[ignore = "needs a GPU, or llvmpipe"]
fn an_outline_goes_round_the_image_and_reads_nothing_beside_it() {
    let mut rig = Rig::new();
    assert_eq!(shown(&mut rig, square(4.0), |_, quad| quad.outline = A), ".aa./aaba/acda/.aa.");
    let turned_top_row = |_: &mut Batch, quad: &mut Instance| {
        *quad =
            Instance { outline: WHITE, flips: Flips::DIAGONAL, ..Instance::new([0.5, 0.0], [1.0, 2.0], [1, 1, 2, 1]) };
    };
    assert_eq!(shown(&mut rig, square(4.0), turned_top_row), "..#./.#a#/.#b#/..#.");
}

#[test]
#[ignore = "needs a GPU, or llvmpipe"]
fn tint_flash_fade_and_blends_follow_their_formulas() {
    let mut rig = Rig::new();
    let (batch, plain) = letters();
    let grey = (batch.clone(), Instance { tint: [100, 100, 100, 255], source: [0, 0, 1, 1], ..plain });
    let half = Instance { tint: [255, 255, 255, 128], ..plain };
    for (blend, instance, expected) in [
        (Blend::Alpha, Instance { tint: [128, 255, 0, 255], ..plain }, [100, 40, 0, 255]),
        (Blend::Alpha, Instance { tint: [0, 255, 255, 255], flash: 51, ..plain }, [51, 83, 83, 255]),
        (Blend::Alpha, half, [150, 70, 70, 255]),
        (Blend::Add, half, [200, 120, 120, 255]),
        (Blend::Multiply, half, [89, 58, 58, 255]),
    ] {
        let mut over = batch.clone();
        over.blend = blend;
        let found = rig.one_at_a_time(&square(2.0), &[grey.clone(), (over, instance)]).colors[0];
        assert!(is_near(found, expected), "{blend:?} of {instance:?} gave {found:?}");
    }
}

#[test]
#[ignore = "needs a GPU, or llvmpipe"]
fn the_smooth_filter_mixes_texels_but_not_the_atlas_round_them() {
    let mut rig = Rig::new();
    rig.set_letters(Filter::Smooth);
    let frame = rig.one_at_a_time(&square(4.0).zoom(2.0), &[letters()]);
    assert_eq!(frame.text(), "a??b/????/????/c??d");
    assert!(is_near(frame.colors[1], [160, 80, 40, 255]), "{:?}", frame.colors[1]);
}

#[test]
#[ignore = "needs a GPU, or llvmpipe"]
fn lines_keep_their_width_at_any_zoom_and_lie_over_sprites() {
    let mut rig = Rig::new();
    let line = Line::new([-0.25, -0.25], [0.25, -0.25], WHITE);
    rig.view.set_lines(&rig.renderer, &[line]).unwrap();
    assert_eq!(shown(&mut rig, square(4.0).zoom(2.0), |_, _| ()), "aabb/a##b/ccdd/ccdd");
    rig.view.set_lines(&rig.renderer, &[Line { from: [0.0; 2], to: [0.0; 2], width: 2.0, color: BLACK }]).unwrap();
    assert_eq!(shown(&mut rig, square(4.0).zoom(2.0), |_, _| ()), "aabb/a..b/c..d/ccdd");
}

#[test]
#[ignore = "needs a GPU, or llvmpipe"]
fn every_kind_of_target_shows_the_same_colours() {
    let mut with_depth = Target::from(TextureFormat::Rgba8Unorm);
    (with_depth.samples, with_depth.depth) = (4, Some(TextureFormat::Depth24PlusStencil8));
    for target in [TextureFormat::Bgra8Unorm.into(), TextureFormat::Rgba8UnormSrgb.into(), with_depth] {
        assert_eq!(shown(&mut Rig::for_target(target), square(2.0), |_, _| ()), "ab/cd", "{target:?}");
    }
}

#[test]
#[ignore = "needs a GPU, or llvmpipe"]
fn odd_instances_and_removed_textures_draw_nothing() {
    let mut rig = Rig::new();
    assert_eq!(shown(&mut rig, square(2.0), |_, quad| quad.source = [1, 1, 0, 0]), "../..");
    assert_eq!(shown(&mut rig, square(2.0), |_, _| ()), "ab/cd");
    assert!(rig.renderer.remove_texture(LETTERS));
    let (frame, calls) = rig.frame(&square(2.0));
    assert_eq!((frame.text().as_str(), calls), ("../..", 0));
}
