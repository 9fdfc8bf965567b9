//! Sets the waves going, and settles what a step has brought.

use super::land::CENTER;
use super::town::{COIN, LURKERS, Town};
use crate::Error;
use crate::kit::{skip_waves, waves};
use std::f32::consts::TAU;
use throng::{Noise, SpawnLayout, Wave, WaveStage, WaveStatus};

/// Steps from one noise to the next. Every shot would draw the same few again.
const HUSH: u64 = 45;
const COMPASS: [&str; 8] = ["east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"];

/// Such as `the north and south`.
pub(super) fn origin_of(wave: &Wave, status: WaveStatus) -> String {
    let eighths = status.angle / TAU * 8.0;
    let side = |side: f32| COMPASS[(eighths + side * 8.0 / wave.site.sides as f32).round() as usize % 8];
    match wave.site.sides {
        0 => "all round".into(),
        1 => format!("the {}", side(0.0)),
        2 => format!("the {} and {}", side(0.0), side(1.0)),
        sides => format!("{sides} sides"),
    }
}

impl Town {
    /// Starts the timeline at the siege's time, which is not 0 in a save from before worlds held their waves.
    pub(super) fn start_waves(&mut self) -> Result<(), Error> {
        let mut timeline = self.data.timeline.for_world(&self.world)?;
        for site in timeline.waves.iter_mut().map(|wave| &mut wave.site) {
            match site.layout {
                SpawnLayout::Area => site.shape = site.shape.moved(CENTER),
                _ => site.points = vec![CENTER],
            }
        }
        self.world.add_timeline(timeline)?;
        let now = self.now();
        skip_waves(&mut self.world, now)
    }

    /// The latest wave to have set out.
    pub(super) fn latest_wave(&self) -> Option<(&Wave, WaveStatus)> {
        waves(&self.world).take_while(|(_, status)| status.stage != WaveStage::Waiting).last()
    }

    pub(super) fn next_wave(&self) -> Option<(&Wave, WaveStatus)> {
        waves(&self.world).find(|(_, status)| status.stage == WaveStage::Waiting)
    }

    pub(super) fn is_last_wave(&self) -> bool {
        self.next_wave().is_none()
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
