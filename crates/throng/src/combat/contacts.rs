//! Damage by touch between layers.

use super::definitions::Definitions;
use super::movers::Movers;
use super::stage::Stage;
use super::sweep::Sweep;
use super::time::{Instant, NEVER, Tick};
use super::{Arena, ContactId, Damage, Hit, Source};
use crate::error::check_saved;
use crate::exec::{Simd, Workers};
use crate::index::{Search, SpatialIndex};
use crate::macros::{Scratch, reserve_total};
use crate::store::{Handle, KindId};
use crate::{Error, Layers};
use glam::Vec2;
use serde::Serialize;

definition! {
    /// A rule that agents on some layers hurt those on others by touching them.
    pub struct Contact {
        /// The layers of those who hurt.
        pub attackers: Layers = Layers::ALL,
        /// In a `World`, only attackers of this kind or of a kind below it.
        pub kind: Option<KindId> = None => into,
        /// The layers of those who are hurt.
        pub victims: Layers = Layers::NONE,
        /// What a touch does.
        pub damage: Damage = Damage::default() => into,
        /// Seconds until the same attacker can hurt the same victim again.
        #[range("a contact's cooldown", 0)]
        pub cooldown: f32 = 0.5,
        /// The game's own number, which its hits carry.
        pub data: u64 = 0,
    }
}

impl Contact {
    /// `attackers` hurt the `victims` that they touch, twice a second.
    pub fn new(attackers: Layers, victims: Layers, damage: impl Into<Damage>) -> Self {
        Self::default().attackers(attackers).victims(victims).damage(damage)
    }

