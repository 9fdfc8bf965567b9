//! What survivors looks like.

use super::Survivors;
use super::arena::{Arena, SIDE, in_ruin};
use super::data::Data;
use crate::art::{Art, Terrain, landscape};
use crate::kit::{Show, kind_named, screen_zoom, shown_position, waves};
use crate::{Button, Drag, Error, Hud, Key, Line, Meter, Scene, Stat, clock_text};
use throng::combat::Source;
use throng::draw::{Camera, LookId, Sprite, TileMap};

pub(super) const MORE_BUTTON: u32 = 0;
/// The `data` of the weapon whose hits are joined by lightning.
const LIGHTNING: u64 = 1;
const LIGHTNING_STEPS: u64 = 7;
/// How long a wave's name is shown.
const BANNER_SECONDS: f32 = 2.5;
/// The width of the picture called `aura`.
const AURA_WIDTH: f32 = 96.0;
/// Tells the second hero from the first.
const PARTNER_OUTLINE: [u8; 4] = [255, 204, 84, 255];
/// The camera draws back over these steps, to show the swarm that is coming.
pub(super) const DRAW_BACK: std::ops::Range<f32> = 9600.0..9780.0;

pub(super) struct View {
    /// Whose hero the camera and the HUD follow.
    pub(super) player: usize,
    pub(super) is_touched: bool,
    show: Show,
    aura: LookId,
    /// The corners of the last bolt of lightning, and the step that it struck in.
    lightning: (Vec<[f32; 2]>, u64),
}

impl View {
    pub(super) fn new(data: &Data, arena: &Arena, player: usize, scene: &mut Scene) -> Result<Self, Error> {
        let (world, size, seed) = (&arena.world, [SIDE; 2], arena.world.settings().seed);
        let mut map = TileMap::new(Art::get().tile_set())?;
        Terrain::Moor.add_layer(&mut map, [0.0; 2], size, |_, _| true)?;
        Terrain::Mud.add_layer(&mut map, [0.0; 2], size, |column, row| landscape(seed, column, row, 7) > 0.62)?;
        Terrain::Paving.add_layer(&mut map, [0.0; 2], size, |column, row| in_ruin(seed, column, row).is_some())?;
        let is_wall = |column, row| world.walls().is_some_and(|walls| walls.is_solid_tile(column, row));
        Terrain::Wall.add_layer(&mut map, [0.0; 2], size, is_wall)?;
        scene.tiles = map;

        let props = data.props.iter().map(|prop| (&prop.kind, &prop.look));
        let cast = props
            .chain(data.enemies.iter().map(|enemy| (&enemy.kind, &enemy.look)))
            .chain([(&data.hero.kind, &data.hero.look)]);
        let kinds =
            cast.map(|(kind, look)| Ok((kind_named(world, &kind.name)?, look))).collect::<Result<Vec<_>, Error>>()?;
        let aura = scene.list.add_look(Art::get().look("aura", "")?.layer(40).tint([255, 240, 170, 255]))?;
        let mut show = Show::new(scene, kinds, &data.sprites)?;
        for &partner in &arena.heroes[1..] {
            show.looks.set_outline(world, partner, PARTNER_OUTLINE);
        }
        Ok(Self { player, is_touched: false, show, aura, lightning: (Vec::new(), 0) })
    }

    pub(super) fn observe(&mut self, arena: &Arena, scene: &mut Scene) -> Result<(), Error> {
        let hits = arena.world.events().hits().iter();
        let mut struck =
            hits.filter(|hit| hit.data == LIGHTNING && matches!(hit.source, Source::Projectile(_))).peekable();
        if let Some(caster) = struck.peek().map(|hit| hit.attacker) {
            let leaps = struck.filter(|hit| hit.attacker == caster).map(|hit| hit.position);
            let corners = arena.world.position(caster).into_iter().chain(leaps);
            self.lightning = (corners.map(|[x, y]| [x, y - 6.0]).collect(), arena.world.steps());
        }
        self.show.observe(&arena.world, arena.heroes[self.player], scene)
    }

