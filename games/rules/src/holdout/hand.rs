//! The tool or the squad in the player's hand.

use super::building::sites;
use super::commands::{Command, March, Stance};
use super::data::{Tool, Work};
use super::land::{MIDDLE, tile_near};
use super::town::{SOLDIER, Town};
use crate::{Controls, Event, Input, Key};
use throng::{Handle, Selection, Shape};

/// The buttons of the tools are numbered from 0, and these come after.
pub(super) const SELL: u32 = 100;
pub(super) const FIGHT: u32 = 101;
pub(super) const RUN: u32 = 102;
pub(super) const PATROL: u32 = 103;
pub(super) const HOLD: u32 = 104;
pub(super) const LINE: u32 = 105;
pub(super) const QUEUE: u32 = 106;
/// A touch screen has these for what a mouse's drag, the E key and a click on bare ground do.
pub(super) const SELECT: u32 = 107;
pub(super) const ARMY: u32 = 108;
pub(super) const DESELECT: u32 = 109;
const COMPLAINT_SECONDS: f32 = 1.5;
const FLAG_SECONDS: f32 = 0.8;
/// A box selects those this near to it too, so that a click takes the soldier under it.
const SLACK: f32 = 5.0;

#[derive(Default)]
pub(super) struct Hand {
    /// The button of the tool that a drag uses. With none, a mouse's drag selects and a finger's scrolls.
    pub(super) button: Option<u32>,
    pub(super) squad: Vec<Handle>,
    pub(super) march: March,
    /// Where the pointer was last on the world, and where the drag that is going on began.
    pub(super) pointer: Option<[f32; 2]>,
    pub(super) pressed: Option<[f32; 2]>,
    /// Where the squad was last sent, and for how many more seconds to show it.
    pub(super) flag: ([f32; 2], f32),
    /// Why the last drag did nothing, and for how many more seconds to say so.
    pub(super) complaint: (&'static str, f32),
    /// As in [`Controls`].
    pub(super) fingertip: Option<f32>,
}

impl Hand {
    pub(super) fn tool<'a>(&self, town: &'a Town) -> Option<&'a Tool> {
        town.data.tools.get(self.button? as usize)
    }

    pub(super) fn control(&mut self, town: &Town, controls: &Controls, input: &mut Input) {
        self.fingertip = controls.fingertip;
        self.squad.retain(|&soldier| town.world.contains(soldier));
        (self.complaint.1, self.flag.1) = (self.complaint.1 - controls.seconds, self.flag.1 - controls.seconds);
        for &event in &controls.events {
            self.take(town, event).iter().for_each(|command| input.push(command));
        }
        // A drag that strays over the HUD ends where it left the world.
        self.pointer = controls.pointer.or(self.pointer.filter(|_| self.pressed.is_some()));
        if let Some(from) = self.pressed.take_if(|_| !controls.pointer_down) {
            self.release(town, from, self.pointer.unwrap_or(from)).iter().for_each(|command| input.push(command));
        }
    }

    fn take(&mut self, town: &Town, event: Event) -> Option<Command> {
        let recruits =
            |button: u32| town.data.tools.get(button as usize).is_some_and(|tool| tool.work == Work::Recruit);
        match event {
            Event::Click(point) => (self.pressed, self.pointer) = (Some(point), Some(point)),
            Event::RightClick(_) if self.button.is_some() => (self.button, self.pressed) = (None, None),
            Event::RightClick(point) => return self.send(point),
            Event::Cancel => self.pressed = None,
            Event::Key(Key::Character('E')) | Event::Button(ARMY) => {
                (self.squad, self.button) = (town.soldiers(), None)
            }
            Event::Button(DESELECT) => self.squad.clear(),
            Event::Button(FIGHT) => self.march.stance = Stance::Fight,
            Event::Button(RUN) => self.march.stance = Stance::Run,
            Event::Button(PATROL) => self.march.stance = Stance::Patrol,
            Event::Button(LINE) => self.march.is_line ^= true,
            Event::Button(QUEUE) => self.march.is_queued ^= true,
            Event::Button(HOLD) => return Some(Command::Hold(self.squad.clone())),
            Event::Button(tool) if recruits(tool) => {
                return Some(Command::Use { tool: tool as u8, from: [MIDDLE; 2], to: [MIDDLE; 2] });
            }
            Event::Button(button) => self.button = Some(button).filter(|&button| Some(button) != self.button),
            Event::Key(_) => {}
        }
        None
    }

    fn send(&mut self, point: [f32; 2]) -> Option<Command> {
        if self.squad.is_empty() {
            return None;
        }
        self.flag = (point, FLAG_SECONDS);
        Some(Command::Send { squad: self.squad.clone(), to: tile_near(point), march: self.march })
    }

    /// With no tool in hand, a tap sends the squad, or if there is none takes the soldier under it.
    fn tap(&mut self, town: &Town, point: [f32; 2], slack: f32) -> Option<Command> {
        self.send(point).or_else(|| {
            self.squad.extend(town.world.nearest(point, slack, SOLDIER).map(|hit| hit.id));
            None
        })
    }

    fn release(&mut self, town: &Town, pressed: [f32; 2], released: [f32; 2]) -> Option<Command> {
        let [from, to] = [pressed, released].map(tile_near);
        if self.button == Some(SELL) {
            return Some(Command::Sell { from, to });
        }
        if let (None, Some(slack)) = (self.button, self.fingertip) {
            return self.tap(town, released, slack);
        }
        let Some(tool) = self.tool(town) else {
            self.button = None;
            let [a, b] = [pressed, released].map(glam::Vec2::from);
            let dragged = Shape::rect(a.min(b) - SLACK, a.max(b) + SLACK);
            town.world.select(Selection::inside(dragged).kind(SOLDIER), &mut self.squad);
            return None;
        };
        // The least is `None` if any tile will do.
        let objection = sites(tool.work, from, to).map(|tile| town.objection(tool, tile)).min().flatten();
        if let Some(objection) = objection.or((!town.can_pay(tool)).then_some("Not enough gold")) {
            self.complaint = (objection, COMPLAINT_SECONDS);
        }
        Some(Command::Use { tool: self.button? as u8, from, to })
    }
}
