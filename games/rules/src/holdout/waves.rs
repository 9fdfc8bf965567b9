//! Sends the waves, and settles what a step has brought.

use super::data::Wave;
use super::land::CENTER;
use super::town::{COIN, LURKERS, Town, out_at};
use crate::Error;
use crate::kit::kind_named;
use throng::random::Random;
use throng::{Noise, Shape};

/// A wave is spawned over so many steps, so that no one of them is long.
const MUSTER: u64 = 50;
/// How far from the middle a wave gathers, and where one that closes in all round ends.
const NEAREST: f32 = 900.0;
const FURTHEST: f32 = 2000.0;
/// Steps from one noise to the next. Every shot would draw the same few again.
const HUSH: u64 = 45;
const COMPASS: [&str; 8] = ["east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"];

impl Town {
    /// How many waves have set out.
    pub(super) fn waves_sent(&self) -> usize {
        self.data.waves.iter().filter(|wave| wave.at * 60 < self.now()).count()
    }

    pub(super) fn is_last_wave(&self) -> bool {
        self.waves_sent() == self.data.waves.len()
    }

    /// The sides that a wave comes from, in eighths of a turn from the east.
    fn sides(&self, wave: &Wave) -> impl Iterator<Item = u32> + use<> {
        let (first, sides) =
            (Random::new(self.world.settings().seed ^ wave.at << 32).below(8), wave.sides.unwrap_or(0));
        (0..sides).map(move |side| (first + side * 8 / sides) % 8)
    }

    /// Such as `the north and south`.
    pub(super) fn origin_of(&self, wave: &Wave) -> String {
        match self.sides(wave).map(|side| COMPASS[side as usize]).collect::<Vec<_>>()[..] {
            [] => "all round".into(),
            [only] => format!("the {only}"),
            [first, second] => format!("the {first} and {second}"),
            ref sides => format!("{} sides", sides.len()),
        }
    }

    pub(super) fn send_waves(&mut self) -> Result<(), Error> {
        for wave in &self.data.waves {
            let Some(age) = self.now().checked_sub(wave.at * 60).filter(|&age| age < MUSTER) else { continue };
            // Loose enough to walk, and wide enough to hold free ground.
            let radius = 120.0 + 6.0 * (wave.count() as f32 / wave.sides.unwrap_or(1) as f32).sqrt();
            let areas: Vec<_> = match wave.sides {
                None => vec![Shape::ring(CENTER, NEAREST, FURTHEST)],
                Some(_) => self
                    .sides(wave)
                    .map(|side| Shape::circle(out_at(side as f32 / 8.0, NEAREST + radius), radius))
                    .collect(),
            };
            for (name, count) in &wave.groups {
                let [before, after] = [age, age + 1].map(|age| count * age as usize / MUSTER as usize);
                self.world.spawn_in(
                    kind_named(&self.world, name)?,
                    after - before,
                    areas[age as usize % areas.len()],
                )?;
            }
        }
        Ok(())
    }

    pub(super) fn settle(&mut self) -> Result<(), Error> {
        let (events, now) = (self.world.events(), self.world.steps());
        let slain = events.deaths().iter().filter_map(|death| self.data.thing(death.kind));
        for bounty in slain.map(|thing| thing.bounty).filter(|&bounty| bounty > 0) {
            (self.state.gold, self.state.kills) = (self.state.gold + bounty, self.state.kills + 1);
        }
        if now.is_multiple_of(60) {
            self.state.gold += self.income() * COIN;
        }
        // A weapon's `data` is how far it is heard.
        let loudest = events.attacks().iter().filter(|attack| attack.data > 0).max_by_key(|attack| attack.data);
        if let Some(attack) = loudest.filter(|_| self.state.next_noise <= now) {
            self.world.make_noise(&Noise::new(attack.from, attack.data as f32).layers(LURKERS))?;
            self.state.next_noise = now + HUSH;
        }
        Ok(())
    }
}
