//! Who is where. `select` and `count` answer for shapes.

use super::ThrongWorld2D;
use crate::convert::{self, Optional, Stamp, dictionary, number, point, refuse, required, whole};
use crate::definitions::ThrongAim;
use crate::given::Given;
use godot::prelude::*;
use throng::Handle;
use throng::combat::Seeker;
use throng::index::Hit;

#[godot_api(secondary)]
impl ThrongWorld2D {
    /// The agent whose rim is nearest to a point, as `agent` and `distance`, or nothing if none is within
    /// `max_distance`.
    ///
    /// A `filter` is layers, a `ThrongKind`, or `ThrongSelection.all()` narrowed. It leaves out sleepers unless it
    /// asks for them.
    #[func]
    fn nearest(
        &mut self,
        point: Vector2,
        max_distance: f32,
        #[opt(default = Optional::default())] filter: Optional,
    ) -> VarDictionary {
        self.attempt("nearest", |game| {
            let (to, reach) = (convert::point(point, "the point")?, number(max_distance, "max_distance")?);
            Ok(one(game.stamp, game.world.nearest(to, reach, game.filter(&filter.0)?)))
        })
    }

    /// Up to `k` agents within `max_distance` of a point, nearest first, as the arrays `agents` and `distances`.
    #[func]
    fn k_nearest(
        &mut self,
        point: Vector2,
        k: i64,
        max_distance: f32,
        #[opt(default = Optional::default())] filter: Optional,
    ) -> VarDictionary {
        self.attempt("k_nearest", |game| {
            let (to, reach, mut hits) =
                (convert::point(point, "the point")?, number(max_distance, "max_distance")?, Vec::new());
            game.world.k_nearest(to, whole(k, "k")?, reach, game.filter(&filter.0)?, &mut hits);
            Ok(many(game.stamp, &hits))
        })
    }

    /// The first agent that a moving circle touches, as `agent` and `distance`, or nothing. A radius of 0 makes a ray.
    /// Walls do not stop it; see `cast_walls`.
    #[func]
    fn cast(
        &mut self,
        from: Vector2,
        to: Vector2,
        radius: f32,
        #[opt(default = Optional::default())] filter: Optional,
    ) -> VarDictionary {
        self.attempt("cast", |game| {
            let (from, to) = (point(from, "from")?, point(to, "to")?);
            let hit = game.world.cast(from, to, number(radius, "radius")?, game.filter(&filter.0)?);
            Ok(one(game.stamp, hit))
        })
    }

    /// Every agent that a moving circle touches, in the order that it meets them, as `agents` and `distances`.
    #[func]
    fn cast_all(
        &mut self,
        from: Vector2,
        to: Vector2,
        radius: f32,
        #[opt(default = Optional::default())] filter: Optional,
    ) -> VarDictionary {
        self.attempt("cast_all", |game| {
            let (from, to, mut hits) = (point(from, "from")?, point(to, "to")?, Vec::new());
            game.world.cast_all(from, to, number(radius, "radius")?, game.filter(&filter.0)?, &mut hits);
            Ok(many(game.stamp, &hits))
        })
    }

    /// Each two agents that pass a filter and overlap, once and two by two.
    #[func]
    fn pairs(&mut self, #[opt(default = Optional::default())] filter: Optional) -> PackedInt64Array {
        self.attempt("pairs", |game| {
            let mut pairs = Vec::new();
            game.world.pairs(game.filter(&filter.0)?, |a, b| pairs.extend([a, b]));
            Ok(game.stamp.show_all(pairs))
        })
    }

    /// Each agent that passes the first filter and each other that passes the second and overlaps it, two by two.
    #[func]
    fn pairs_between(&mut self, first: Variant, second: Variant) -> PackedInt64Array {
        self.attempt("pairs_between", |game| {
            let mut pairs = Vec::new();
            game.world.pairs_between(game.filter(&first)?, game.filter(&second)?, |a, b| pairs.extend([a, b]));
            Ok(game.stamp.show_all(pairs))
        })
    }

    /// Chooses targets for any number of the game's own towers at once, each of which faces right unless `facings`
    /// says otherwise. Returns two equally long arrays: `targets`, and in `seekers` the place of each one's tower.
    #[func]
    fn choose_targets(
        &mut self,
        aim: Given<ThrongAim>,
        positions: PackedVector2Array,
        #[opt(default = &PackedVector2Array::new())] facings: PackedVector2Array,
    ) -> VarDictionary {
        self.attempt("choose_targets", |game| {
            if !facings.is_empty() && facings.len() != positions.len() {
                return refuse(format!("there are {} facings for {} positions", facings.len(), positions.len()));
            }
            let (aim, mut choices) = (required(aim, "the aim")?.bind().translate()?, Vec::new());
            let facings = facings.as_slice().iter().chain(std::iter::repeat(&Vector2::RIGHT));
            let seeker = |(at, facing): (&Vector2, &Vector2)| Seeker::new(aim, at.to_array()).facing(facing.to_array());
            let seekers: Vec<_> = positions.as_slice().iter().zip(facings).map(seeker).collect();
            game.world.choose_targets(&seekers, &mut choices)?;
            let seekers: PackedInt64Array = choices.iter().map(|choice| choice.seeker.into()).collect();
            let targets = game.stamp.show_all(choices.iter().map(|choice| choice.target));
            Ok(dictionary([("seekers", seekers.to_variant()), ("targets", targets.to_variant())]))
        })
    }
}

fn one(stamp: Stamp, hit: Option<Hit<Handle>>) -> VarDictionary {
    hit.map_or_else(VarDictionary::new, |hit| {
        dictionary([("agent", stamp.show(hit.id).to_variant()), ("distance", hit.distance.to_variant())])
    })
}

fn many(stamp: Stamp, hits: &[Hit<Handle>]) -> VarDictionary {
    dictionary([
        ("agents", stamp.show_all(hits.iter().map(|hit| hit.id)).to_variant()),
        ("distances", hits.iter().map(|hit| hit.distance).collect::<PackedFloat32Array>().to_variant()),
    ])
}
