//! What defense looks like.

use super::battle::{Battle, KEEP, Mode, PORTAL, class_kind, tile_center};
use super::hand::Hand;
use super::orders::direction;
use crate::art::{Art, TILE, Terrain, landscape};
use crate::kit::Show;
use crate::{Error, Scene};
use throng::Handle;
use throng::draw::{LookId, Sprite, TileMap};
use throng::random::Random;

/// Tiles of forest round the field, to fill any window.
const MARGIN: u32 = 24;
/// The `data` of the weapons whose attacks show as flames and as a shock.
const FLAMES: u64 = 1;
const SHOCK: u64 = 2;
/// The slimes of the heap are big ones.
const HEAP_SCALE: f32 = 2.0;
const GOOD: [u8; 4] = [255, 255, 255, 220];
const BAD: [u8; 4] = [255, 70, 70, 220];

pub(super) struct View {
    show: Show,
    /// By class.
    defenders: Vec<LookId>,
    marker: LookId,
    star: LookId,
    forest: Vec<Sprite>,
}

impl View {
    pub(super) fn new(battle: &Battle, scene: &mut Scene) -> Result<Self, Error> {
        let (art, data, [columns, rows]) = (Art::get(), &battle.data, battle.data.size());
        let (origin, size) = ([-(MARGIN as f32) * TILE; 2], [columns + 2 * MARGIN, rows + 2 * MARGIN]);
        let letter = |column: u32, row: u32| data.letter(column.checked_sub(MARGIN)?, row.checked_sub(MARGIN + 1)? + 1);
        let is_pileup = battle.state.mode == Mode::Pileup;
        let in_pit =
            |column: u32, row: u32| (column.abs_diff(size[0] / 2).pow(2) + row.abs_diff(size[1] / 2).pow(2)) < 22;
        let mut map = TileMap::new(art.tile_set())?;
        Terrain::Grass.add_layer(&mut map, origin, size, |_, _| true)?;
        Terrain::Meadow.add_layer(&mut map, origin, size, |column, row| {
            letter(column, row).is_none() || landscape(1, column, row, 4) > 0.7
        })?;
        Terrain::Dirt.add_layer(&mut map, origin, size, |column, row| {
            if is_pileup { in_pit(column, row) } else { matches!(letter(column, row), Some(b',' | b'P' | b'K')) }
        })?;
        Terrain::Wall
            .add_layer(&mut map, origin, size, |column, row| !is_pileup && letter(column, row) == Some(b'#'))?;
        scene.tiles = map;

        let kinds = data.classes.iter().zip(0..).map(|(class, id)| (class_kind(id), &class.look));
        let mut show = Show::new(scene, kinds, &data.sprites)?;
        let mut add = |look| scene.list.add_look(look);
        show.looks.set_kind(PORTAL, add(art.look("portal", "")?.scale(1.5).layer(60))?)?;
        show.looks.set_kind(KEEP, add(art.look("keep", "")?.scale(1.5).never_buried(true))?)?;
        for (kind, enemy, variant) in Battle::enemy_kinds(data) {
            let look = art.look(&enemy.name, &variant.palette)?;
            let look = match enemy.harm {
                _ if is_pileup => look.scale(HEAP_SCALE),
                Some(_) => look.bar(art.bar(18.0)).never_buried(true),
                None => look,
            };
            show.looks.set_kind(kind, add(look)?)?;
        }
        let defenders = data.classes.iter().map(|class| Ok(add(class.look.look()?)?)).collect::<Result<_, Error>>()?;
        let trees = [
            add(art.look("pine", "")?)?,
            add(art.look("tree", "")?)?,
            add(art.look("pine", "")?)?,
            add(art.look("rock", "")?)?,
        ];
        let mut random = Random::new(1);
        let wild = (0..size[0] * size[1])
            .map(|place| [place % size[0], place / size[0]])
            .filter(|&[column, row]| (0..2).all(|above| letter(column, row.saturating_sub(above)).is_none()));
        let forest = wild.zip(0..).filter_map(|(tile, id)| {
            let [x, y] = random.in_circle(tile_center(tile), 4.0);
            let look = *trees.get(random.below(6) as usize)?;
            Some(Sprite::new(look, [(x + origin[0]).round(), (y + origin[1]).round()]).id(id))
        });
        let (marker, star) = (
            add(art.look("marker", "")?.layer(55))?,
            add(art.look("spark", "")?.layer(140).tint([255, 215, 94, 255]))?,
        );
        Ok(Self { show, defenders, marker, star, forest: forest.collect() })
    }

    pub(super) fn observe(&mut self, battle: &Battle, scene: &mut Scene) -> Result<(), Error> {
        for attack in battle.world.events().attacks() {
            let facing = battle.world.facing(attack.attacker).unwrap_or(attack.direction);
            match attack.data {
                FLAMES => self.show.flames([attack.from[0], attack.from[1] - 5.0], facing, [60.0, 0.55], scene)?,
                SHOCK => self.show.blast(attack.from, 30.0, [220, 230, 255], scene)?,
                _ => {}
            }
        }
        for arrival in battle.world.events().arrivals().iter().filter(|_| battle.state.mode != Mode::Pileup) {
            self.show.blast(arrival.position, 20.0, [255, 80, 80], scene)?;
        }
        self.show.observe(&battle.world, Handle::NONE, scene)
    }

    pub(super) fn draw(&mut self, battle: &Battle, hand: &Hand, scene: &mut Scene) -> Result<(), Error> {
        scene.list.add_all(self.forest.iter().copied())?;
        for defender in &battle.state.defenders {
            let [x, y] = tile_center(defender.tile);
            let place = |star: u32| [x + 4.0 * star as f32 - 2.0 * (defender.level - 1) as f32, y + 5.0];
            scene.list.add_all((0..defender.level).map(|star| Sprite::new(self.star, place(star))))?;
        }
        for defender in [hand.selected, hand.hovered].into_iter().flatten().filter_map(|tile| battle.defender_on(tile))
        {
            self.mark(battle, defender.class, (defender.tile, defender.turn), GOOD, scene)?;
        }
        if let Some((class, tile)) =
            hand.class.zip(hand.hovered).filter(|&(_, tile)| battle.defender_on(tile).is_none())
        {
            let color = if battle.objection(class, tile).is_none() { GOOD } else { BAD };
            self.mark(battle, class, (tile, hand.turn), color, scene)?;
            scene.list.add(
                Sprite::new(self.defenders[usize::from(class)], tile_center(tile))
                    .tint([color[0], color[1], color[2], 150]),
            )?;
        }
        self.show.draw(&battle.world, scene)
    }

    /// Marks a tile, and the range that a defender has from it.
    fn mark(
        &self,
        battle: &Battle,
        class: u8,
        (tile, turn): ([u32; 2], u8),
        color: [u8; 4],
        scene: &mut Scene,
    ) -> Result<(), Error> {
        let range = battle.data.classes[usize::from(class)].weapon.aim.shape;
        scene.outline(range.turned_to(direction(turn)).moved(tile_center(tile)), color, 2.0);
        Ok(scene.list.add(Sprite::new(self.marker, tile_center(tile)).tint(color))?)
    }
}
