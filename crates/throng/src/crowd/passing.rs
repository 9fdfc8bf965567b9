//! How one agent gets past its neighbours. The pushes alone would leave it leaning on them for ever.
//!
//! - Of two that go one way through a narrow place, the one ahead has right of way, so no arch stands.
//! - Two that meet each step to the side that they are on already, and to one hand if on neither, which forms lanes.
//!   The goals rank them, so that where there is no room to pass, one whole stream goes first.
//! - One that stands steps out of the line of one that goes.
//! - One that has room steps round whatever will not make way.
//! - Where all that fails, the stuck form one line, and whoever is first in it among its neighbours insists: they count
//!   for less and less until it gets on. Every jam has such a one, so none lasts among those who make way.
//!
//! Right of way is weight: the pair share their overlap as if their masses were others. That puts energy into a
//! crowd, and too much of it shakes one, so it is slight in the open and overwhelming only between walls.

use glam::Vec2;

/// The most neighbours that are minded. With more the agent is in a heap, which the pushes spread first.
pub(crate) const MAX_NEIGHBOURS: usize = 64;
/// The gap at which a neighbour begins to count, in radii of the smaller of the two.
pub(crate) const MARGIN: f32 = 0.5;
/// Shares of its own speed: under the first an agent has stalled, until it is over the second.
pub(crate) const STALLED: f32 = 0.25;
pub(crate) const UNDER_WAY: f32 = 0.6;
/// The share of its speed at which one with right of way no longer needs it.
const AT_FULL_SPEED: f32 = 0.95;
/// The sine of the angle off dead ahead within which all step to the same hand.
const HAND: f32 = 0.15;
/// The cosine of the angle within which two headings are one way.
pub(crate) const ONE_WAY: f32 = 0.7;
/// How many times heavier right of way makes an agent: against one that follows it, meets it, or stands.
const OVER_FOLLOWER: f32 = 4.0;
const OVER_RIVAL: f32 = 1.5;
const OVER_IDLER: f32 = 8.0;
/// The last two are this many times more for one that has stopped dead between walls, with a crowd to push back.
const SHOVE: f32 = 40.0;
/// In place of that against a rival, until it is stuck: two streams that have room to pass would only shake.
const NUDGE: f32 = 4.0;
/// How much more briskly than one that goes first an agent dodges another that comes straight at it.
const DODGE: f32 = 1.5;
/// One that touches more than this many has nowhere to dodge to.
const ROOM_TO_DODGE: usize = 3;
/// The share of its speed at which an idler steps aside.
const STEP_ASIDE: f32 = 0.7;
/// One that touches more than this many is in a crowd, which flows round obstacles by itself.
const ROOMY: usize = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Role {
    Going,
    /// Its behaviour has it go for another agent. A melee forms no lanes.
    Fighting,
    /// Idle, or at its goal.
    Standing,
    /// It cannot or will not step aside.
    #[default]
    Fixed,
}

/// An agent as its neighbours see it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Walker {
    pub(crate) position: Vec2,
    /// Unit or zero.
    pub(crate) heading: Vec2,
    pub(crate) radius: f32,
    pub(crate) mass: f32,
    /// Equal for those with one goal. Of two that meet, the greater has right of way.
    pub(crate) goal: u32,
    pub(crate) layers: u32,
    pub(crate) makes_way_for: u32,
    pub(crate) role: Role,
    /// Whether it follows this rule in this step, and so agrees on who has right of way.
    pub(crate) is_passing: bool,
    pub(crate) is_at_goal: bool,
    /// Two that meet change ranks if both have this, since the other order may undo a jam.
    pub(crate) swaps_rank: bool,
    /// Whether it insisted in the last step.
    pub(crate) insists: bool,
}

impl Walker {
    /// Whether it would let `other` by, if that insisted.
    pub(crate) fn gives_way_to(&self, other: &Self) -> bool {
        self.role != Role::Fixed && (self.goal == other.goal || self.makes_way_for & other.layers != 0)
    }
}

