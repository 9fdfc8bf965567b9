//! What holdout looks like, and the camera.

use super::building::sites;
use super::data::{Thing, Work};
use super::hand::{Hand, SELL};
use super::land::{CENTER, MIDDLE, SIDE, all_tiles, tile_center, tile_near};
use super::overlay::Overlay;
use super::town::{COIN, FOG, Town};
use crate::art::{Art, TILE, Terrain, landscape};
use crate::kit::{Show, pan_and_zoom, screen_zoom, shown_position};
use crate::{Controls, Error, Scene};
use glam::Vec2;
use throng::draw::{Camera, Look, LookId, Sprite, TileMap};
use throng::{Handle, Shape, Style, Visibility};

/// What the view holds before the player zooms, in world units.
const USUAL_VIEW: [f32; 2] = [1200.0, 700.0];
/// Less on a touch screen, which is small, and where a finger must hit a tile.
const TOUCH_VIEW: [f32; 2] = [560.0, 300.0];
/// The range of the player's zoom, as powers of two.
const ZOOM: [f32; 2] = [-3.0, 2.0];
/// World units a second that the keys scroll, before the player zooms.
const SCROLLING: f32 = 700.0;
/// Over the sprites and their sparks.
const FOG_LAYER: u8 = 190;
const GOOD: [u8; 4] = [255, 255, 255, 220];
const BAD: [u8; 4] = [255, 70, 70, 220];
const CHOSEN: [u8; 4] = [255, 215, 94, 255];

pub(super) struct View {
    show: Show,
    marsh: Overlay,
    /// How many tiles had been flooded when the marsh was last drawn.
    flooded: Option<u64>,
    /// Over what is not seen now, and over what never was.
    haze: Overlay,
    night: Overlay,
    /// By kind.
    looks: Vec<Option<LookId>>,
    open_gate: LookId,
    marker: LookId,
    center: Vec2,
    zoom: f32,
    is_touched: bool,
}

/// A building's position is the middle of its tiles, and its picture stands on their lower edge.
fn standing_on(mut look: Look, rows: u32) -> Look {
    let rise = rows as f32 * TILE / 2.0 / look.scale - 1.0;
    look.clips.iter_mut().flat_map(|clip| &mut clip.frames).for_each(|frame| frame.pivot[1] -= rise);
    look.shadow(None)
}

fn look_of(thing: &Thing) -> Result<Option<Look>, Error> {
    let Some(look) = thing.look.as_ref().map(|picture| picture.look()).transpose()? else { return Ok(None) };
    Ok(Some(match thing.size {
        Some([_, rows]) => standing_on(look, rows),
        // A shadow each would double the quads of the horde.
        None if thing.kind.parent == Some(super::town::HORDE) => look.shadow(None),
        None => look,
    }))
}

impl View {
    pub(super) fn new(town: &Town, scene: &mut Scene) -> Result<Self, Error> {
        let (art, walls, mut map) = (Art::get(), town.walls(), TileMap::new(Art::get().tile_set())?);
        let paint = |terrain: Terrain, map: &mut TileMap, covers: &dyn Fn(u32, u32) -> bool| {
            terrain.add_layer(map, [0.0; 2], [SIDE; 2], covers)
        };
        paint(Terrain::Grass, &mut map, &|_, _| true)?;
        paint(Terrain::Meadow, &mut map, &|column, row| landscape(1, column, row, 6) > 0.68)?;
        paint(Terrain::Dirt, &mut map, &|column, row| {
            column.abs_diff(MIDDLE).pow(2) + row.abs_diff(MIDDLE).pow(2) < 20
        })?;
        let marsh = Overlay::new(Terrain::Marsh, &mut map, |layer| layer)?;
        paint(Terrain::Shallows, &mut map, &|column, row| walls.is_water(column, row))?;
        paint(Terrain::Wall, &mut map, &|column, row| {
            walls.is_solid_tile(column, row)
                && !walls.is_water(column, row)
                && town.building_on([column, row]).is_none()
        })?;
        let haze =
            Overlay::new(Terrain::Fog, &mut map, |layer| layer.draw_layer(FOG_LAYER).tint([255, 255, 255, 120]))?;
        let night = Overlay::new(Terrain::Fog, &mut map, |layer| layer.draw_layer(FOG_LAYER))?;
        scene.tiles = map;
        // The horde stands side by side and not in heaps, so burying would cost much and drop little.
        scene.list.set_settings(scene.list.settings().burying(None))?;

        let (mut show, mut looks) = (Show::new(scene, [], &town.data.sprites)?, Vec::new());
        for (kind, thing) in town.data.kinds() {
            let look = look_of(thing)?.map(|look| scene.list.add_look(look)).transpose()?;
            show.looks.set_kind(kind, look)?;
            looks.push(look);
        }
        let open_gate = scene.list.add_look(standing_on(art.look("open_gate", "")?, 1))?;
        let marker = scene.list.add_look(art.look("marker", "")?.layer(FOG_LAYER + 1))?;
        Ok(Self {
            show,
            marsh,
            flooded: None,
            haze,
            night,
            looks,
            open_gate,
            marker,
            center: CENTER.into(),
            zoom: 0.0,
            is_touched: false,
        })
    }

