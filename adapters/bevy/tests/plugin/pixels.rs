//! What reaches the screen, against colours worked out by hand. A world unit is a pixel.

use crate::game::{Game, Seen, assert_warned_once};
use bevy::app::TerminalCtrlCHandlerPlugin;
use bevy::asset::RenderAssetUsages;
use bevy::camera::{Hdr, RenderTarget};
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use bevy_throng::prelude::*;
use bevy_throng::throng::combat::{Area, Shot};
use bevy_throng::throng::draw::{self, Blend, Flips, Frame, Look, TextureId};
use bevy_throng::throng::nav::Path;
use bevy_throng::throng::tiles::Walls;
use std::f32::consts::FRAC_PI_2;
use std::time::{Duration, Instant};

const SIZE: UVec2 = UVec2::new(512, 128);

type Rgb = [u8; 3];
const RED: Rgb = [255, 0, 0];
const GREEN: Rgb = [0, 255, 0];
const BLUE: Rgb = [0, 0, 255];
const WHITE: Rgb = [255; 3];
const GROUND: Rgb = [0, 100, 100];

/// The centres of a sprite's texels: top left, top right, bottom left and bottom right.
const QUARTERS: [Vec2; 4] = [vec2(-4.0, 4.0), vec2(4.0, 4.0), vec2(-4.0, -4.0), vec2(4.0, -4.0)];

struct Screen {
    game: Game,
    camera: Entity,
    target: Handle<Image>,
}

impl Screen {
    fn new() -> Self {
        let mut game = Game::with(|app| {
            let plugins = DefaultPlugins
                .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
                .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
                .set(ImagePlugin::default_nearest())
                .disable::<WinitPlugin>()
                .disable::<LogPlugin>()
                .disable::<TerminalCtrlCHandlerPlugin>()
                .disable::<PipelinedRenderingPlugin>();
            app.add_plugins((plugins, ThrongPlugin::default(), ThrongRenderPlugin, ThrongGizmosPlugin))
                .insert_resource(ClearColor(Color::srgb_u8(GROUND[0], GROUND[1], GROUND[2])))
                .insert_resource(Seen::<Image>(Vec::new()))
                .add_observer(|shot: On<ScreenshotCaptured>, mut seen: ResMut<Seen<Image>>| {
                    seen.0.push(shot.image.clone())
                });
        });
        let target =
            game.world_mut().add_asset(Image::new_target_texture(SIZE.x, SIZE.y, TextureFormat::Rgba8UnormSrgb, None));
        let camera = game.world_mut().spawn((Camera2d, RenderTarget::from(target.clone()))).id();
        Self { game, camera, target }
    }

    fn image(&mut self, width: u32, texels: &[Rgb], format: TextureFormat) -> Handle<Image> {
        let size = Extent3d { width, height: texels.len() as u32 / width, depth_or_array_layers: 1 };
        let bytes = texels.iter().flat_map(|&[red, green, blue]| [red, green, blue, 255]).collect();
        self.game.world_mut().add_asset(Image::new(size, TextureDimension::D2, bytes, format, RenderAssetUsages::all()))
    }

    fn shoot(&mut self, deadline: Instant) -> Image {
        self.game.world_mut().spawn(Screenshot::image(self.target.clone()));
        loop {
            self.game.frame(0.0);
            if let Some(image) = self.game.world_mut().resource_mut::<Seen<Image>>().0.pop() {
                return image;
            }
            assert!(Instant::now() < deadline + Duration::from_secs(60), "no screenshot came");
        }
    }

    /// Shaders load in the background, so it tries until every point has its colour.
    #[track_caller]
    fn expect(&mut self, points: &[(Vec2, Rgb)]) {
        let deadline = Instant::now() + Duration::from_secs(300);
        loop {
            let image = self.shoot(deadline);
            let found = points.iter().map(|&(point, wanted)| {
                let pixel = (SIZE.as_vec2() / 2.0 + point * vec2(1.0, -1.0)).as_uvec2();
                (point, wanted, image.pixel_bytes(pixel.extend(0)).unwrap()[..3].to_vec())
            });
            let wrong = Vec::from_iter(
                found.filter(|(_, wanted, found)| wanted.iter().zip(found).any(|(a, &b)| a.abs_diff(b) > 3)),
            );
            if wrong.is_empty() {
                return;
            }
            assert!(Instant::now() < deadline, "point, wanted, found: {wrong:?}");
        }
    }
}

