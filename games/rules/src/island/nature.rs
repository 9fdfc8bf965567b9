//! Fills the island, and makes it grow.

use super::data::{Data, ITEMS};
use super::land::{Ground, Land, MIDDLE, SIDE};
use crate::Error;
use crate::art::TILE;
use crate::kit::kind_named;
use throng::combat::{Magnet, Pickup, Vitals};
use throng::{Column, Filter, Handle, Kind, Layers, Offscreen, Settings, SliceId, Steering, World};

const SOLID: Layers = Layers(1);
const SOFT: Layers = Layers(2);
const ANIMALS: Layers = Layers(4);
/// A second layer for all that grows, which is how the slice finds it.
const GROWING: Layers = Layers(16);
/// Likewise for all that can be gathered.
pub(super) const RIPE: Layers = Layers(32);
const GROWTH: SliceId = SliceId(0);
/// A plant has one turn in this many steps: less time than the settler takes to cross the padding.
const GROWTH_PERIOD: u32 = 30;
/// Half the size of what stays awake round the settler. It is fixed, since the window must not change the rules.
const AWAKE: [f32; 2] = [640.0, 400.0];
const PADDING: f32 = 64.0;
/// The most things in a hundred tiles of forest, by the weights in the data.
const FULL_WEIGHT: f32 = 100.0;

/// A world with its kinds and its settler, and nothing else yet.
pub(super) fn bare_world(data: &Data, seed: u64) -> Result<(World, Handle), Error> {
    let mut world = World::new(Settings::default().seed(seed))?;
    for family in &data.families {
        world.add_kind(Kind::default().name(family))?;
    }
    let pickups = (1..=ITEMS as u32).map(|sprite| world.pickups_mut().define(Pickup::default().sprite(sprite)));
    let pickups = pickups.collect::<Result<Vec<_>, _>>()?;
    for thing in &data.things {
        let kind = Kind::default().name(&thing.name).offscreen(Offscreen::Sleep).radius(thing.radius.unwrap_or(4.0));
        let kind = kind.parent(thing.family.as_ref().map(|family| kind_named(&world, family)).transpose()?);
        let layer_if = |holds: bool, layers: Layers| if holds { layers } else { Layers::NONE };
        let traits = layer_if(thing.grows.is_some(), GROWING) | layer_if(thing.gives.is_some(), RIPE);
        let kind = world.add_kind(match thing.speed {
            Some(speed) => {
                kind.speed(speed).steering(Steering::Wander(40.0)).layers(ANIMALS).collides(SOLID | ANIMALS | Layers(8))
            }
            None => kind
                .mass(f32::INFINITY)
                .steering(Steering::Host)
                .collides(Layers::NONE)
                .layers(thing.radius.map_or(SOFT, |_| SOLID) | traits),
        })?;
        if let Some((item, count, blows)) = &thing.gives {
            let item = data.item(item).ok_or_else(|| Error::Invalid(format!("there is no item called `{item}`")))?;
            world.set_vitals(kind, Vitals::new(*blows).loot(pickups[item]).loot_value(*count))?;
        }
    }
    world.add_column("age", 0.0_f32)?;
    world.add_slice(Filter::from(GROWING), GROWTH_PERIOD)?;

    let settler = world.add_kind(data.settler.kind.clone())?;
    let settler = world.spawn(settler, MIDDLE)?;
    world.set_magnet(settler, Magnet::new(40.0).speed(20.0))?;
    keep_awake_round(&mut world, MIDDLE)?;
    Ok((world, settler))
}

pub(super) fn keep_awake_round(world: &mut World, [x, y]: [f32; 2]) -> Result<(), Error> {
    Ok(world.set_active_regions(&[[[x - AWAKE[0], y - AWAKE[1]], [x + AWAKE[0], y + AWAKE[1]]]], PADDING)?)
}

/// Seconds that each plant has spent in its present stage.
fn age_column(world: &World) -> Result<Column<f32>, Error> {
    world.find_column("age").ok_or_else(|| Error::Invalid("the saved game is damaged: its plants have no ages".into()))
}

/// Tries `tiles` more tiles, each at most once, in an order that covers the island evenly however soon it is full.
pub(super) fn sow(world: &mut World, data: &Data, land: &Land, tried: &mut u32, tiles: u32) -> Result<(), Error> {
    let (age, settlers) = (age_column(world)?, 1);
    for _ in 0..tiles {
        if world.len() >= data.population + settlers {
            break;
        }
        // An odd factor visits every tile once, and this one scatters the visits.
        let place = tried.wrapping_mul(648_055) % (SIDE * SIDE);
        *tried += 1;
        let ([column, row], random) = ([place % SIDE, place / SIDE], world.random());
        let Some(ground) = (land.at(column, row) as usize).checked_sub(Ground::Sand as usize) else { continue };
        let mut draw = random.between(0.0, FULL_WEIGHT);
        let at = [column, row].map(|tile| tile as f32 * TILE + 4.0 + random.below(9) as f32);
        let share_grown = random.unit();
        let found = data.kinds().find(|(_, thing)| {
            draw -= thing.wild[ground];
            draw < 0.0
        });
        if let Some((kind, thing)) = found.filter(|_| (0..2).any(|axis| (at[axis] - MIDDLE[axis]).abs() > 24.0)) {
            let agent = world.spawn(kind, at)?;
            if let Some((_, seconds)) = thing.grows {
                world.set_values(age, &[agent], &[seconds * share_grown])?;
            }
        }
    }
    Ok(())
}

/// Ages the plants whose turn it is. One that slept is told the whole time, and may pass several stages at once.
pub(super) fn grow(world: &mut World, data: &Data) -> Result<(), Error> {
    let column = age_column(world)?;
    for place in 0..world.turns(GROWTH).len() {
        let turn = world.turns(GROWTH)[place];
        let Some(plant) = world.agent(turn.agent) else { continue };
        let (mut kind, mut age) = (plant.kind, world.value(column, turn.agent).unwrap_or_default() + turn.elapsed);
        while let Some((next, seconds)) =
            data.thing(kind).and_then(|thing| thing.grows.as_ref()).filter(|grows| grows.1 <= age)
        {
            (kind, age) = (kind_named(world, next)?, age - seconds);
        }
        let mut agent = plant.handle;
        if kind != plant.kind {
            world.despawn(agent);
            agent = world.spawn(kind, plant.position)?;
        }
        world.set_values(column, &[agent], &[age])?;
    }
    Ok(())
}

/// Puts stumps and bare bushes in the place of what was gathered in the last step.
pub(super) fn leave_remains(world: &mut World, data: &Data) -> Result<(), Error> {
    for place in 0..world.events().deaths().len() {
        let death = world.events().deaths()[place];
        if let Some(remains) = data.thing(death.kind).and_then(|thing| thing.leaves.as_ref()) {
            world.spawn(kind_named(world, remains)?, death.position)?;
        }
    }
    Ok(())
}
