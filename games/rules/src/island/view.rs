//! What the island looks like, and the player's hand on it.

use super::data::Data;
use super::land::{Ground, Land, SIDE};
use super::nature::RIPE;
use super::settler::{BUILD_REACH, Command, SIGHT, Settler};
use crate::art::{Art, Terrain};
use crate::kit::{Show, kind_named, screen_zoom, shown_position};
use crate::{Button, Controls, Error, Event, Hud, Input, Key, Meter, Panel, Scene, Stat};
use throng::draw::{Camera, LookId, Pose, Sprite, TileMap};
use throng::{Filter, Handle, Presence, Shape, World};

/// The tile layers, from the bottom.
pub(super) const LAYERS: [(Terrain, Ground); 5] = [
    (Terrain::Deep, Ground::Sea),
    (Terrain::Shallows, Ground::Shallows),
    (Terrain::Sand, Ground::Sand),
    (Terrain::Grass, Ground::Grass),
    (Terrain::Meadow, Ground::Forest),
];
/// The range of the player's zoom, as powers of two.
const ZOOM: [f32; 2] = [-3.0, 1.0];
/// Buildings line up on a grid this fine.
const SNAP: f32 = 4.0;

pub(super) struct View {
    show: Show,
    marker: LookId,
    /// By plan.
    previews: Vec<LookId>,
    /// The plan that a click builds.
    plan: Option<u8>,
    pointer: Option<[f32; 2]>,
    /// As in [`Controls`].
    fingertip: Option<f32>,
    zoom: f32,
}

fn snapped(point: [f32; 2]) -> [f32; 2] {
    point.map(|axis| (axis / SNAP).round() * SNAP)
}

/// What can be gathered under the pointer, or under a fingertip there. A thing's picture stands above its foot.
fn pointed_at(world: &World, [x, y]: [f32; 2], fingertip: Option<f32>) -> Option<Handle> {
    world.nearest([x, y + 6.0], fingertip.unwrap_or_default().max(8.0), RIPE).map(|hit| hit.id)
}

impl View {
    pub(super) fn new(world: &World, data: &Data, scene: &mut Scene) -> Result<Self, Error> {
        (scene.tiles, scene.background) = (TileMap::new(Art::get().tile_set())?, [0x2b, 0x5f, 0xa8]);
        let settler = (kind_named(world, &data.settler.kind.name)?, &data.settler.look);
        let items: Vec<_> = data.items.iter().map(|item| item.look.clone()).collect();
        let show = Show::new(scene, data.kinds().map(|(kind, thing)| (kind, &thing.look)).chain([settler]), &items)?;
        let planned = data.plans.iter().filter_map(|plan| data.things.iter().find(|thing| thing.name == plan.thing));
        let previews =
            planned.map(|thing| Ok(scene.list.add_look(thing.look.look()?)?)).collect::<Result<_, Error>>()?;
        let marker = scene.list.add_look(Art::get().look("marker", "")?.layer(55))?;
        Ok(Self { show, marker, previews, plan: None, pointer: None, fingertip: None, zoom: 0.0 })
    }

    /// Adds one of [`LAYERS`].
    pub(super) fn add_layer(land: &Land, layer: usize, scene: &mut Scene) -> Result<(), Error> {
        let (terrain, ground) = LAYERS[layer];
        terrain.add_layer(&mut scene.tiles, [0.0; 2], [SIDE; 2], |column, row| land.at(column, row) >= ground)?;
        Ok(())
    }

    pub(super) fn control(&mut self, world: &World, settler: &Settler, controls: &Controls, input: &mut Input) {
        input.set_movement(controls.movement);
        (self.pointer, self.fingertip) = (controls.pointer, controls.fingertip);
        self.zoom = (self.zoom + controls.scroll / 4.0 + controls.pinch).clamp(ZOOM[0], ZOOM[1]);
        for &event in &controls.events {
            let command = match (event, self.plan) {
                (Event::Key(Key::Space), _) => {
                    world.nearest(settler.position(world), SIGHT, RIPE).map(|hit| Command::Gather(hit.id))
                }
                (Event::Click(point), Some(plan)) => Some(Command::Build { plan, at: snapped(point) }),
                (Event::Click(point), None) => pointed_at(world, point, self.fingertip).map(Command::Gather),
                (Event::Button(plan), held) => {
                    self.plan = Some(plan as u8).filter(|&plan| Some(plan) != held);
                    None
                }
                (Event::RightClick(_), _) => {
                    self.plan = None;
                    None
                }
                (Event::Key(_) | Event::Cancel, _) => None,
            };
            command.iter().for_each(|command| input.push(command));
        }
    }