fn quarters(x: f32, colors: [Rgb; 4]) -> impl Iterator<Item = (Vec2, Rgb)> {
    QUARTERS.map(|quarter| quarter + Vec2::X * x).into_iter().zip(colors)
}

#[test]
#[ignore = "needs a GPU"]
fn hordes_and_gizmos_reach_the_screen() {
    // Each app takes seconds to start on a software GPU, so the checks share one.
    let mut screen = Screen::new();
    let sheet = screen.image(3, &[GROUND, RED, GREEN, GROUND, BLUE, WHITE], TextureFormat::Rgba8UnormSrgb);
    let sheet = screen.game.world_mut().resource_mut::<Drawing>().add_texture(sheet);
    let look = Look::new(Frame::new(sheet, [1, 0, 2, 2])).scale(8.0);
    check_effects(&mut screen, &look);
    check_order(&mut screen, &look);
    check_bad_images(&mut screen, &look);
    check_gizmos(&mut screen);
    check_cameras(&mut screen);
}

/// Draws a sprite in every frame from now on.
fn show(screen: &mut Screen, x: f32, look: Look, change: fn(draw::Sprite) -> draw::Sprite) {
    let look = screen.game.world_mut().resource_mut::<Drawing>().list.add_look(look).unwrap();
    let sprite = change(draw::Sprite::new(look, [x, 0.0]));
    let add = move |mut drawing: ResMut<Drawing>| drawing.list.add(sprite).unwrap();
    screen.game.add_systems(PostUpdate, add.in_set(DrawingSystems::Add));
}

fn check_effects(screen: &mut Screen, look: &Look) {
    type Case = (Look, fn(draw::Sprite) -> draw::Sprite, [Rgb; 4]);
    let palette = screen.image(2, &[BLUE, RED, [10, 20, 30], [200, 100, 50]], TextureFormat::Rgba8UnormSrgb);
    let palette = screen.game.world_mut().resource_mut::<Drawing>().add_palette(palette);
    let cases: [Case; 11] = [
        (look.clone(), |it| it, [RED, GREEN, BLUE, WHITE]),
        (look.clone(), |it| it.flips(Flips::HORIZONTAL), [GREEN, RED, WHITE, BLUE]),
        (look.clone(), |it| it.flips(Flips::VERTICAL), [BLUE, WHITE, RED, GREEN]),
        (look.clone(), |it| it.flips(Flips::DIAGONAL), [RED, BLUE, GREEN, WHITE]),
        (look.clone(), |it| it.rotation(FRAC_PI_2), [GREEN, WHITE, RED, BLUE]),
        (look.clone(), |it| it.tint([128, 64, 255, 255]), [[128, 0, 0], [0, 64, 0], BLUE, [128, 64, 255]]),
        (look.clone(), |it| it.since_hit(0.0), [WHITE; 4]),
        (look.clone().palette(palette), |it| it.palette_row(1), [[200, 100, 50], GREEN, [10, 20, 30], WHITE]),
        (look.clone().blend(Blend::Add), |it| it, [[255, 100, 100], [0, 255, 100], [0, 100, 255], WHITE]),
        (look.clone().blend(Blend::Multiply), |it| it, [[0; 3], [0, 100, 0], [0, 0, 100], GROUND]),
        // Half of black, mixed in linear light.
        (look.clone(), |it| it.tint([0, 0, 0, 128]), [[0, 71, 71]; 4]),
    ];
    let mut points = Vec::new();
    for ((look, change, colors), place) in cases.into_iter().zip(0_u8..) {
        let x = f32::from(place) * -20.0;
        show(screen, x, look, change);
        points.extend(quarters(x, colors));
    }
    show(screen, 40.0, look.clone().outline([255, 0, 255, 255]), |it| it);
    points.extend(quarters(40.0, [RED, GREEN, BLUE, WHITE]));
    points.extend([(vec2(52.0, 4.0), [255, 0, 255]), (vec2(52.0, 12.0), GROUND), (vec2(12.0, 4.0), GROUND)]);
    screen.expect(&points);
}

