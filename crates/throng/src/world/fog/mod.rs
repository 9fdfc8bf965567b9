//! Fog of war: what each side sees of the map, and what it has seen.

mod view;
mod viewers;
mod visibility;

pub use visibility::Visibility;

use super::World;
use crate::error::{check, check_at_most, check_saved};
use crate::saving::{cells, saved};
use crate::store::{Agents, Handle};
use crate::tiles::{Frame, Walls, tile_of};
use crate::{Error, Layers};
use serde::Serialize;
use viewers::Viewers;

/// One for each layer, and as many alliances.
const MAX_FOGS: usize = 64;

ids! {
    /// Names a [`Fog`].
    FogId,
}

state! {
    /// What one side sees of the map, and what it has seen, as the last step left it.
    ///
    /// ```
    /// use throng::{Kind, Layers, Visibility, World, tiles::Walls};
    ///
    /// let mut world = World::default();
    /// world.set_walls(Walls::from_fn(20, 20, 10.0, |column, _| column == 8)?);
    /// let scout = world.add_kind(Kind::default().sight(100.0))?;
    /// world.spawn(scout, [55.0, 55.0])?;
    ///
    /// let ours = world.add_fog(Layers(1))?;
    /// let fog = world.fog(ours).unwrap();
    /// assert_eq!([fog.at([75.0, 55.0]), fog.at([95.0, 55.0])], [Visibility::Visible, Visibility::Unseen]);
    /// # Ok::<(), throng::Error>(())
    /// ```
    #[derive(Debug, Serialize)]
    pub struct Fog {
        layers: Layers,
        /// That of the walls, if there are any.
        frame: Option<Frame>,
        tiles: Vec<Visibility>,
        #[serde(skip)]
        viewers: Viewers,
    }
}

cells!(Visibility);
saved!(Fog { layers: value, frame: section, tiles: table, viewers: skip });

impl Fog {
    /// The layers whose agents see for this side.
    pub fn layers(&self) -> Layers {
        self.layers
    }

    /// The map's width in tiles.
    pub fn columns(&self) -> u32 {
        self.frame.map_or(0, |frame| frame.columns)
    }

    /// The map's height in tiles.
    pub fn rows(&self) -> u32 {
        self.frame.map_or(0, |frame| frame.rows)
    }

    /// Every tile of the map, row after row.
    pub fn tiles(&self) -> &[Visibility] {
        &self.tiles
    }

    /// The tile that holds `point`. What is off the map is never seen.
    #[inline]
    pub fn at(&self, point: impl Into<[f32; 2]>) -> Visibility {
        let position = self.frame.map(|frame| frame.in_tiles(point.into())).filter(|position| !position.is_nan());
        match position.map(|position| tile_of(position).map(|place| place as u32)) {
            Some([column, row]) if column < self.columns() && row < self.rows() => {
                self.tiles[row as usize * self.columns() as usize + column as usize]
            }
            _ => Visibility::Unseen,
        }
    }

    /// Whether an agent is out of this side's sight. What nothing can move is remembered where it stands.
    #[inline]
    pub(super) fn hides(&self, position: [f32; 2], layers: u32, mass: f32) -> bool {
        let least = if mass == f32::INFINITY { Visibility::Explored } else { Visibility::Visible };
        !self.layers.matches(Layers(layers)) && self.at(position) < least
    }

    fn tile_count(&self) -> usize {
        self.columns() as usize * self.rows() as usize
    }

    fn forget(&mut self) {
        self.tiles.clear();
        self.tiles.resize(self.tile_count(), Visibility::Unseen);
        self.viewers.invalidate();
    }

    fn update(&mut self, agents: &Agents, walls: Option<&Walls>) {
        let frame = walls.map(|walls| *walls.frame());
        if frame != self.frame {
            self.frame = frame;
            self.forget();
        }
        if let Some(walls) = walls {
            self.viewers.update(self.layers, agents, walls, &mut self.tiles);
        }
    }
}