    pub(super) fn observe(
        &mut self,
        world: &World,
        data: &Data,
        settler: &Settler,
        scene: &mut Scene,
    ) -> Result<(), Error> {
        self.plan = self.plan.filter(|&plan| settler.can_pay(&data.plans[usize::from(plan)]));
        for hit in world.events().hits() {
            self.show.looks.play(world, settler.agent, Pose::ATTACK);
            self.show.sparks([hit.position[0], hit.position[1] - 5.0], [210, 160, 96], scene)?;
        }
        for loot in world.events().collections() {
            self.show.number(loot.position, loot.value as f32, [189, 240, 138, 255], scene)?;
        }
        self.show.advance(world, scene)
    }

    pub(super) fn camera(&self, world: &World, settler: &Settler, viewport: [f32; 2], alpha: f32) -> Camera {
        let zoom = screen_zoom(viewport, [420.0, 240.0], self.fingertip.is_some()) * libm::exp2f(self.zoom);
        Camera::new(shown_position(world, settler.agent, alpha), viewport).zoom(zoom)
    }

    pub(super) fn draw(
        &mut self,
        world: &World,
        data: &Data,
        settler: &Settler,
        scene: &mut Scene,
    ) -> Result<(), Error> {
        let hovered =
            self.pointer.filter(|_| self.plan.is_none()).and_then(|point| pointed_at(world, point, self.fingertip));
        let marked = [settler.task, hovered].into_iter().flatten().filter_map(|thing| world.position(thing));
        scene.list.add_all(marked.map(|position| Sprite::new(self.marker, position)))?;
        if let Some((plan, at)) = self.plan.map(usize::from).zip(self.pointer.map(snapped)) {
            let tint = if settler.can_build(world, data, &data.plans[plan], at) {
                [255, 255, 255, 170]
            } else {
                [255, 70, 70, 170]
            };
            scene.list.add(Sprite::new(self.previews[plan], at).tint(tint))?;
        }
        if self.plan.is_some() {
            scene.outline(Shape::circle(scene.camera().center, BUILD_REACH), [255, 255, 255, 90], 1.0);
        }
        self.show.draw(world, scene)
    }

    pub(super) fn hud(&self, world: &World, data: &Data, settler: &Settler) -> Hud {
        let plans = data.plans.iter().zip(0_u8..).map(|(plan, id)| {
            let costs = data.items.iter().zip(plan.costs).filter(|&(_, cost)| cost > 0);
            let costs: Vec<_> = costs.map(|(item, cost)| format!("{cost} {}", item.name.to_lowercase())).collect();
            let icon = data.things.iter().find(|thing| thing.name == plan.thing).map(|thing| thing.look.icon());
            Button {
                tooltip: format!("Costs {}.", costs.join(", ")),
                key: Some(Key::Character((b'1' + id).into())),
                disabled: !settler.can_pay(plan),
                selected: self.plan == Some(id),
                is_tool: true,
                ..Button::new(id.into(), icon.unwrap_or_default(), &plan.title)
            }
        });
        let count = |family: &str| world.find_kind(family).map_or(0, |kind| world.count(kind));
        let panel = data.quests.get(settler.quests).map(|quest| {
            let progress = settler.progress(world, data, quest);
            Panel {
                icon: "star".into(),
                title: format!("Quest {} of {}", settler.quests + 1, data.quests.len()),
                text: quest.text.clone(),
                meters: vec![Meter::new(
                    format!("{progress} / {}", quest.needs),
                    progress as f32 / quest.needs as f32,
                    [98, 194, 94],
                )],
                stats: vec![
                    Stat::new("sapling", "Trees", count("trees")),
                    Stat::new("rabbit", "Animals", count("animals")),
                    Stat::new("hourglass", "Asleep", world.count(Filter::default().presence(Presence::Asleep))),
                ],
                buttons: Vec::new(),
            }
        });
        let stats =
            data.items.iter().zip(settler.bag).map(|(item, held)| Stat::new(item.look.icon(), &item.name, held));
        Hud { stats: stats.collect(), toolbar: plans.collect(), panel, ..Hud::default() }
    }
}
