//! The clock, the purse, the tools and the squad's panel.

use super::commands::Stance;
use super::hand::{ARMY, DESELECT, FIGHT, HOLD, Hand, LINE, PATROL, QUEUE, RUN, SELECT, SELL};
use super::town::{COIN, HORDE, SOLDIER, Town};
use super::waves::origin_of;
use crate::kit::steps_in;
use crate::{Button, Drag, Hud, Key, Meter, Panel, Stat, clock_text};

/// Seconds for which a wave is announced.
const ANNOUNCEMENT: f32 = 4.0;

pub(super) fn hud(town: &Town, hand: &Hand) -> Hud {
    let (world, state) = (&town.world, &town.state);
    let tools = town.data.tools.iter().zip(0_u8..).map(|(tool, id)| Button {
        note: tool.price.to_string(),
        tooltip: tool.text.clone(),
        key: Some(Key::Character((b'1' + id).into())),
        selected: hand.button == Some(id.into()),
        disabled: town.has_most(tool),
        is_tool: tool.work != super::data::Work::Recruit,
        ..Button::new(id.into(), &tool.icon, &tool.title)
    });
    let sell = Button {
        tooltip: "Drag over buildings to pull them down, for half of their price.".into(),
        key: Some(Key::Delete),
        is_tool: true,
        selected: hand.button == Some(SELL),
        ..Button::new(SELL, "coin", "Sell")
    };
    let select = Button {
        tooltip: "Drag a box round soldiers.".into(),
        selected: hand.button == Some(SELECT),
        ..Button::new(SELECT, "marker", "Select")
    };
    let army = Button::new(ARMY, "knight", "Army");
    let for_fingers = hand.fingertip.map(|_| [select, army]).into_iter().flatten();
    let keep = world.health(state.keep).map_or(0.0, |health| health.share());
    Hud {
        meters: vec![Meter::new("Keep", keep, [217, 65, 78])],
        stats: vec![
            Stat::new("coin", "Gold", state.gold / COIN),
            Stat::new("hut", "Income", town.income()),
            Stat::new("archer", "Soldiers", world.count(SOLDIER)),
            Stat::new("zombie", "Horde", world.count(HORDE)),
            Stat::new("skull", "Slain", state.kills),
        ],
        headline: clock_text(town.steps_left() + 59),
        challenge: next_wave(town),
        banner: if hand.complaint.1 > 0.0 { hand.complaint.0.into() } else { announcement(town).unwrap_or_default() },
        toolbar: tools.chain([sell]).chain(for_fingers).collect(),
        panel: (!hand.squad.is_empty()).then(|| squad_panel(hand)),
        drag: if hand.button.is_some() { Drag::Draw } else { Drag::Pan },
    }
}

fn next_wave(town: &Town) -> Option<Meter> {
    let ((wave, status), since) = (town.next_wave()?, town.latest_wave().map_or(0.0, |(wave, _)| wave.at));
    let label = format!("{} come in {}", status.total, clock_text(steps_in(status.begins_in).saturating_add(59)));
    Some(Meter::new(label, status.begins_in / (wave.at - since), [165, 102, 219]))
}

fn announcement(town: &Town) -> Option<String> {
    let (wave, status) = town.latest_wave().filter(|(_, status)| status.age < ANNOUNCEMENT)?;
    let fog = if town.is_last_wave() { "The fog lifts. " } else { "" };
    Some(format!("{fog}They come from {}", origin_of(wave, status)))
}

fn squad_panel(hand: &Hand) -> Panel {
    let button = |id, label: &str, key, selected, tooltip: &str| Button {
        key: Some(Key::Character(key)),
        selected,
        tooltip: tooltip.into(),
        ..Button::new(id, "", label)
    };
    let march = hand.march;
    let mut buttons = vec![
        button(FIGHT, "Fight", 'F', march.stance == Stance::Fight, "On their way, they fight all that they meet."),
        button(RUN, "Run", 'R', march.stance == Stance::Run, "On their way, they stop for nothing."),
        button(
            PATROL,
            "Patrol",
            'T',
            march.stance == Stance::Patrol,
            "They go where they are sent and back, for good.",
        ),
        button(HOLD, "Hold", 'H', false, "They stand where they are."),
        button(LINE, "In a line", 'L', march.is_line, "They form a line abreast, and not a block."),
        button(QUEUE, "Waypoints", 'Q', march.is_queued, "Each place that they are sent to is added to their orders."),
    ];
    buttons.extend(hand.fingertip.map(|_| Button::new(DESELECT, "", "Deselect")));
    Panel { icon: "archer".into(), title: format!("Squad of {}", hand.squad.len()), buttons, ..Panel::default() }
}
