//! A horde with no entity each, drawn from the draw list. It closes in on a hero, the one entity, who follows the
//! mouse and shoots. The figures, draw calls among them, are logged once a second.

mod art;

use bevy::diagnostic::LogDiagnosticsPlugin;
use bevy::prelude::*;
use bevy_throng::prelude::*;
use bevy_throng::throng::combat::{Aim, Projectile, Vitals, Weapon};
use bevy_throng::throng::draw::{Bar, Blend, Clip, Facing, Frame, Look};

const HORDE: usize = 20_000;
const HEROES: Layers = Layers(1);
const ENEMIES: Layers = Layers(2);
/// The `sprite` number that ties the hero's bolts to their look.
const BOLT: u32 = 1;

#[derive(Component)]
struct Hero;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins.set(ImagePlugin::default_nearest()), LogDiagnosticsPlugin::default()))
        .add_plugins((ThrongPlugin::default(), ThrongRenderPlugin, ThrongDiagnosticsPlugin))
        .insert_resource(ClearColor(Color::srgb_u8(58, 52, 66)))
        .add_systems(Startup, set_up)
        .add_systems(FixedUpdate, (follow_mouse, replace_the_dead))
        .run()
}

fn set_up(
    mut commands: Commands,
    mut throng: ResMut<Throng>,
    mut drawing: ResMut<Drawing>,
    mut images: ResMut<Assets<Image>>,
) -> Result {
    commands.spawn((Camera2d, Msaa::Off));
    let image = images.add(art::sheet());
    let sheet = drawing.add_texture(image.clone());
    let [tall, squat, shadow, disc] = [0, 1, 2, 3].map(|n| Frame::new(sheet, [n * art::SIDE, 0, art::SIDE, art::SIDE]));
    let white = Frame::new(sheet, [disc.source[0] + 7, 7, 2, 2]);
    let Drawing { list, looks, .. } = &mut *drawing;

    // An ordinary sprite, whose z lies between the horde's layer, 100, and that of its bars, 200.
    let hero = throng.add_kind(Kind::default().radius(16.0).mass(100.0).speed(150.0).layers(HEROES))?;
    let hero = throng.spawn(hero, Vec2::ZERO)?;
    let rect = Some(Rect::from_corners(Vec2::ZERO, Vec2::splat(art::SIDE.into())));
    let sprite = Sprite { image, rect, color: Color::srgb_u8(255, 204, 84), ..default() };
    commands.spawn((
        Hero,
        Agent::adopt(hero),
        sprite,
        Transform::from_xyz(0.0, 0.0, 120.0).with_scale(Vec3::splat(2.0)),
    ));

    let bolt = Projectile::new(420.0, 12.0).radius(4.0).pierce(3).sprite(BOLT);
    let wand =
        throng.add_weapon(Weapon::launching(0.1, Aim::within(400.0, ENEMIES), bolt).all_round(24).scatter(0.2))?;
    throng.arm(hero, wand)?;
    looks.set_sprite(
        BOLT,
        list.add_look(Look::new(disc).scale(0.5).tint([255, 170, 60, 255]).blend(Blend::Add).layer(150))?,
    )?;

    let blob = Look::new(Clip::new([tall, squat], 5.0)).facing(Facing::Right).shadow(shadow).bar(Bar::new(white));
    for (share, radius, health, tint) in
        [(0.98, 7.0, 30.0, [124, 220, 112, 255]), (0.02, 14.0, 200.0, [190, 120, 255, 255])]
    {
        let kind = Kind::default().radius(radius).mass(radius * radius / 49.0).layers(ENEMIES);
        let kind = throng.add_kind(kind.steering(Steering::seek(hero)))?;
        throng.set_vitals(kind, Vitals::new(health))?;
        looks.set_kind(kind, list.add_look(blob.clone().scale(radius / 7.0).tint(tint))?)?;
        throng.spawn_in(kind, (HORDE as f32 * share) as usize, Shape::ring(Vec2::ZERO, 240.0, 1500.0))?;
    }
    Ok(())
}

fn follow_mouse(
    hero: Single<Entity, With<Hero>>,
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    mut throng: ResMut<Throng>,
) -> Result {
    let mouse = window.cursor_position().and_then(|mouse| camera.0.viewport_to_world_2d(camera.1, mouse).ok());
    if let (Some(hero), Some(mouse)) = (throng.handle(*hero), mouse) {
        throng.steer(hero, Steering::seek(mouse.to_array()))?;
    }
    Ok(())
}

fn replace_the_dead(mut deaths: MessageReader<DeathMessage>, mut throng: ResMut<Throng>) -> Result {
    for death in deaths.read() {
        throng.spawn_in(death.event.kind, 1, Shape::ring(Vec2::ZERO, 1400.0, 1500.0))?;
    }
    Ok(())
}