    pub(super) fn scroll(&mut self, controls: &Controls) {
        let (center, zoom) = pan_and_zoom(self.center, self.zoom, ZOOM, controls);
        self.is_touched = controls.fingertip.is_some();
        let keys = Vec2::from(controls.movement) * SCROLLING * controls.seconds.min(0.1) / libm::exp2f(zoom);
        (self.center, self.zoom) = ((center + keys).clamp(Vec2::ZERO, Vec2::splat(SIDE as f32 * TILE)), zoom);
    }

    pub(super) fn camera(&self, viewport: [f32; 2]) -> Camera {
        // A window that is a little too small still gets whole texels.
        let usual =
            screen_zoom(viewport, if self.is_touched { TOUCH_VIEW } else { USUAL_VIEW }, self.is_touched).max(1.0);
        Camera::new(self.center.round(), viewport).zoom(usual * libm::exp2f(self.zoom))
    }

    pub(super) fn observe(&mut self, town: &Town, scene: &mut Scene) -> Result<(), Error> {
        self.show.observe(&town.world, Handle::NONE, scene)
    }

    pub(super) fn draw(&mut self, town: &Town, hand: &Hand, scene: &mut Scene) -> Result<(), Error> {
        let world = &town.world;
        if self.flooded.replace(town.state.flooded) != Some(town.state.flooded) {
            self.marsh.show(&mut scene.tiles, all_tiles().map(|[column, row]| town.walls().pace(column, row) < 1.0))?;
        }
        let (tiles, is_foggy) = (town.fog().tiles(), !town.is_last_wave());
        self.haze.show(&mut scene.tiles, tiles.iter().map(|&tile| is_foggy && tile != Visibility::Visible))?;
        self.night.show(&mut scene.tiles, tiles.iter().map(|&tile| is_foggy && tile == Visibility::Unseen))?;
        self.show.looks.set_fog(is_foggy.then_some(FOG));
        for &(gate, _) in &town.state.gates {
            self.show.looks.set_style(
                world,
                gate,
                Style::default().look(world.is_open(gate).then_some(self.open_gate)),
            )?;
        }

        for &soldier in &hand.squad {
            let place = shown_position(world, soldier, scene.list.alpha());
            scene.list.add(Sprite::new(self.marker, [place[0], place[1] - 4.0]).tint(CHOSEN))?;
        }
        if hand.flag.1 > 0.0 {
            scene.outline(Shape::circle(hand.flag.0, 4.0 + 16.0 * hand.flag.1), CHOSEN, 2.0);
        }
        if let Some(pointer) = hand.pointer {
            self.draw_drag(town, hand, [hand.pressed.unwrap_or(pointer), pointer], scene)?;
        }
        self.show.draw(world, scene)
    }

    /// What letting go would select, sell or build.
    fn draw_drag(&self, town: &Town, hand: &Hand, drag: [[f32; 2]; 2], scene: &mut Scene) -> Result<(), Error> {
        let [from, to] = drag.map(tile_near);
        let Some(tool) = hand.tool(town) else {
            if hand.button == Some(SELL) {
                scene.list.add_all(
                    sites(Work::Flood, from, to).map(|tile| Sprite::new(self.marker, tile_center(tile)).tint(BAD)),
                )?;
            } else if hand.pressed.is_some() {
                scene.outline(Shape::rect(drag[0], drag[1]), CHOSEN, 1.0);
            }
            return Ok(());
        };
        let (made, mut gold) = (town.data.made_by(tool), town.state.gold);
        for tile in sites(tool.work, from, to) {
            let left = gold.checked_sub(tool.price * COIN).filter(|_| town.objection(tool, tile).is_none());
            let (color, [first, last]) = (if left.is_some() { GOOD } else { BAD }, town.plot(tool, tile));
            let middle = Vec2::from(tile_center(first)).midpoint(tile_center(last).into());
            let look = made.and_then(|(kind, _)| self.looks[kind.0 as usize]).unwrap_or(self.marker);
            scene.list.add(Sprite::new(look, middle).tint([color[0], color[1], color[2], 170]))?;
            if let Some(weapon) = made.and_then(|(_, thing)| thing.weapon.as_ref()) {
                scene.outline(weapon.aim.shape.moved(middle), color, 1.0);
            }
            gold = left.unwrap_or(gold);
        }
        Ok(())
    }
}
