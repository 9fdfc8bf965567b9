//! The draw list that the render plugin fills, with no GPU.

use crate::game::{Game, assert_warned_once};
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy_throng::prelude::*;
use bevy_throng::throng::draw::{self, Frame, Look, LookId, TextureId};

/// A game with a kind of walker that has a look.
fn game() -> (Game, KindId, LookId) {
    let mut game = Game::with(|app| _ = app.add_plugins((MinimalPlugins, ThrongPlugin::default(), ThrongRenderPlugin)));
    let kind = game.walker();
    let mut drawing = game.world_mut().resource_mut::<Drawing>();
    let look = drawing.list.add_look(Look::new(Frame::new(TextureId(0), [0, 0, 16, 16]))).unwrap();
    drawing.looks.set_kind(kind, look).unwrap();
    (game, kind, look)
}

/// A camera that sees 2,000 units by 200.
fn camera(game: &mut Game, transform: Transform) -> Entity {
    let area = Rect::new(-1000.0, -100.0, 1000.0, 100.0);
    let projection = Projection::Orthographic(OrthographicProjection { area, ..OrthographicProjection::default_2d() });
    game.world_mut().spawn((Camera2d, projection, GlobalTransform::from(transform))).id()
}

fn drawn(game: &Game) -> Vec<[f32; 2]> {
    game.world().resource::<Drawing>().list.instances().iter().map(|instance| instance.position).collect()
}

#[test]
fn a_horde_is_one_batch_and_no_entities() {
    let (mut game, kind, _) = game();
    camera(&mut game, Transform::from_scale(Vec3::splat(10.0)));
    game.throng().spawn_in(kind, 5000, Shape::circle([0.0, 0.0], 900.0)).unwrap();
    game.steps(1);
    let stats = game.world().resource::<Drawing>().list.stats();
    assert_eq!((stats.drawn, stats.batches, game.throng().entity_count()), (5000, 1, 0));
}

#[test]
fn it_is_interpolated_like_an_entity_and_drawn_from_the_top_down() {
    let (mut game, kind, look) = game();
    let add = move |mut drawing: ResMut<Drawing>| drawing.list.add(draw::Sprite::new(look, [0.0, 0.0])).unwrap();
    game.add_systems(PostUpdate, add.in_set(DrawingSystems::Add));
    camera(&mut game, default());
    game.throng().spawn(kind, [0.0, -50.0]).unwrap();
    let entity = game.spawn(kind, 0.0, 50.0);
    game.frame(2.25);
    assert_eq!(drawn(&game), [game.shown(entity).into(), [0.0, 0.0], [1.25, -50.0]]);
}

#[test]
fn it_is_culled_to_the_cameras_that_can_show_it() {
    let (mut game, kind, _) = game();
    let places = [[0.0, 900.0], [900.0, 0.0], [0.0, -5000.0]];
    game.throng().spawn_many(kind, &places).unwrap();
    let mut expect = |change: &dyn Fn(&mut Game), seen: &[[f32; 2]]| {
        change(&mut game);
        game.frame(0.0);
        assert_eq!(drawn(&game), seen);
    };
    let below = Transform::from_xyz(0.0, -5000.0, 0.0);
    expect(&|_| {}, &[]);
    expect(&|game| _ = camera(game, Transform::from_xyz(f32::NAN, 0.0, 0.0)), &[]);
    expect(
        &|game| _ = camera(game, Transform::from_rotation(Quat::from_rotation_z(90_f32.to_radians()))),
        &places[..1],
    );
    let on_another_layer = |game: &mut Game| {
        let camera = camera(game, below);
        game.entity(camera).insert(RenderLayers::layer(1));
    };
    expect(&on_another_layer, &places[..1]);
    expect(&|game| _ = camera(game, below), &places);
}

#[test]
fn an_unknown_look_is_warned_of_once() {
    let (mut game, kind, _) = game();
    camera(&mut game, default());
    game.world_mut().resource_mut::<Drawing>().looks.set_kind(kind, LookId(4321)).unwrap();
    game.steps(3);
    assert_warned_once("4321", "the horde is not drawn");
}
