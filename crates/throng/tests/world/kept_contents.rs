//! All that a game can read of a world, as text. `tests/saves` keeps what the first release read in its own saves.

use std::fmt::Write;
use throng::combat::{Areas, Pickups, Projectiles};
use throng::nav::FlowField;
use throng::tiles::Walls;
use throng::{SliceId, World};

/// Adds a line of these fields of each item. Naming them keeps the text the same when a type gains one.
macro_rules! list {
    ($text:ident, $name:literal, $items:expr, $($field:ident),*) => {
        for item in $items {
            $text += $name;
            $(write!($text, " {:?}", item.$field).unwrap();)*
            $text += "\n";
        }
    };
}

pub(crate) fn of_world(world: &World) -> String {
    let settings = world.settings();
    let mut text = format!("{:?}\n", (world.steps(), settings.seed, settings.step_seconds, world.game_data()));
    let mut agents: Vec<_> = world.agents().collect();
    agents.sort_by_key(|agent| agent.handle);
    list!(text, "agent", &agents, handle, kind, position, previous_position, radius, mass, speed);
    list!(text, "orders", &agents, layers, collides, steering, is_awake, user_data);
    for agent in agents.iter().map(|agent| agent.handle) {
        let health = world.health(agent).map(|health| (health.current, health.maximum, world.last_hurt(agent)));
        let state = world.state(agent).map(|(state, steps)| (&state.name, steps, world.target(agent)));
        let weapons: Vec<_> = world.weapons_of(agent).collect();
        let age = world.find_column::<f32>("age").and_then(|age| world.value(age, agent));
        writeln!(text, "{:?}", (health, world.statuses(agent).0, state, weapons, world.facing(agent), age)).unwrap();
    }
    let events = world.events();
    list!(text, "turn", world.turns(SliceId(0)), agent, elapsed_steps);
    list!(text, "waking", events.wakings(), agent, slept_steps);
    list!(text, "hit", events.hits(), victim, attacker, source, position, direction, time, damage, fatal, data);
    list!(text, "death", events.deaths(), agent, kind, position, killer, source);
    list!(text, "attack", events.attacks(), attacker, weapon, target, from, to, direction, data);
    list!(text, "ending", events.endings(), projectile, kind, cause, position, owner);
    list!(text, "change", events.state_changes(), agent, kind, from, to);
    list!(text, "collection", events.collections(), collector, kind, value, position);
    world.paths().for_each(|(id, path)| writeln!(text, "{:?}", (id, path.points(), path.length())).unwrap());
    let walls = world.walls().unwrap();
    text.extend(world.fields().map(|(_, field)| of_field(field, walls)));
    text + &of_walls(walls)
        + &of_projectiles(world.projectiles())
        + &of_areas(world.areas())
        + &of_pickups(world.pickups())
}

pub(crate) fn of_walls(walls: &Walls) -> String {
    let tile = |x, y| if walls.is_solid_tile(x, y) { "#".into() } else { walls.cost(x, y).to_string() };
    let rows = (0..walls.rows()).map(|y| (0..walls.columns()).map(|x| tile(x, y)).collect::<String>() + "\n");
    format!("{:?}\n", (walls.tile_size(), walls.origin(), walls.is_open_outside())) + &rows.collect::<String>()
}

pub(crate) fn of_field(field: &FlowField, walls: &Walls) -> String {
    let diagonal = (0..walls.rows().min(walls.columns())).map(|tile| walls.tile_center(tile, tile));
    let distances: Vec<_> = diagonal.map(|point| field.distance(point)).collect();
    format!("field {:?} {} {distances:?}\n", field.goals(), field.is_current(walls))
}

pub(crate) fn of_projectiles(projectiles: &Projectiles) -> String {
    let mut text = String::new();
    list!(text, "flight", projectiles.iter(), handle, kind, position, previous_position, direction, speed, age);
    list!(text, "cargo", projectiles.iter(), seconds_left, owner, target, power, pierce, bounces, chains, data);
    text
}

pub(crate) fn of_areas(areas: &Areas) -> String {
    let mut text = String::new();
    list!(text, "area", areas.iter(), handle, kind, position, direction, age, seconds_left, owner, data);
    text
}

pub(crate) fn of_pickups(pickups: &Pickups) -> String {
    let mut text = String::new();
    list!(text, "loot", pickups.iter(), kind, value, position, previous_position);
    text
}