state! {
    #[derive(Debug, Default, Serialize)]
    pub(super) struct Fogs {
        all: Vec<Fog>,
    }
}

saved!(Fogs { all: section } then Fogs::checked);

impl Fogs {
    fn checked(self) -> Result<Self, Error> {
        let fit = self.all.iter().all(|fog| fog.tiles.len() == fog.tile_count());
        check_saved(fit && self.all.len() <= MAX_FOGS, "fog").map(|()| self)
    }

    /// For an agent that has just been spawned.
    #[inline]
    pub(super) fn enlist(&mut self, agent: Handle, agents: &Agents) {
        if !self.all.is_empty() && agents.kinds.all()[agents.kind_of(agent.slot()).index()].sight > 0.0 {
            self.all.iter_mut().for_each(|fog| fog.viewers.enlist(agent));
        }
    }

    /// For a kind whose sight was `old` and is about to be `new`.
    pub(super) fn note_sight(&mut self, old: f32, new: f32) {
        if old != new {
            self.all.iter_mut().for_each(|fog| fog.viewers.invalidate());
        }
    }
}

impl World {
    /// Begins to keep what the agents on `layers` see, by their kinds' [`sight`](crate::Kind#structfield.sight). They
    /// look at once, and then at the end of each step.
    ///
    /// # Errors
    /// There are no walls, `layers` is empty, or there are 64 fogs already.
    pub fn add_fog(&mut self, layers: Layers) -> Result<FogId, Error> {
        let (walls, fogs) = (&*self.state.ground.walls_mut()?, &mut self.state.fogs.all);
        check(layers != Layers::NONE, "layers", 0.0, "at least one layer")?;
        check_at_most("the number of fogs", fogs.len() + 1, MAX_FOGS)?;
        let mut fog = Fog { layers, frame: None, tiles: Vec::new(), viewers: Viewers::default() };
        fog.update(&self.state.agents, Some(walls));
        fogs.push(fog);
        Ok(FogId(fogs.len() as u32 - 1))
    }

    /// A fog that was added.
    pub fn fog(&self, fog: FogId) -> Option<&Fog> {
        self.state.fogs.all.get(fog.index())
    }

    /// Makes a side forget all but what it sees now, as for a new level.
    ///
    /// # Errors
    /// There is no such fog.
    pub fn reset_fog(&mut self, fog: FogId) -> Result<(), Error> {
        let found = self.state.fogs.all.get_mut(fog.index()).ok_or(Error::Unknown { name: "fog", id: fog.0.into() })?;
        found.forget();
        found.update(&self.state.agents, self.state.ground.walls.as_ref());
        Ok(())
    }

    /// Moves what was explored to `walls`, whose first tile is the old map's `first`.
    pub(super) fn renumber_fogs(&mut self, first: [i32; 2], walls: &Walls) {
        let old_frame = self.walls().map(|old| *old.frame());
        for fog in &mut self.state.fogs.all {
            let (frame, old) = (fog.frame.filter(|_| fog.frame == old_frame), std::mem::take(&mut fog.tiles));
            fog.frame = Some(*walls.frame());
            fog.forget();
            for (tile, place) in fog.tiles.iter_mut().zip(0..) {
                let (column, row) = (place % walls.columns(), place / walls.columns());
                let was = [first[0].saturating_add_unsigned(column), first[1].saturating_add_unsigned(row)];
                if let Some(index) = frame.and_then(|frame| frame.index(was)) {
                    *tile = old[index].min(Visibility::Explored);
                }
            }
            fog.update(&self.state.agents, Some(walls));
        }
    }

    pub(super) fn update_fogs(&mut self) {
        let state = &mut self.state;
        state.fogs.all.iter_mut().for_each(|fog| fog.update(&state.agents, state.ground.walls.as_ref()));
    }
}
