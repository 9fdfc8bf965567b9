//! A gamepad as keys and a mouse, so that every screen takes it.

use crate::widgets::theme::{GOLD, NIGHT};
use eframe::egui::{
    Context, Event, Id, Key, LayerId, Modifiers, Order, PointerButton, Pos2, RawInput, Shape, Stroke, Vec2, vec2,
};
use throng_devices::PadButton::*;
use throng_devices::{Gamepads, Pad, PadButton};
use throng_games::{Controls, Hint, Hud};

/// Points a second at full tilt.
const POINTER_SPEED: f32 = 620.0;
/// Notches of a wheel a second.
const ZOOM_SPEED: f32 = 4.0;
/// In a menu, the left stick presses an arrow when it is tilted beyond the first, and lets go within the second.
const ARROW_TILT: [f32; 2] = [0.6, 0.3];

const PLAY_KEYS: &[(PadButton, Key)] = &[
    (Start, Key::Escape),
    (West, Key::Space),
    (North, Key::E),
    (Select, Key::R),
    (Left, Key::Minus),
    (Right, Key::Plus),
];
const MENU_KEYS: &[(PadButton, Key)] = &[
    (Start, Key::Escape),
    (East, Key::Escape),
    (South, Key::Enter),
    (North, Key::B),
    (LeftBumper, Key::Minus),
    (RightBumper, Key::Plus),
    (Up, Key::ArrowUp),
    (Down, Key::ArrowDown),
    (Left, Key::ArrowLeft),
    (Right, Key::ArrowRight),
];
const CARD_KEYS: &[(PadButton, Key)] = &[(LeftBumper, Key::Num1), (North, Key::Num2), (RightBumper, Key::Num3)];

/// Whether a gamepad was touched more lately than a key, the mouse or the screen.
pub(crate) fn is_in_use(context: &Context) -> bool {
    context.data(|data| data.get_temp(Id::unique("gamepad"))).unwrap_or(false)
}

fn set_in_use(context: &Context, is_in_use: bool) {
    context.data_mut(|data| data.insert_temp(Id::unique("gamepad"), is_in_use));
}

/// A game's hint for the keyboard as one for a gamepad, if a gamepad can do it.
pub(crate) fn hint_for_pad(hint: Hint) -> Option<Hint> {
    let control = match hint.control {
        "WASD" => "L stick",
        "Click" => "R stick, A",
        "Drag" => "R stick, RT",
        "Right" => "B",
        "Space" => "X",
        "E" => "Y",
        "R" => "Select",
        "Wheel" => "Up, down",
        "- +" => "Left, right",
        "Esc" => "Start",
        digits if digits.starts_with("1-") => "LB RB",
        _ => return None,
    };
    Some(Hint { control, ..hint })
}

fn tap(key: Key) -> [Event; 2] {
    [true, false].map(|pressed| Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers: Modifiers::NONE,
    })
}

pub(crate) struct Gamepad {
    pub(crate) pads: Gamepads,
    /// This frame's reading, and the one before.
    now: Pad,
    before: Pad,
    connected: usize,
    /// The arrow that the left stick is pressing.
    arrow: Option<Key>,
    /// Where its pointer was last, and whether that is shown.
    pointer: Option<Pos2>,
    is_pointing: bool,
    /// Whether it holds the left and the right button of the mouse.
    clicks: [bool; 2],
}

impl Gamepad {
    pub(crate) fn new(context: &Context) -> Self {
        let context = context.clone();
        Self {
            pads: Gamepads::new(move || context.request_repaint()),
            now: Pad::default(),
            before: Pad::default(),
            connected: 0,
            arrow: None,
            pointer: None,
            is_pointing: false,
            clicks: [false; 2],
        }
    }

    /// Adds what was done to it to a frame's input.
    pub(crate) fn add_events(&mut self, context: &Context, input: &mut RawInput, is_playing: bool) {
        let is_other =
            |event: &Event| matches!(event, Event::Key { .. } | Event::PointerMoved(_) | Event::Touch { .. });
        if input.events.iter().any(is_other) {
            set_in_use(context, false);
            self.is_pointing = false;
        }
        // The system reports a gamepad to every program, whichever has the focus.
        let reading = Some(self.pads.read()).filter(|_| input.focused).unwrap_or_default();
        self.before = std::mem::replace(&mut self.now, reading);
        if self.now != self.before && self.now != Pad::default() {
            set_in_use(context, true);
        }
        if self.now != self.before || self.now.sticks[1] != [0.0; 2] {
            context.request_repaint();
        }

        let mut keys: Vec<_> = self.keys(if is_playing { PLAY_KEYS } else { MENU_KEYS }).collect();
        keys.extend(self.new_arrow().filter(|_| !is_playing));
        let connected = self.pads.count();
        if std::mem::replace(&mut self.connected, connected) > connected && is_in_use(context) && is_playing {
            keys = vec![Key::Escape];
        }
        input.events.extend(keys.into_iter().flat_map(tap));
        self.point(context, &mut input.events, is_playing);
    }

