//! What a pattern may ask for. Whatever can be known when it is defined is refused then.

use super::Pattern;
use super::playback::MAX_KEPT_AIMS;
use super::timing::Timed;
use crate::Error;
use crate::combat::time::{NEVER, micros};
use crate::combat::{Projectile, ProjectileBurst, Trigger};
use crate::error::check_at_most;

const MAX_DEPTH: usize = 8;
const MAX_PARTS: usize = 256;
const MAX_AT_ONCE: f64 = 65_536.0;
const MAX_OFFSPRING: f64 = 1_048_576.0;

/// Counts the patterns of one definition, through its parts and its projectiles' bursts.
#[derive(Default)]
struct Nesting {
    depth: usize,
    parts: usize,
}

fn refuse(is_wrong: bool, fault: impl FnOnce() -> String) -> Result<(), Error> {
    if is_wrong { Err(Error::Invalid(fault())) } else { Ok(()) }
}

impl Nesting {
    /// `has_shot` is whether there is something to send where no part names a projectile.
    fn check_whole(&mut self, pattern: &Pattern, has_shot: bool) -> Result<(), Error> {
        self.check_part(pattern, has_shot)?;
        check_at_most(
            "the number of aimed patterns with parts that play at a time",
            pattern.kept_aims(),
            MAX_KEPT_AIMS,
        )?;
        let at_once = Timed::whole(pattern).most_at_once()?;
        refuse(at_once > MAX_AT_ONCE, || {
            format!("a pattern sends {at_once} shots with no wait; the most is {MAX_AT_ONCE}")
        })
    }

    fn check_part(&mut self, pattern: &Pattern, has_shot: bool) -> Result<(), Error> {
        (self.depth, self.parts) = (self.depth + 1, self.parts + 1);
        refuse(self.depth > MAX_DEPTH, || format!("patterns and bursts nest more than {MAX_DEPTH} deep"))?;
        refuse(self.parts > MAX_PARTS, || format!("a pattern has more than {MAX_PARTS} parts in all"))?;
        pattern.check_ranges()?;
        pattern.projectile.iter().try_for_each(|projectile| self.check_projectile(projectile))?;
        let has_shot = has_shot || pattern.projectile.is_some();
        refuse(!has_shot && pattern.shots > 0 && pattern.parts.is_empty(), || {
            "a pattern has shots, but no projectile or area to send".into()
        })?;
        refuse(pattern.gap > 0 && pattern.gap >= pattern.shots, || {
            format!("a pattern's gap of {} leaves none of its {} shots", pattern.gap, pattern.shots)
        })?;
        for (place, part) in pattern.parts.iter().enumerate() {
            self.check_part(part, has_shot).map_err(|error| error.at(place))?;
        }
        self.depth -= 1;
        Ok(())
    }

    fn check_projectile(&mut self, projectile: &Projectile) -> Result<(), Error> {
        projectile.check_flight()?;
        for ProjectileBurst { on, pattern } in &projectile.bursts {
            self.check_whole(pattern, false)?;
            refuse(*on != Trigger::Timer && pattern.duration() == NEVER, || {
                "a burst on a hit or an end never stops; only one on a timer may be endless".into()
            })?;
            let mut breeds_for_ever = false;
            pattern.each_projectile(&mut |child| breeds_for_ever |= child.launches_for_ever());
            refuse(breeds_for_ever, || "a burst launches projectiles that launch others without end".into())?;
        }
        let offspring = projectile.offspring();
        refuse(offspring > MAX_OFFSPRING, || {
            format!("a projectile breeds {offspring} others; the most is {MAX_OFFSPRING}")
        })
    }
}

impl Pattern {
    /// `has_shot` is whether its weapon has a projectile or an area.
    pub(crate) fn check(&self, has_shot: bool) -> Result<(), Error> {
        Nesting::default().check_whole(self, has_shot)
    }
}

impl Timed<'_> {
    /// The most shots that may fall on one instant. A volley with none counts as one.
    fn most_at_once(self) -> Result<f64, Error> {
        refuse(self.pattern.endless && self.period == 0, || "a pattern is endless, but never waits".into())?;
        let mut each = 0.0;
        for part in self.parts_from(0) {
            refuse(part.start_of(0) == NEVER, || {
                "a pattern has a part after an endless one; play them together".into()
            })?;
            each += part.most_at_once()?;
        }
        let volleys = if self.period == 0 { self.volleys() as f64 } else { 1.0 };
        Ok(volleys * f64::from(self.shots().max(1)) * each.max(1.0))
    }

    /// All that it sends within so many microseconds, and their offspring. `each` is one shot and its offspring.
    fn offspring(self, within: u64, each: f64) -> f64 {
        let each = self.pattern.projectile.as_ref().map_or(each, |projectile| 1.0 + projectile.offspring());
        let parts = self.parts_from(0).map(|part| part.offspring(within, each)).reduce(|sum, part| sum + part);
        // One that launches for ever does so at a steady rate.
        let volleys = if self.pattern.endless && within == NEVER { 1 } else { self.volleys_in(&(0..within)).end };
        volleys as f64 * f64::from(self.shots()) * parts.unwrap_or(each)
    }
}

impl Projectile {
    pub(crate) fn check(&self) -> Result<(), Error> {
        Nesting::default().check_projectile(self)
    }

    fn launches_for_ever(&self) -> bool {
        self.lifetime == f32::INFINITY && self.bursts.iter().any(|burst| burst.pattern.duration() == NEVER)
    }

    /// How many descend from one of these. Hits without limit count as one.
    fn offspring(&self) -> f64 {
        let limited = |count: u32| if count == u32::MAX { 0.0 } else { f64::from(count) };
        let of_burst = |burst: &ProjectileBurst| {
            let within = |micros| Timed::whole(&burst.pattern).offspring(micros, 0.0);
            match burst.on {
                Trigger::Timer => within(micros(self.lifetime).saturating_add(1)),
                Trigger::Hit => within(NEVER) * (1.0 + limited(self.pierce) + limited(self.chains)),
                Trigger::End => within(NEVER),
            }
        };
        self.bursts.iter().map(of_burst).sum()
    }
}