    pub(super) fn draw(&mut self, arena: &Arena, scene: &mut Scene) -> Result<(), Error> {
        let world = &arena.world;
        for (zone, hero) in world.areas().iter().filter_map(|zone| Some((zone, world.agent(zone.owner)?))) {
            let width = zone.shape.bounds().map_or(0.0, |[min, max]| max[0] - min[0]);
            let sprite = Sprite::new(self.aura, hero.position).moved_from(hero.previous_position);
            scene.list.add(sprite.scale(width / AURA_WIDTH).time(zone.age / 2.0))?;
        }
        if world.steps() < self.lightning.1 + LIGHTNING_STEPS {
            for (color, width) in [([121, 220, 240, 150], 5.0), ([255, 255, 255, 255], 2.0)] {
                scene.lines.extend(self.lightning.0.windows(2).map(|leap| Line {
                    from: leap[0],
                    to: leap[1],
                    color,
                    width,
                }));
            }
        }
        self.show.draw(world, scene)
    }
}

pub(super) fn camera(Survivors { arena, view, .. }: &Survivors, viewport: [f32; 2], alpha: f32) -> Camera {
    let [near, far] = [[640.0, 360.0], [960.0, 540.0]].map(|area| screen_zoom(viewport, area, view.is_touched));
    let drawn_back =
        ((arena.world.steps() as f32 + alpha - DRAW_BACK.start) / (DRAW_BACK.end - DRAW_BACK.start)).clamp(0.0, 1.0);
    Camera::new(shown_position(&arena.world, arena.heroes[view.player], alpha), viewport)
        .zoom(near + (far - near) * drawn_back)
}

pub(super) fn health_meter(arena: &Arena, player: usize, prefix: &str) -> Meter {
    let health = arena.world.health(arena.heroes[player]);
    let [health, maximum] = health.map_or([0.0, 1.0], |health| [health.current, health.maximum]);
    Meter::new(format!("{prefix}{} / {maximum}", health.ceil()), health / maximum, [217, 65, 78])
}

pub(super) fn hud(game: &Survivors) -> Hud {
    let (world, hero, data) = (&game.arena.world, &game.hero, &game.data);
    let boss = |enemy: &super::data::Enemy| {
        let (title, kind) =
            (enemy.title.as_ref()?, world.find_kind(&enemy.kind.name).filter(|&kind| world.count(kind) > 0)?);
        let mut bosses = Vec::new();
        world.select(kind, &mut bosses);
        Some(Meter::new(title, world.health(*bosses.first()?)?.share(), [217, 65, 78]))
    };
    let held = data.upgrades.iter().zip(&hero.ranks).filter(|(upgrade, rank)| upgrade.weapon.is_some() && **rank > 0);
    let weapons = held.zip(1..).map(|((upgrade, rank), id)| Button {
        note: format!("Level {rank}"),
        tooltip: upgrade.text.clone(),
        ..Button::new(id, &upgrade.icon, "")
    });
    let more = Button {
        key: Some(Key::Space),
        tooltip: "Adds 1,000 enemies.".into(),
        ..Button::new(MORE_BUTTON, "skull", "+1,000")
    };
    let just_came = waves(world).filter(|(wave, status)| !wave.name.is_empty() && status.age < BANNER_SECONDS).last();
    Hud {
        meters: vec![
            health_meter(&game.arena, game.view.player, ""),
            Meter::new(
                format!("Level {}", hero.level),
                hero.experience as f32 / hero.experience_needed() as f32,
                [76, 150, 234],
            ),
        ],
        stats: vec![
            Stat::new("skull", "Slain", hero.kills),
            Stat::new("slime", "Swarm", world.count(game.arena.enemy)),
        ],
        headline: clock_text((data.seconds * 60).saturating_sub(world.steps())),
        challenge: data.enemies.iter().find_map(boss),
        banner: just_came.map(|(wave, _)| wave.name.clone()).unwrap_or_default(),
        toolbar: weapons.chain([more]).collect(),
        panel: None,
        drag: Drag::Walk,
    }
}