    /// After `add_events`, for a game whose upgrades are taken during play, while the stick walks.
    pub(crate) fn add_card_keys(&self, input: &mut RawInput) {
        input.events.extend(self.keys(CARD_KEYS).flat_map(tap));
    }

    fn keys(&self, table: &[(PadButton, Key)]) -> impl Iterator<Item = Key> {
        table.iter().filter(|&&(button, _)| self.pressed(button)).map(|&(_, key)| key)
    }

    fn pressed(&self, button: PadButton) -> bool {
        self.now.holds(button) && !self.before.holds(button)
    }

    /// The stick is followed during play too, so that one which is held as a dialog opens moves nothing there.
    fn new_arrow(&mut self) -> Option<Key> {
        let [x, y] = self.now.sticks[0];
        let tilts = [(Key::ArrowLeft, -x), (Key::ArrowRight, x), (Key::ArrowUp, -y), (Key::ArrowDown, y)];
        if tilts.iter().any(|&(key, tilt)| self.arrow == Some(key) && tilt > ARROW_TILT[1]) {
            return None;
        }
        let furthest = tilts.into_iter().max_by(|a, b| a.1.total_cmp(&b.1));
        self.arrow = furthest.filter(|&(_, tilt)| tilt > ARROW_TILT[0]).map(|(key, _)| key);
        self.arrow
    }

    /// The right stick moves the pointer and the triggers click. During play, so do the two lower face buttons.
    fn point(&mut self, context: &Context, events: &mut Vec<Event>, is_playing: bool) {
        let (screen, stick) = (context.content_rect(), Vec2::from(self.now.sticks[1]));
        let buttons = [[RightTrigger, South], [LeftTrigger, East]];
        let clicks = [0, 1].map(|side| {
            let mut buttons = buttons[side][..if is_playing { 2 } else { 1 }].iter();
            buttons.any(|&button| if self.clicks[side] { self.now.holds(button) } else { self.pressed(button) })
        });
        if stick == Vec2::ZERO && clicks == self.clicks {
            return;
        }
        // The square of the tilt leaves room for fine aim.
        let stride = stick * stick.length() * POINTER_SPEED * context.input(|input| input.stable_dt.min(0.1));
        let pos = screen.shrink(1.0).clamp(self.pointer.unwrap_or(screen.center()) + stride);
        (self.pointer, self.is_pointing) = (Some(pos), true);
        events.push(Event::PointerMoved(pos));
        for (side, button) in [PointerButton::Primary, PointerButton::Secondary].into_iter().enumerate() {
            let event = Event::PointerButton { pos, button, pressed: clicks[side], modifiers: Modifiers::NONE };
            events.extend((clicks[side] != self.clicks[side]).then_some(event));
        }
        self.clicks = clicks;
    }

    /// Adds what no key can say: the stick's tilt, the zoom, and the next or the last tool in the toolbar.
    pub(crate) fn add_controls(&self, controls: &mut Controls, hud: &Hud) {
        if self.now.sticks[0] != [0.0; 2] {
            controls.movement = self.now.sticks[0];
        }
        let zoom = f32::from(self.now.holds(Up)) - f32::from(self.now.holds(Down));
        controls.scroll += zoom * ZOOM_SPEED * controls.seconds.min(0.1);

        if self.pressed(LeftBumper) != self.pressed(RightBumper) {
            let mut tools: Vec<_> = hud.toolbar.iter().filter(|button| button.is_tool).collect();
            self.pressed(LeftBumper).then(|| tools.reverse());
            // After the last, the one in hand is pressed again, which puts it down.
            let held = tools.iter().position(|tool| tool.selected);
            let next = tools.iter().skip(held.map_or(0, |held| held + 1)).find(|tool| !tool.disabled);
            let pressed = next.or(held.map(|held| &tools[held]));
            controls.events.extend(pressed.map(|tool| throng_games::Event::Button(tool.id)));
        }
    }

    pub(crate) fn paint_pointer(&self, context: &Context) {
        if let Some(tip) = self.pointer.filter(|_| self.is_pointing) {
            let corners = [Vec2::ZERO, vec2(15.0, 14.0), vec2(0.0, 21.0)].map(|corner| tip + corner);
            let painter = context.layer_painter(LayerId::new(Order::Debug, Id::unique("pointer")));
            painter.add(Shape::convex_polygon(corners.into(), GOLD, Stroke::new(2.0, NIGHT)));
        }
    }
}