    fn check(&self) -> Result<(), Error> {
        self.check_ranges()?;
        self.damage.check()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(super) struct Bite {
    pub(super) attacker: Handle,
    pub(super) victim: Handle,
    pub(super) rule: u32,
}

checked_state! {
    /// Rules of contact damage. A step asks the index once for each agent on the side that has fewer, so a horde
    /// that hunts one player costs one question. The stunned and the dead hurt no one.
    ///
    /// ```
    /// use throng::Layers;
    /// use throng::combat::{Arena, Contact, Contacts, handle_of};
    /// use throng::index::{Body, List, SpatialIndex};
    ///
    /// let (player, enemies, mut index) = (Layers(1), Layers(2), List::default());
    /// index.rebuild(&[Body::circle([0.0, 0.0], 8.0).on(player), Body::circle([10.0, 0.0], 8.0).on(enemies)])?;
    ///
    /// let (mut contacts, mut hits) = (Contacts::default(), Vec::new());
    /// contacts.define(Contact::new(enemies, player, 5.0).cooldown(0.5))?;
    /// for _ in 0..60 {
    ///     contacts.step(&Arena::new(&index), 1.0 / 60.0, &mut hits)?;
    /// }
    /// assert_eq!((hits.len(), hits[0].attacker, hits[0].victim), (2, handle_of(1), handle_of(0)));
    /// # Ok::<(), throng::Error>(())
    /// ```
    #[derive(Debug, Default)]
    pub struct Contacts {
        pub(super) rules: Definitions<Contact>,
        /// In order, each with the end of its cooldown.
        pub(super) cooling: Vec<(Bite, Instant)>,
        pub(super) now: Instant,
        /// Those of this step, each with its two ids and the time that it fell due.
        #[serde(skip)]
        pub(super) fresh: Scratch<Vec<(Bite, [u32; 2], Instant)>>,
        #[serde(skip)]
        pub(super) movers: Scratch<Movers>,
    }
}

impl Contacts {
    /// Adds a rule.
    ///
    /// # Errors
    /// A value is out of range.
    pub fn define(&mut self, contact: Contact) -> Result<ContactId, Error> {
        contact.check()?;
        self.rules.add(contact).map(ContactId)
    }

    /// Changes a rule. One with no victims is off.
    ///
    /// # Errors
    /// A value is out of range, or there is no such rule.
    pub fn redefine(&mut self, id: ContactId, contact: Contact) -> Result<(), Error> {
        contact.check()?;
        self.rules.replace("contact", id.0, contact)
    }

    /// A rule.
    #[inline]
    pub fn definition(&self, id: ContactId) -> Option<&Contact> {
        self.rules.get(id.index())
    }

    /// Lets `seconds` pass, and adds to `hits` in the order of the attackers' handles.
    ///
    /// # Errors
    /// `seconds` is not between 0 and 3,600.
    pub fn step(
        &mut self,
        arena: &Arena<'_, impl SpatialIndex>,
        seconds: f32,
        hits: &mut Vec<Hit>,
    ) -> Result<(), Error> {
        self.advance(arena, Tick::checked(seconds)?, |_, _| true, hits);
        Ok(())
    }

    pub(crate) fn advance(
        &mut self,
        stage: &impl Stage,
        tick: Tick,
        is_of_kind: impl Fn(Handle, KindId) -> bool,
        hits: &mut Vec<Hit>,
    ) {
        let now = tick.advance(&mut self.now);
        self.find_fresh(stage, is_of_kind);
        let may_meet = |bite: &Bite| stage.id_of(bite.attacker).is_some() && stage.exists(bite.victim);
        self.cooling.retain(|(bite, until)| *until > now && (*until != NEVER || may_meet(bite)));
        if self.fresh.0.is_empty() {
            return;
        }
        self.fresh.0.sort_unstable_by_key(|&(bite, ..)| bite);
        for &(bite, [attacker, victim], due) in &self.fresh.0 {
            let rule = &self.rules[bite.rule as usize];
            let source = Source::Contact(ContactId(bite.rule));
            let blow =
                Hit { attacker: bite.attacker, source, data: rule.data, ..Hit::new(bite.victim, rule.damage.amount) };
            let (times, until) = tick.repeats(due, now, rule.cooldown);
            let position = stage.mark(victim, stage.position(attacker));
            let hit = blow.on(bite.victim, position, stage.mark(attacker, position));
            hits.extend(std::iter::repeat_n(hit, times as usize));
            self.cooling.push((bite, until));
        }
        self.cooling.sort_unstable();
    }

    /// Rules between the same layers, as those of several kinds of enemy, share one search.
    fn find_fresh(&mut self, stage: &impl Stage, is_of_kind: impl Fn(Handle, KindId) -> bool) {
        let sides = |rule: &Contact| (rule.attackers, rule.victims);
        self.fresh.0.clear();
        if self.rules.iter().all(|rule| rule.victims == Layers::NONE) {
            return;
        }
        self.movers.0.measure(stage, Workers::serial(Simd::auto()));
        let may_have_crossed = self.movers.0.may_have_crossed(stage);
        for (first, (attackers, victims)) in self.rules.iter().map(sides).enumerate() {
            if victims == Layers::NONE || self.rules[..first].iter().any(|rule| sides(rule) == (attackers, victims)) {
                continue;
            }
            let mut offer = |ids: [u32; 2]| {
                if stage.gap_by_outline(ids).is_some_and(|gap| gap > 0.0) {
                    return;
                }
                let [attacker, victim] = ids.map(|id| stage.handle(id));
                if stage.is_dead(attacker) || stage.is_stunned(ids[0]) || !stage.may_hit(attacker, victim) {
                    return;
                }
                for (rule, place) in self.rules.iter().zip(0..).skip(first) {
                    let bite = Bite { attacker, victim, rule: place };
                    if sides(rule) == (attackers, victims) && rule.kind.is_none_or(|kind| is_of_kind(attacker, kind)) {
                        let known = self.cooling.binary_search_by_key(&bite, |&(bite, _)| bite);
                        let due = known.map_or(self.now, |place| self.cooling[place].1);
                        self.fresh.0.extend((due <= self.now).then_some((bite, ids, due)));
                    }
                }
            };
            stage.index().pairs_between(attackers, victims, |a, b| {
                offer([a, b]);
                // Two that are both on both sides come once, and hurt each other.
                if stage.body(b).layers().matches(attackers) && stage.body(a).layers().matches(victims) {
                    offer([b, a]);
                }
            });
            if may_have_crossed {
                find_crossings(stage, &self.movers.0, [attackers, victims], offer);
            }
        }
    }

    /// Makes room for so many touches at a time, once there is a rule.
    pub(crate) fn reserve(&mut self, touches: usize) {
        if !self.rules.is_empty() {
            reserve_total(&mut self.cooling, touches);
            reserve_total(&mut self.fresh.0, touches);
            self.movers.0.reserve(touches);
        }
    }

    fn check_loaded(&self) -> Result<(), Error> {
        check_saved(self.now < NEVER && self.rules.iter().all(|rule| rule.check().is_ok()), "contacts")
    }
}

/// Visits the pairs, one from each side, that touched only in mid-step.
fn find_crossings(stage: &impl Stage, movers: &Movers, sides: [Layers; 2], mut visit: impl FnMut([u32; 2])) {
    let fewer = usize::from(stage.about_how_many_on(sides[1]) < stage.about_how_many_on(sides[0]));
    stage.index().find_all(sides[fewer], |id, body| {
        let (shape, travel) = (&body.shape(), stage.motion(id));
        let sweep = Sweep { shape, origin: Vec2::ZERO, direction: Vec2::X, travel, turned: 0.0 };
        sweep.find(stage, movers, sides[1 - fewer], |other| {
            if !body.overlaps(stage.body(other)) {
                visit(if fewer == 0 { [id, other] } else { [other, id] });
            }
        });
    });
}