/// What an agent knows of itself alone.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Situation {
    /// Its speed, as a share of what it wants.
    pub(crate) pace: f32,
    /// Where its goal is, if it makes straight for it.
    pub(crate) goal: Option<Vec2>,
    /// Whether that goal is an agent, who is neither stepped round nor asked to make way.
    pub(crate) is_after_agent: bool,
    pub(crate) is_near_wall: bool,
    /// It has got nowhere for seconds, though it may dither at full speed.
    pub(crate) is_stuck: bool,
    /// Seconds by which it has run out of patience, if it is first in line among its neighbours. Otherwise 0.
    pub(crate) insistence: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Maneuver {
    /// For one that goes, its heading. For one that stands, its step as a share of its stride.
    pub(crate) way: Vec2,
    /// To add to its push, and to its overlap ahead.
    pub(crate) push: Vec2,
    pub(crate) blocked: f32,
    /// A bit for each neighbour that must follow this rule in the next step.
    pub(crate) calls: u64,
    /// Whether it must go on following it itself.
    pub(crate) is_needed: bool,
    /// How briskly its momentum turns to its way: 0 as usual, and 1 when all wait for it.
    pub(crate) urge: f32,
    /// Whether it is forcing its way past a friend.
    pub(crate) insists: bool,
    /// Whether it is up against its goal, or against one nearer to it who is.
    pub(crate) is_at_goal: bool,
    /// A bit for each neighbour that is behind it on the way to its goal, and not there yet.
    pub(crate) queue: u64,
}

/// How a neighbour lies.
#[derive(Clone, Copy, Default)]
struct Encounter {
    /// The unit vector to it.
    toward: Vec2,
    overlap: f32,
    /// 0 at the margin, and 1 from contact on.
    nearness: f32,
    /// The cosine of the angle between the way to the other and its own heading; then the same for the other.
    ahead: f32,
    facing: f32,
    /// Its bit among the neighbours.
    bit: u64,
    /// How many times heavier it counts, and whether it blocks.
    weight: f32,
    blocks: bool,
}

impl Encounter {
    fn between(own: &Walker, other: &Walker, place: usize) -> Option<Self> {
        let offset = other.position - own.position;
        let (distance, margin) = (offset.length(), MARGIN * own.radius.min(other.radius));
        let gap = distance - own.radius - other.radius;
        (gap < margin && distance > 1e-15).then(|| {
            let (toward, nearness) = (offset / distance, if gap > 0.0 { 1.0 - gap / margin } else { 1.0 });
            let (ahead, facing) = (own.heading.dot(toward), -other.heading.dot(toward));
            let (overlap, weight) = (positive(-gap), other.mass / own.mass);
            Self { toward, overlap, nearness, ahead, facing, bit: 1 << place, weight, blocks: true }
        })
    }

    /// What to add to a heading so that it runs along the neighbour's rim. `closing` is that heading less the
    /// neighbour's, from which both choose one hand: if each chose by its own, they could step to the same side for ever.
    fn sidestep(&self, closing: Vec2) -> Vec2 {
        let hand = if closing.perp_dot(self.toward) > HAND * closing.length() { -1.0 } else { 1.0 };
        (self.toward.perp() * hand - self.toward) * (positive(self.ahead) * self.nearness)
    }

    /// Of two with one goal, the one that the other faces more squarely is the nearer to it. Only one of them leads.
    fn leads(&self) -> bool {
        (self.facing, self.toward.x, self.toward.y) > (self.ahead, 0.0, 0.0)
    }
}

/// A maneuver in the making.
#[derive(Default)]
struct Plan {
    own: Walker,
    situation: Situation,
    is_hemmed_in: bool,
    made: Maneuver,
    sidestep: Vec2,
    /// Round those who will not make way.
    detour: Option<Vec2>,
    /// Those that press on it from behind.
    followers: u64,
    /// Whether one ahead of it has right of way.
    must_wait: bool,
    /// Whether all wait for it.
    goes_first: bool,
    /// From 0 to 1, how near and how squarely ahead the worst of those that it meets is.
    threat: f32,
}