/// A sprite and an opaque mesh, each once behind the horde's z of 100 and once in front.
fn check_order(screen: &mut Screen, look: &Look) {
    let (yellow, mut points) = (Color::srgb(1.0, 1.0, 0.0), Vec::new());
    let world = screen.game.world_mut();
    let square = (
        Mesh2d(world.add_asset(Rectangle::from_length(20.0))),
        MeshMaterial2d::<ColorMaterial>(world.add_asset(yellow)),
    );
    for (x, z, color) in [(80.0, 99.0, RED), (130.0, 101.0, [255, 255, 0])] {
        screen.game.world_mut().spawn((Sprite::from_color(yellow, Vec2::splat(20.0)), Transform::from_xyz(x, 0.0, z)));
        screen.game.world_mut().spawn((square.clone(), Transform::from_xyz(x + 25.0, 0.0, z)));
        for x in [x, x + 25.0] {
            show(screen, x, look.clone(), |it| it);
            points.extend([(vec2(x - 4.0, 4.0), color), (vec2(x + 9.0, 0.0), [255, 255, 0])]);
        }
    }
    screen.expect(&points);
}

fn check_bad_images(screen: &mut Screen, look: &Look) {
    let integers = screen.image(1, &[RED], TextureFormat::Rgba8Uint);
    let loading = screen.game.world().resource::<Assets<Image>>().reserve_handle();
    let mut drawing = screen.game.world_mut().resource_mut::<Drawing>();
    for texture in [drawing.add_texture(integers), drawing.add_texture(loading), TextureId(987)] {
        show(screen, 190.0, Look::new(Frame::new(texture, [0, 0, 1, 1])).scale(16.0), |it| it);
    }
    show(screen, 220.0, look.clone(), |it| it);
    screen.expect(&[(vec2(190.0, 0.0), GROUND), (vec2(216.0, 4.0), RED)]);
    assert_warned_once("texture 987", "Drawing::add_texture");
    assert_warned_once("Rgba8Uint", "filterable");
}

fn check_gizmos(screen: &mut Screen) {
    let mut store = screen.game.world_mut().resource_mut::<GizmoConfigStore>();
    store.config_mut::<ThrongGizmos>().0.line.width = 6.0;
    let mut throng = screen.game.throng();
    let walls = Walls::from_fn(1, 1, 20.0, |_, _| true).unwrap().with_origin([-100.0, 30.0]).unwrap();
    throng.set_walls(walls.with_open_outside(true));
    let path = throng.add_path(Path::new(&[[100.0, -40.0], [200.0, -40.0]]).unwrap()).unwrap();
    let kind = throng.add_kind(Kind::default().radius(12.0).steering(Steering::Path(path))).unwrap();
    throng.spawn(kind, [0.0, 40.0]).unwrap();
    let area = throng.areas_mut().define(Area::new(Shape::rect([-10.0, -10.0], [10.0, 10.0]), 1.0)).unwrap();
    throng.areas_mut().cast(area, Shot::new([100.0, 40.0], [1.0, 0.0])).unwrap();
    screen.expect(&[
        (vec2(11.0, 42.0), GREEN),
        (vec2(0.0, 40.0), GROUND),
        (vec2(-80.0, 40.0), [0, 255, 255]),
        (vec2(-90.0, 40.0), GROUND),
        (vec2(150.0, -40.0), [238, 130, 238]),
        (vec2(110.0, 40.0), [255, 165, 0]),
    ]);
}

/// Each camera is turned a quarter further, so that no picture can pass for the one before.
fn check_cameras(screen: &mut Screen) {
    let changes: [fn(&mut EntityWorldMut); 3] = [
        |camera| _ = camera.insert((Msaa::Off, CompositingSpace::Srgb)),
        |camera| _ = camera.insert((Hdr, CompositingSpace::Linear)),
        |camera| _ = camera.insert(CompositingSpace::Oklab),
    ];
    for (change, turns) in changes.into_iter().zip(1_u8..) {
        let angle = f32::from(turns) * FRAC_PI_2;
        let on_tinted_sprite = Transform::from_xyz(-100.0, 0.0, 0.0).with_rotation(Quat::from_rotation_z(angle));
        change(screen.game.entity(screen.camera).insert(on_tinted_sprite));
        let colors = [[128, 0, 0], [0, 64, 0], BLUE, [128, 64, 255]];
        screen.expect(&Vec::from_iter(
            quarters(0.0, colors).map(|(point, color)| (Rot2::radians(-angle) * point, color)),
        ));
    }
}
