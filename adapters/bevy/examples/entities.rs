//! Ordinary entities as agents. Sprites find their way round walls to a player, whom the arrow keys move by its
//! `Transform`. A query lights those near the player, a message sends those who reach it back, and G hides the gizmos.

mod art;

use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use bevy_throng::prelude::*;
use bevy_throng::throng::nav::FieldOptions;
use bevy_throng::throng::tiles::Walls;

const CHASERS: usize = 1200;
const TILE: f32 = 40.0;
const MAP: UVec2 = UVec2::new(31, 17);
const PLAYER_SPEED: f32 = 200.0;
const LIGHT_RADIUS: f32 = 110.0;

const CALM: Color = Color::srgb_u8(110, 160, 255);
const LIT: Color = Color::srgb_u8(255, 110, 90);

#[derive(Component)]
struct Player;

#[derive(Component)]
struct Chaser;

fn main() -> AppExit {
    App::new()
        .add_plugins(DefaultPlugins.set(ImagePlugin::default_nearest()))
        .add_plugins((ThrongPlugin::default(), ThrongGizmosPlugin))
        .insert_resource(ClearColor(Color::srgb_u8(28, 30, 40)))
        .add_systems(Startup, (set_up, choose_gizmos))
        .add_systems(FixedUpdate, (move_player, send_back))
        .add_systems(Update, (light_up, toggle_gizmos.run_if(input_just_pressed(KeyCode::KeyG))))
        .run()
}

fn set_up(mut commands: Commands, mut throng: ResMut<Throng>, mut images: ResMut<Assets<Image>>) -> Result {
    commands.spawn(Camera2d);
    let is_solid = |column, row| (column == 10 && !(3..6).contains(&row)) || (column == 17 && (4..13).contains(&row));
    throng.set_walls(Walls::from_fn(MAP.x, MAP.y, TILE, is_solid)?.with_origin(MAP.as_vec2() * TILE / -2.0)?);
    let (image, side) = (images.add(art::sheet()), f32::from(art::SIDE));
    let blob = Sprite { image, rect: Some(Rect::new(0.0, 0.0, side, side)), ..default() };

    // The field needs the player's handle, so the agent is spawned first and its entity adopts it.
    let hero = throng.add_kind(Kind::default().radius(16.0).mass(f32::INFINITY).steering(Steering::Host))?;
    let hero = throng.spawn(hero, [360.0, 0.0])?;
    let large = Transform::from_xyz(0.0, 0.0, 1.0).with_scale(Vec3::splat(2.0));
    commands.spawn((Player, Agent::adopt(hero), blob.clone(), large));

    let to_hero = throng.add_field(&[hero.into()], FieldOptions::default())?;
    let chaser = throng.add_kind(Kind::default().radius(7.0).speed(110.0).steering(Steering::Field(to_hero)))?;
    for _ in 0..CHASERS {
        let start = Transform::from_translation(starting_point(&mut throng, 380.0));
        commands.spawn((Chaser, Agent::new(chaser), blob.clone(), start));
    }
    Ok(())
}

/// Somewhere within `depth` of the map's left edge.
fn starting_point(throng: &mut Throng, depth: f32) -> Vec3 {
    let (corner, random) = (MAP.as_vec2() * TILE / 2.0, throng.random());
    Vec3::new(random.between(0.0, depth) - corner.x, random.between(-corner.y, corner.y), 0.0)
}

fn choose_gizmos(mut store: ResMut<GizmoConfigStore>) {
    let (_, colors) = store.config_mut::<ThrongGizmos>();
    colors.agents = None;
    colors.fields = Some(Color::srgba(1.0, 1.0, 1.0, 0.1));
}

fn toggle_gizmos(mut store: ResMut<GizmoConfigStore>) {
    store.config_mut::<ThrongGizmos>().0.enabled ^= true;
}

fn move_player(mut player: Single<&mut Transform, With<Player>>, keys: Res<ButtonInput<KeyCode>>, time: Res<Time>) {
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let way = Vec3::new(axis(KeyCode::ArrowLeft, KeyCode::ArrowRight), axis(KeyCode::ArrowDown, KeyCode::ArrowUp), 0.0);
    player.translation += way.normalize_or_zero() * PLAYER_SPEED * time.delta_secs();
}

fn send_back(
    mut arrivals: MessageReader<ArrivalMessage>,
    mut chasers: Query<&mut Transform, With<Chaser>>,
    mut throng: ResMut<Throng>,
) {
    for entity in arrivals.read().filter_map(|arrival| arrival.agent) {
        if let Ok(mut transform) = chasers.get_mut(entity) {
            transform.translation = starting_point(&mut throng, TILE);
        }
    }
}

fn light_up(
    player: Single<&Transform, With<Player>>,
    chasers: AgentQuery<With<Chaser>>,
    mut sprites: Query<&mut Sprite, With<Chaser>>,
) {
    sprites.iter_mut().for_each(|mut sprite| sprite.color = CALM);
    chasers.overlapping(Shape::circle(player.translation.truncate(), LIGHT_RADIUS), Layers::ALL, |entity| {
        if let Ok(mut sprite) = sprites.get_mut(entity) {
            sprite.color = LIT;
        }
    });
}