impl Plan {
    fn mind(&mut self, other: &Walker, met: &mut Encounter) {
        let (own, is_fellow) = (self.own, self.own.goal == other.goal);
        let gives = own.makes_way_for & other.layers != 0;
        let gets = other.makes_way_for & own.layers != 0;
        let other_goes = matches!(other.role, Role::Going | Role::Fighting);
        let covers = |goal: Vec2| goal.distance_squared(other.position) <= other.radius * other.radius;
        let is_goal =
            (self.situation.is_after_agent || other.role == Role::Fixed) && self.situation.goal.is_some_and(covers);
        if is_goal || is_fellow && other.is_at_goal {
            let is_in_front = met.ahead > 0.0 && (is_goal || !met.leads());
            self.made.is_at_goal |= is_in_front;
            self.must_wait |= is_in_front;
            return;
        }
        self.made.queue |= if is_fellow && other_goes && met.leads() { met.bit } else { 0 };
        if self.situation.insistence > 0.0 && other.gives_way_to(&own) {
            self.insist(other, met);
        } else if other.insists && own.gives_way_to(other) {
            met.weight = met.weight.max(1.0) * SHOVE;
            self.must_wait = true;
        } else if own.role == Role::Standing {
            if other_goes && gives && !is_fellow {
                self.make_way(other, met);
            }
        } else if other.role == Role::Standing && gets {
            self.ask_for_way(met);
        } else if other_goes && (is_fellow || own.heading.dot(other.heading) > ONE_WAY) {
            self.take_turns(other, met, if met.leads() { is_fellow || gets } else { is_fellow || gives });
        } else if own.role == Role::Going && other.role == Role::Going && (gives || gets) {
            self.meet(other, met, gets && (!gives || (own.goal > other.goal) != (own.swaps_rank && other.swaps_rank)));
        } else if met.ahead > 0.0 {
            let do_both_go = own.role == Role::Going && other.role == Role::Going;
            let closing = if do_both_go { own.heading - other.heading } else { own.heading };
            self.detour = Some(self.detour.unwrap_or_default() + met.sidestep(closing));
        }
    }

    fn shove(&self, most: f32) -> f32 {
        if self.is_hemmed_in { 1.0 + most * positive(1.0 - self.situation.pace) } else { 1.0 }
    }

    fn call(&mut self, met: &Encounter) {
        self.made.calls |= met.bit;
        self.made.is_needed = true;
    }

    /// Its friends weigh less and less, until it walks as if they were not there.
    fn insist(&mut self, other: &Walker, met: &mut Encounter) {
        (met.weight, met.blocks) = (met.weight.min(1.0) / (1.0 + SHOVE * self.situation.insistence), false);
        // One that stands in a nook cannot get away, and must be squeezed right past.
        if met.ahead > 0.0 || other.role == Role::Standing && met.overlap > 0.0 {
            (self.made.insists, self.goes_first) = (true, true);
            self.call(met);
        }
        // A wall may turn it towards one that is not ahead of it.
        self.followers |= if met.overlap > 0.0 && met.facing > 0.0 { met.bit } else { 0 };
    }

    fn make_way(&mut self, other: &Walker, met: &mut Encounter) {
        if met.facing > 0.0 {
            let hand = if other.heading.perp_dot(-met.toward) > HAND { 1.0 } else { -1.0 };
            // Between walls there may be no side to step to.
            let away = if self.is_hemmed_in { -met.toward } else { Vec2::ZERO };
            self.sidestep += (other.heading.perp() * hand + away) * (met.facing * met.nearness * STEP_ASIDE);
            met.weight *= if other.is_passing { OVER_IDLER } else { 1.0 };
        }
    }

    fn ask_for_way(&mut self, met: &mut Encounter) {
        if met.ahead > 0.0 {
            met.weight /= OVER_IDLER * self.shove(SHOVE);
            met.blocks = met.weight > 1.0;
            self.sidestep += met.sidestep(self.own.heading) * share(met.weight);
            self.call(met);
        }
    }

    /// `is_agreed` is whether the one behind makes way for the one ahead.
    fn take_turns(&mut self, other: &Walker, met: &mut Encounter, is_agreed: bool) {
        let has_right_of_way = met.leads() && is_agreed;
        if met.overlap > 0.0 {
            self.followers |= if has_right_of_way && met.facing > 0.0 { met.bit } else { 0 };
            self.must_wait |= !has_right_of_way && met.ahead > 0.0;
        }
        met.blocks = !has_right_of_way;
        if is_agreed && self.is_hemmed_in && other.is_passing && (met.ahead > 0.0 || met.facing > 0.0) {
            met.weight =
                if met.leads() { met.weight.min(1.0) / OVER_FOLLOWER } else { met.weight.max(1.0) * OVER_FOLLOWER };
        }
    }

