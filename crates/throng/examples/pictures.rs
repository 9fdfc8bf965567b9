//! Draws the manual's pictures of the crowd rule and of routes, from real runs.
//!
//! `cargo run --release --package throng --example pictures -- docs/images`

use throng::{Error, Formation, Handle, Kind, Layers, Order, Selection, Steering, World};
use throng::{exec::Serial, nav::FieldOptions, tiles::Walls};

const TILE: f32 = 20.0;
const BLUE: &str = "#2f6fd0";
const ORANGE: &str = "#e07b20";
const GREY: &str = "#909090";

/// A world to play, and the colour of each agent in it.
struct Scene {
    caption: &'static str,
    tiles: [u32; 2],
    world: World,
    agents: Vec<(Handle, &'static str)>,
}

impl Scene {
    fn new(caption: &'static str, tiles: [u32; 2], is_wall: impl Fn(u32, u32) -> bool) -> Result<Self, Error> {
        let mut world = World::default();
        world.set_walls(Walls::from_fn(tiles[0], tiles[1], TILE, is_wall)?);
        Ok(Self { caption, tiles, world, agents: Vec::new() })
    }

    /// Spawns a block of agents, whose first is at `corner`, with `gap` units from one centre to the next.
    fn block(
        &mut self,
        kind: Kind,
        color: &'static str,
        corner: [f32; 2],
        size: [u8; 2],
        gap: f32,
    ) -> Result<(), Error> {
        let kind = self.world.add_kind(kind)?;
        for (column, row) in (0..size[0]).flat_map(|column| (0..size[1]).map(move |row| (column, row))) {
            let place = [corner[0] + f32::from(column) * gap, corner[1] + f32::from(row) * gap];
            self.agents.push((self.world.spawn(kind, place)?, color));
        }
        Ok(())
    }

