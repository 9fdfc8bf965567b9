//! The tool in the player's hand, and the HUD that goes with it.

use super::battle::{Battle, Defender, ENEMY, Mode, tile_center};
use super::orders::{Order, PRIORITIES};
use crate::kit::steps_in;
use crate::{Button, Controls, Drag, Event, Hud, Input, Key, Meter, Panel, Stat, clock_text};

/// The buttons of the classes are numbered from 0, and these come after.
const UPGRADE: u32 = 100;
const TURN: u32 = 101;
const AIM: u32 = 102;
const SELL: u32 = 103;
const CALL: u32 = 104;
const COMPLAINT_SECONDS: f32 = 1.5;

#[derive(Default)]
pub(super) struct Hand {
    /// The class that a click builds.
    pub(super) class: Option<u8>,
    pub(super) turn: u8,
    pub(super) selected: Option<[u32; 2]>,
    pub(super) hovered: Option<[u32; 2]>,
    /// Why the last click did nothing, and for how many more seconds to say so.
    pub(super) complaint: (&'static str, f32),
}

impl Hand {
    pub(super) fn control(&mut self, battle: &Battle, controls: &Controls, input: &mut Input) {
        let tile_at = |point| battle.world.walls()?.tile_at(point);
        self.hovered = controls.pointer.and_then(tile_at);
        self.complaint.1 -= controls.seconds;
        for &event in &controls.events {
            let order = match event {
                Event::Button(CALL) => Some(Order::CallWave),
                Event::Button(UPGRADE) => self.selected.map(Order::Upgrade),
                Event::Button(TURN) => self.selected.map(Order::Turn),
                Event::Button(AIM) => self.selected.map(Order::NextPriority),
                Event::Button(SELL) => self.selected.take().map(Order::Sell),
                Event::Click(point) => {
                    // With nothing to build, a tap beside a defender is meant for it.
                    let slack = controls.fingertip.filter(|_| self.class.is_none());
                    self.click(battle, slack.and_then(|slack| defender_near(battle, point, slack)).or(tile_at(point)))
                }
                Event::Cancel => None,
                Event::Button(class) => {
                    (self.class, self.selected) = (Some(class as u8).filter(|&class| Some(class) != self.class), None);
                    None
                }
                Event::RightClick(_) => {
                    (self.class, self.selected) = (None, None);
                    None
                }
                Event::Key(key) => {
                    self.turn = (self.turn + u8::from(key == Key::Character('R'))) % 8;
                    None
                }
            };
            order.iter().for_each(|order| input.push(order));
        }
    }

    fn click(&mut self, battle: &Battle, tile: Option<[u32; 2]>) -> Option<Order> {
        self.selected = tile.filter(|&tile| battle.defender_on(tile).is_some());
        self.class = self.class.filter(|_| self.selected.is_none());
        let (class, tile) = (self.class?, tile?);
        let Some(objection) = battle.objection(class, tile) else {
            return Some(Order::Build { class, tile, turn: self.turn });
        };
        self.complaint = (objection, COMPLAINT_SECONDS);
        None
    }

    pub(super) fn hud(&self, battle: &Battle) -> Hud {
        let (data, state, enemies) = (&battle.data, &battle.state, battle.world.count(ENEMY));
        let classes = data.classes.iter().zip(0_u8..).map(|(class, id)| Button {
            note: class.price.to_string(),
            tooltip: class.text.clone(),
            key: Some(Key::Character((b'1' + id).into())),
            selected: self.class == Some(id),
            is_tool: true,
            ..Button::new(id.into(), class.look.icon(), &class.title)
        });
        let is_resting = battle.is_resting();
        let call = Button { key: Some(Key::Space), disabled: !is_resting, ..Button::new(CALL, "portal", "Next wave") };
        let challenge = match battle.wave() {
            Some((wave, status)) if is_resting => Meter::new(
                format!("{} come in {}", status.total, clock_text(steps_in(status.begins_in).saturating_add(59))),
                (status.begins_in / wave.at).min(1.0),
                [107, 111, 138],
            ),
            wave => {
                let (coming, all) = wave.map_or((0, 1), |(_, status)| (status.to_come + status.owed, status.total));
                let left = coming as usize + enemies;
                Meter::new(format!("{left} to go"), left as f32 / all as f32, [165, 102, 219])
            }
        };
        Hud {
            meters: vec![Meter::new(
                format!("Keep {}", state.lives),
                state.lives as f32 / data.lives as f32,
                [217, 65, 78],
            )],
            stats: vec![
                Stat::new("coin", "Gold", state.gold / 10),
                Stat::new("archer", "Defenders", format!("{}/{}", state.defenders.len(), data.max_defenders)),
                Stat::new("skull", "Slain", state.kills),
            ],
            headline: match state.mode {
                Mode::Campaign => {
                    format!("Wave {} of {}", (state.wave as usize + 1).min(data.timeline.len()), data.timeline.len())
                }
                Mode::Endless => format!("Wave {}", state.wave + 1),
                Mode::Pileup => format!("{enemies} in the heap"),
            },
            challenge: (state.mode != Mode::Pileup).then_some(challenge),
            banner: if self.complaint.1 > 0.0 { self.complaint.0.into() } else { String::new() },
            toolbar: classes.chain([call]).collect(),
            panel: self.selected.and_then(|tile| battle.defender_on(tile)).map(|defender| panel(battle, defender)),
            drag: if self.class.is_some() { Drag::Aim } else { Drag::Pan },
        }
    }
}

/// The tile of the defender that is nearest to `point`, if that is within `reach`.
fn defender_near(battle: &Battle, point: [f32; 2], reach: f32) -> Option<[u32; 2]> {
    let distance = |&tile: &[u32; 2]| glam::Vec2::from(tile_center(tile)).distance(point.into());
    let tiles = battle.state.defenders.iter().map(|defender| defender.tile);
    tiles.filter(|tile| distance(tile) <= reach).min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

/// A title and four buttons are all that fit above the keep. The toolbar says what each class does.
fn panel(battle: &Battle, defender: &Defender) -> Panel {
    let (class, price) = (&battle.data.classes[usize::from(defender.class)], battle.upgrade_price(defender));
    let button = |id, icon: &str, label: &str, note: String, key| Button {
        note,
        key: Some(key),
        ..Button::new(id, icon, label)
    };
    let aim = PRIORITIES.iter().find(|&&(priority, _)| priority == defender.priority).map_or("", |&(_, name)| name);
    let upgrade =
        button(UPGRADE, "star", "Upgrade", price.map_or("max".into(), |price| price.to_string()), Key::Character('U'));
    let mut buttons = vec![
        Button { disabled: price.is_none_or(|price| price * 10 > battle.state.gold), ..upgrade },
        button(AIM, "arrow", "Target", aim.into(), Key::Character('T')),
        button(SELL, "coin", "Sell", class.refund(defender.level).to_string(), Key::Delete),
    ];
    if class.turns {
        buttons.insert(1, button(TURN, "", "Turn", String::new(), Key::Character('R')));
    }
    let title = format!("{}, level {}", class.title, defender.level + 1);
    Panel { icon: class.look.icon(), title, buttons, ..Panel::default() }
}