    fn meet(&mut self, other: &Walker, met: &mut Encounter, wins: bool) {
        let shoves = wins && self.is_hemmed_in;
        let pace = if self.situation.is_stuck { 0.0 } else { self.situation.pace.min(1.0) };
        self.sidestep += met.sidestep(self.own.heading - other.heading) * if shoves { pace } else { 1.0 };
        met.blocks = !wins;
        if met.ahead > 0.0 {
            self.must_wait |= !wins;
            self.goes_first |= shoves;
            self.threat = self.threat.max(met.nearness * met.ahead);
            self.call(met);
        }
        if other.is_passing {
            if self.is_hemmed_in {
                let shove = self.shove(if self.situation.is_stuck { SHOVE } else { NUDGE });
                met.weight = if wins { met.weight.min(1.0) / shove } else { met.weight.max(1.0) };
            }
            met.weight *= if wins { 1.0 / OVER_RIVAL } else { OVER_RIVAL };
        }
    }

    fn finish(mut self, touching: usize) -> Maneuver {
        let is_held = self.situation.pace < if self.own.is_passing { AT_FULL_SPEED } else { STALLED };
        if self.followers != 0 && self.is_hemmed_in && is_held && !self.must_wait {
            self.made.calls |= self.followers;
            (self.made.is_needed, self.goes_first) = (true, true);
            self.made.insists |= self.situation.insistence > 0.0;
        }
        // In a melee, one that is wedged between two is as near as it will get.
        let roomy = if self.own.role == Role::Fighting { 1 } else { ROOMY };
        if let Some(detour) = self.detour.filter(|_| touching <= roomy && !self.made.is_at_goal) {
            self.sidestep += detour;
            self.made.is_needed = true;
        }
        let dodge = if self.is_hemmed_in || touching > ROOM_TO_DODGE { 0.0 } else { DODGE * self.threat };
        self.made.urge = if self.goes_first { 1.0 } else { dodge };
        self.made.way = match self.own.role {
            Role::Standing => self.sidestep.clamp_length_max(1.0),
            _ => (self.own.heading + self.sidestep).normalize_or_zero(),
        };
        self.made
    }
}

/// What `own`, whose mass is finite, does about `others`, of which there are at most `MAX_NEIGHBOURS`.
pub(crate) fn maneuver(own: &Walker, situation: Situation, others: &[Walker], scratch: &mut Encounters) -> Maneuver {
    let is_hemmed_in = situation.is_near_wall || others.iter().any(|other| other.mass == f32::INFINITY);
    let mut plan = Plan { own: *own, situation, is_hemmed_in, ..Plan::default() };
    let mut touching = 0;
    for (place, other) in others.iter().enumerate() {
        let Some(mut met) = Encounter::between(own, other, place) else { continue };
        let plain = met.weight;
        plan.mind(other, &mut met);
        if met.overlap > 0.0 {
            if met.weight != plain {
                plan.made.push -= met.toward * (met.overlap * (share(met.weight) - share(plain)));
            }
            scratch.0[touching] = met;
            touching += 1;
        }
    }
    let mut made = plan.finish(touching);
    let heading = if own.role == Role::Standing { made.way.normalize_or(own.heading) } else { made.way };
    for met in &scratch.0[..touching] {
        let ahead = if met.blocks { positive(heading.dot(met.toward)) } else { 0.0 };
        made.blocked += met.overlap * (ahead - positive(met.ahead));
    }
    made
}

/// Working memory for `maneuver`.
pub(crate) struct Encounters([Encounter; MAX_NEIGHBOURS]);

impl Default for Encounters {
    fn default() -> Self {
        Self([Encounter::default(); MAX_NEIGHBOURS])
    }
}

/// One's share of an overlap with another that is `weight` times as heavy.
fn share(weight: f32) -> f32 {
    1.0 - 1.0 / (1.0 + weight)
}

/// Unlike `max`, it gives the same zero everywhere.
fn positive(value: f32) -> f32 {
    if value > 0.0 { value } else { 0.0 }
}