    /// Plays the scene, and draws the walls, the way that each agent went, and where it ends.
    fn play(mut self, seconds: f32) -> Panel {
        let mut trails = vec![String::new(); self.agents.len()];
        for step in 0..=(seconds * 60.0) as u32 {
            // About 40 points for each trail keep the file small.
            if step % (seconds * 1.5).ceil() as u32 == 0 {
                for (trail, &(agent, _)) in trails.iter_mut().zip(&self.agents) {
                    trail.extend(self.world.position(agent).map(|[x, y]| format!("{x:.0} {y:.0} ")));
                }
            }
            self.world.step(&Serial);
        }

        let [width, height] = self.tiles.map(|tiles| tiles as f32 * TILE);
        let tiles =
            (0..self.tiles[0]).flat_map(|x| (0..self.tiles[1]).map(move |y| [x as f32 * TILE, y as f32 * TILE]));
        let is_wall = |[x, y]: &[f32; 2]| self.world.walls().is_some_and(|walls| walls.is_solid([x + 1.0, y + 1.0]));
        let walls: String = tiles.filter(is_wall).map(|[x, y]| format!("M{x} {y}h{TILE}v{TILE}h-{TILE}z")).collect();
        let mut svg =
            format!(r##"<rect width="{width}" height="{height}" fill="#f4f4f0"/><path d="{walls}" fill="#555"/>"##);
        let mut discs = String::new();
        for (trail, &(agent, color)) in trails.iter().zip(&self.agents) {
            let Some(agent) = self.world.agent(agent) else { continue };
            let ([x, y], radius) = (agent.position, agent.radius);
            svg += &format!(r#"<path d="M{trail}{x:.0} {y:.0}" fill="none" stroke="{color}" opacity=".45"/>"#);
            discs += &format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{color}"/>"#);
        }
        Panel { caption: self.caption, size: [width, height], svg: svg + &discs }
    }
}

struct Panel {
    caption: &'static str,
    /// In world units.
    size: [f32; 2],
    svg: String,
}

/// Lays panels of one shape out in rows, 900 pixels wide, each under its caption.
fn sheet(panels: &[Panel], columns: usize) -> String {
    let pitch = 900 / columns;
    let width = pitch - 10;
    let height = (width as f32 * panels[0].size[1] / panels[0].size[0]) as usize;
    let total = panels.len().div_ceil(columns) * (height + 32) + 4;
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="900" height="{total}" font-family="sans-serif" font-size="14">
<rect width="900" height="{total}" fill="#fff"/>"##
    );
    for (place, Panel { caption, size: [across, down], svg: picture }) in panels.iter().enumerate() {
        let (x, y) = (place % columns * pitch + 5, place / columns * (height + 32) + 30);
        svg += &format!(
            r##"
<text x="{x}" y="{}" fill="#222">{caption}</text>
<svg x="{x}" y="{y}" width="{width}" height="{height}" viewBox="0 0 {across} {down}">{picture}</svg>"##,
            y - 8
        );
    }
    svg + "\n</svg>\n"
}

fn crowd_rule() -> Result<String, Error> {
    let seeker = |goal: [f32; 2]| Kind::default().steering(Steering::seek(goal));
    let open = |caption| Scene::new(caption, [16, 10], |_, _| false);

    let mut goal = open("They gather round a shared goal")?;
    goal.block(seeker([230.0, 100.0]), BLUE, [20.0, 60.0], [5, 5], 20.0)?;

    let mut door = Scene::new("They take turns at a door", [16, 10], |column, row| column == 8 && row != 4)?;
    let field = door.world.add_field(&[[290.0, 90.0].into()], FieldOptions::default())?;
    door.block(Kind::default().steering(Steering::Field(field)), BLUE, [20.0, 30.0], [3, 5], 30.0)?;

    let mut streams = open("Opposing streams form lanes")?;
    streams.block(seeker([2000.0, 100.0]), BLUE, [20.0, 70.0], [2, 3], 30.0)?;
    streams.block(seeker([-2000.0, 100.0]), ORANGE, [270.0, 73.0], [2, 3], 30.0)?;

    let mut idlers = open("The idle step aside")?;
    idlers.block(Kind::default(), GREY, [125.0, 55.0], [5, 6], 18.0)?;
    idlers.block(seeker([290.0, 100.0]).radius(12.0), BLUE, [20.0, 100.0], [1, 1], 0.0)?;

    let mut post = open("They step round what will not move")?;
    post.block(Kind::default().radius(22.0).mass(f32::INFINITY), GREY, [160.0, 100.0], [1, 1], 0.0)?;
    post.block(seeker([2000.0, 100.0]), BLUE, [20.0, 80.0], [1, 3], 20.0)?;

    let mut enemies = Scene::new("A heavy enemy line holds", [16, 10], |_, row| !(2..8).contains(&row))?;
    enemies.block(Kind::default().layers(Layers(2)).radius(10.0).mass(500.0), ORANGE, [220.0, 50.0], [1, 6], 20.0)?;
    enemies.block(seeker([2000.0, 100.0]), BLUE, [20.0, 64.0], [4, 4], 24.0)?;

    let scenes = [(goal, 7.0), (door, 4.5), (streams, 4.0), (idlers, 7.0), (post, 4.8), (enemies, 6.0)];
    Ok(sheet(&scenes.map(|(scene, seconds)| scene.play(seconds)), 3))
}

fn routes() -> Result<String, Error> {
    let soldier = || Kind::default().speed(100.0);

    let is_wall = |column, row| (column == 14 && row != 4 && !(18..21).contains(&row)) || (column == 22 && row < 10);
    let mut widths = Scene::new("One order: each takes a door that it fits, and they form up", [36, 24], is_wall)?;
    widths.block(soldier(), BLUE, [40.0, 60.0], [3, 4], 22.0)?;
    widths.block(soldier().radius(20.0), ORANGE, [70.0, 190.0], [1, 1], 0.0)?;
    widths.world.order(Selection::all(), &Order::move_to([600.0, 200.0]).formation(Formation::Block))?;

    let is_wall = |column, row| column == 18 && !(6..8).contains(&row) && !(18..20).contains(&row);
    let mut jam = Scene::new("When the nearest door jams, some take the other", [36, 24], is_wall)?;
    jam.block(soldier(), BLUE, [20.0, 20.0], [13, 14], 18.0)?;
    jam.world.order(Selection::all(), &Order::move_to([580.0, 140.0]))?;

    Ok(sheet(&[widths.play(16.0), jam.play(12.0)], 2))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = std::path::PathBuf::from(std::env::args().nth(1).ok_or("name the folder to write to")?);
    std::fs::write(folder.join("crowd-rule.svg"), crowd_rule()?)?;
    std::fs::write(folder.join("routes.svg"), routes()?)?;
    Ok(())
}
