//! Seekers as they cross the boundary. The library's borrow their damage, so they cannot simply be kept in a list.

use crate::context::Context;
use crate::convert::Import;
use crate::failure::Outcome;
use crate::pointer::{definition, definitions};
use crate::{In, ThrongDamage, ThrongSeeker};
use std::mem::{replace, take};
use throng::combat::{Aim, Damage, Seeker};

/// Memory that is kept between calls, so that a warm one allocates nothing.
#[derive(Default)]
pub(crate) struct Seekers {
    /// One for each run of seekers that point at one damage, and then those left from longer calls.
    damages: Vec<Damage>,
    /// Always empty.
    room: Vec<Seeker<'static>>,
}

impl Seekers {
    /// Translates the caller's seekers for `work`.
    pub(crate) fn lend(
        &mut self,
        given: In<ThrongSeeker>,
        count: usize,
        context: Context,
        work: impl FnOnce(&[Seeker<'_>]) -> Outcome,
    ) -> Outcome {
        // Seekers in a row often point at one damage, and at one aim. A null aim stands for the default.
        let (mut used, mut damage_address) = (0, 0);
        for damage in definitions(given, "seekers", count)?.map(|seeker| seeker.damage) {
            if replace(&mut damage_address, damage.address()) != damage.address() && !damage.is_null() {
                self.damages.resize_with(self.damages.len().max(used + 1), Damage::default);
                overwrite(&mut self.damages[used], definition(damage, "ThrongSeeker.damage")?, context)?;
                used += 1;
            }
        }

        let (mut seekers, mut damages): (Vec<Seeker<'_>>, _) = (take(&mut self.room), self.damages.iter());
        let (mut like, mut aim_address) = (Seeker::new(Aim::default(), [0.0; 2]), 0);
        let (mut damage, mut damage_address) = (None, 0);
        for given in definitions(given, "seekers", count)? {
            if replace(&mut aim_address, given.aim.address()) != aim_address {
                like.aim = given.aim.import("ThrongSeeker.aim", context)?;
            }
            if replace(&mut damage_address, given.damage.address()) != damage_address {
                damage = if given.damage.is_null() { None } else { damages.next() };
            }
            // Filled in where it lies: one that is built on the stack waits for those stores when it is copied.
            seekers.push(like);
            let seeker = seekers.last_mut().expect("it has just been pushed");
            (seeker.position, seeker.facing) = (given.position.into(), given.facing.into());
            seeker.owner = context.import("ThrongSeeker.owner", given.owner)?;
            seeker.current = context.import("ThrongSeeker.current", given.current)?;
            seeker.damage = damage.map(|damage| (damage, given.times));
        }
        let outcome = work(&seekers);
        // Collecting a list in place keeps its memory, and ends the borrow.
        seekers.clear();
        self.room = seekers.into_iter().map(|_| unreachable!("it is empty")).collect();
        outcome
    }
}

/// Imports a damage into the memory of an earlier one's effects.
#[inline]
fn overwrite(kept: &mut Damage, given: ThrongDamage, context: Context) -> Outcome {
    let mut effects = take(&mut kept.effects);
    effects.clear();
    for effect in definitions(given.effects, "ThrongDamage.effects", given.effect_count)? {
        effects.push(effect.import("ThrongDamage.effects", context)?);
    }
    *kept = ThrongDamage { effect_count: 0, ..given }.import("ThrongSeeker.damage", context)?;
    kept.effects = effects;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pointer::Definition;
    use crate::{ThrongAim, ThrongEffect};

    fn at<T>(first: &T) -> In<T> {
        // SAFETY: what the test points at outlives its calls.
        unsafe { In::new(first) }
    }

    #[test]
    fn each_seeker_has_its_own_aim_and_damage_in_memory_that_is_used_again() {
        let (effect, aim) = (ThrongEffect::defaults(), ThrongAim { count: 3, ..ThrongAim::defaults() });
        let plain = ThrongDamage { amount: 5.0, ..ThrongDamage::defaults() };
        let rich = ThrongDamage { amount: 7.0, effects: at(&effect), effect_count: 1, ..plain };
        let given = [
            (at(&aim), at(&rich)),
            (at(&aim), In::NULL),
            (In::NULL, at(&rich)),
            (at(&aim), at(&rich)),
            (In::NULL, at(&plain)),
        ]
        .map(|(aim, damage)| ThrongSeeker { aim, damage, ..ThrongSeeker::defaults() });
        // SAFETY: the calls are given its length.
        let (first, mut kept) = (unsafe { In::new(given.as_ptr()) }, Seekers::default());

        let [cold, warm] = [(); 2].map(|()| {
            let check = |seekers: &[Seeker<'_>]| {
                let told = |it: &Seeker<'_>| (it.aim.count, it.damage.map(|(it, _)| (it.amount, it.effects.len())));
                let (rich, plain) = (Some((7.0, 1)), Some((5.0, 0)));
                assert!(seekers.iter().map(told).eq([(3, rich), (3, None), (1, rich), (3, rich), (1, plain)]));
                Ok(())
            };
            kept.lend(first, given.len(), Context::default(), check).unwrap();
            assert!(kept.room.capacity() >= given.len());
            (kept.room.as_ptr(), kept.damages.as_ptr(), kept.damages[0].effects.as_ptr())
        });
        assert_eq!(cold, warm);
    }
}
