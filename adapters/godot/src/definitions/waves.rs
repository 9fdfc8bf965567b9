use super::{Mirror, ThrongKind, ThrongShape, each, if_set, made};
use crate::convert::{Result, required};
use crate::game::Game;
use crate::given::{Given, Maybe};
use godot::prelude::*;
use throng::{SpawnGroup, SpawnSite, Timeline, Wave};

resource! {
    /// Waves of agents: who spawns, how many, when and where. A `ThrongSpawner2D` plays it.
    ///
    /// After an edit its clock goes on, and each wave has the progress of the one that had its place in the list.
    ThrongTimeline {
        /// Up to 1,024. They may overlap.
        #[export]
        pub waves: Array<Option<Gd<ThrongWave>>>,
        /// How the waves grow. Up to 16, whose factors multiply.
        #[export]
        scalings: Array<Option<Gd<ThrongScaling>>>,
    }
    mirrors Timeline {}
}

impl ThrongTimeline {
    /// Its sites have yet to be placed by a spawner.
    pub fn translate(&self, game: &mut Game) -> Result<Timeline> {
        let waves = each(&self.waves, |wave| wave.translate(game))?;
        Ok(self.mirrored()?.waves(waves).scalings(each(&self.scalings, ThrongScaling::mirrored)?))
    }
}

resource! {
    /// One entry of a `ThrongTimeline`.
    ThrongWave {
        /// Who spawns. Up to 64.
        #[export]
        groups: Array<Option<Gd<ThrongSpawnGroup>>>,
        /// Where they appear. With none, just out of view.
        #[export]
        site: Option<Gd<ThrongSpawnSite>>,
        /// Every agent of this kind or below it counts as alive for the wave, whoever spawned it. With none, those count
        /// that it spawned, and the pieces that they split into.
        #[export]
        counts: Option<Gd<ThrongKind>>,
    }
    mirrors Wave {
        name,
        #[export_group(name = "Time")]
        after,
        at,
        seconds,
        every,
        times,
        #[export_group(name = "Population")]
        population,
    }
}

#[godot_api(secondary)]
impl ThrongWave {
    /// So many of a kind, spread evenly over so many seconds.
    #[func]
    fn of(kind: Given<ThrongKind>, count: i64, #[opt(default = 0.0)] seconds: f32) -> Gd<Self> {
        let group = ThrongSpawnGroup::of(kind, count);
        made(|wave: &mut Self| (wave.groups, wave.seconds) = ([Some(group)].into_iter().collect(), seconds))
    }
}

impl ThrongWave {
    fn translate(&self, game: &mut Game) -> Result<Wave> {
        let groups = each(&self.groups, |group| group.translate(game))?;
        let counts = self.counts.as_ref().map(|kind| game.id(kind)).transpose()?;
        let site = if_set(&self.site, ThrongSpawnSite::translate)?.unwrap_or_default();
        Ok(self.mirrored()?.groups(groups).counts(counts).site(site))
    }

    /// The paths of the nodes that its site is placed by.
    pub fn nodes(&self) -> Vec<NodePath> {
        let all = self.site.iter().flat_map(|site| Vec::from_iter(site.bind().nodes.iter_shared()));
        all.filter(|path| !path.is_empty()).collect()
    }
}

resource! {
    /// The agents of one kind in a `ThrongWave`: a fixed count, a steady rate or both.
    ThrongSpawnGroup {
        /// Their kind.
        #[export]
        kind: Option<Gd<ThrongKind>>,
    }
    mirrors SpawnGroup {}
}

#[godot_api(secondary)]
impl ThrongSpawnGroup {
    /// So many of a kind.
    #[func]
    fn of(kind: Given<ThrongKind>, count: i64) -> Gd<Self> {
        made(|group: &mut Self| (group.kind, group.count) = (kind_or_none(kind), count))
    }

    /// So many of a kind each second.
    #[func]
    fn stream(kind: Given<ThrongKind>, rate: f32) -> Gd<Self> {
        made(|group: &mut Self| (group.kind, group.rate) = (kind_or_none(kind), rate))
    }
}

fn kind_or_none(kind: Given<ThrongKind>) -> Option<Gd<ThrongKind>> {
    kind.or_refuse("the kind").map_err(|error| godot_error!("ThrongSpawnGroup: {error}")).ok()
}

impl ThrongSpawnGroup {
    fn translate(&self, game: &mut Game) -> Result<SpawnGroup> {
        Ok(self.mirrored()?.kind(game.id(required(self.kind.as_ref(), "a group's kind")?)?))
    }
}

resource! {
    /// Where the agents of a `ThrongWave` appear. Its points and its shape are counted from the `ThrongSpawner2D`.
    ///
    /// Gates with no points and no nodes are the spawner's `Marker2D` children, or with none the spawner itself.
    ThrongSpawnSite {
        /// Paths from the spawner to `Node2D` nodes, which serve as more `points` and are followed as they move.
        #[export]
        nodes: Array<NodePath>,
        /// For `LAYOUT_AREA`, the area.
        #[export]
        shape: Option<Gd<ThrongShape>>,
    }
    mirrors SpawnSite {}
}

impl ThrongSpawnSite {
    fn translate(&self) -> Result<SpawnSite> {
        let site = self.mirrored()?;
        let shape = if_set(&self.shape, ThrongShape::translate)?.unwrap_or(site.shape);
        Ok(site.shape(shape))
    }
}

resource! {
    /// How the waves of a `ThrongTimeline` grow. Each value is the share that is added for each unit, so 0.1 is a tenth
    /// more. An agent keeps what it was spawned with.
    ThrongScaling {}
    mirrors Scaling {}
}
