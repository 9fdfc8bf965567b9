//! egui's input as a game's [`Controls`].

use crate::touch;
use eframe::egui::{self, Context, Key, MouseWheelUnit, PointerButton, Pos2, Sense, Ui};
use std::collections::BTreeSet;
use throng::draw::Camera;
use throng_games::{Button, Controls, Event, Hud};

pub(crate) const LEFT: [Key; 2] = [Key::A, Key::ArrowLeft];
pub(crate) const RIGHT: [Key; 2] = [Key::D, Key::ArrowRight];
pub(crate) const UP: [Key; 2] = [Key::W, Key::ArrowUp];
pub(crate) const DOWN: [Key; 2] = [Key::S, Key::ArrowDown];
pub(crate) const PAUSE: [Key; 2] = [Key::Escape, Key::P];

/// Points that a touchpad scrolls for one notch of a wheel.
const POINTS_PER_NOTCH: f32 = 50.0;

/// Keys by their place on the keyboard, so that WASD is one hand's shape in any layout.
#[derive(Default)]
pub(crate) struct Keyboard {
    held: BTreeSet<Key>,
    /// Those that went down in this frame, in order.
    pressed: Vec<Key>,
}

impl Keyboard {
    /// Call it every frame, whatever the screen, or a key let go during a pause would stay held.
    pub(crate) fn update(&mut self, context: &Context) {
        self.pressed.clear();
        context.input(|input| {
            for event in &input.events {
                match *event {
                    egui::Event::Key { key, physical_key, pressed: true, modifiers, .. } => {
                        let key = physical_key.unwrap_or(key);
                        if !modifiers.command && !modifiers.alt && self.held.insert(key) {
                            self.pressed.push(key);
                        }
                    }
                    egui::Event::Key { key, physical_key, .. } => _ = self.held.remove(&physical_key.unwrap_or(key)),
                    egui::Event::WindowFocused(false) => self.held.clear(),
                    _ => {}
                }
            }
        });
    }

    pub(crate) fn pressed(&self, keys: &[Key]) -> bool {
        keys.iter().any(|key| self.pressed.contains(key))
    }

    /// `place` moved round a ring of `count` by this frame's presses of `back` and `forward`.
    pub(crate) fn cycle(&self, place: usize, count: usize, back: [Key; 2], forward: [Key; 2]) -> usize {
        let count = count.max(1);
        let presses = |keys: [Key; 2]| self.pressed.iter().filter(|key| keys.contains(key)).count();
        (place + presses(forward) + presses(back) * (count - 1)) % count
    }

    /// The digit from 1 to 9 that was pressed, less one.
    pub(crate) fn numbered(&self) -> Option<usize> {
        self.pressed.iter().find_map(|key| key.name().parse::<usize>().ok()?.checked_sub(1))
    }

    /// A tap that began and ended within one frame still counts for that frame.
    fn axis(&self, negative: [Key; 2], positive: [Key; 2]) -> f32 {
        let is_down = |keys: [Key; 2]| self.pressed(&keys) || keys.iter().any(|key| self.held.contains(key));
        f32::from(is_down(positive)) - f32::from(is_down(negative))
    }
}

/// This frame's presses of plus, less those of minus. They go by what is printed on the key, since layouts put them
/// anywhere.
pub(crate) fn typed_steps(ui: &Ui) -> i32 {
    let typed = |key| ui.input(|input| input.num_presses(key)) as i32;
    typed(Key::Plus) + typed(Key::Equals) - typed(Key::Minus)
}

/// What the player is doing to a world that fills `ui`. Keys that a button of `hud` claims come as that button.
pub(crate) fn gather(ui: &Ui, keyboard: &Keyboard, camera: &Camera, hud: &Hud) -> Controls {
    let world = ui.interact(ui.max_rect(), ui.scope_id().with("world"), Sense::CLICK | Sense::DRAG);
    let to_world = |point: Pos2| {
        let is_free = touch::is_on_world(ui.ctx(), point);
        is_free.then(|| camera.to_world((point - ui.max_rect().min) * ui.pixels_per_point()))
    };
    let input = ui.input(|input| (input.events.clone(), input.pointer.hover_pos(), input.pointer.primary_down()));
    let (events, hover, primary_down) = input;

    let mut controls = Controls {
        seconds: ui.input(|input| input.stable_dt),
        movement: [keyboard.axis(LEFT, RIGHT), keyboard.axis(UP, DOWN)],
        pointer: hover.and_then(to_world),
        pointer_down: primary_down && world.is_pointer_button_down_on(),
        events: keyboard.pressed.iter().filter_map(|&key| key_event(key, hud)).collect(),
        ..Controls::default()
    };
    if touch::is_in_use(ui.ctx()) {
        touch::gather(ui.ctx(), to_world, ui.pixels_per_point() / camera.zoom, &mut controls);
        return controls;
    }
    for event in events {
        match event {
            egui::Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. } => {
                controls.events.extend(to_world(pos).map(Event::Click));
            }
            // A drag ends where the button was let go, however far the pointer has gone on in a slow frame.
            egui::Event::PointerButton { pos, button: PointerButton::Primary, pressed: false, .. } => {
                controls.pointer = to_world(pos);
            }
            egui::Event::MouseWheel { unit, delta, .. } if controls.pointer.is_some() => {
                controls.scroll += if unit == MouseWheelUnit::Point { delta.y / POINTS_PER_NOTCH } else { delta.y };
            }
            _ => {}
        }
    }
    if world.secondary_clicked() {
        controls.events.extend(controls.pointer.map(Event::RightClick));
    }
    if world.dragged_by(PointerButton::Secondary) || world.dragged_by(PointerButton::Middle) {
        controls.drag = (world.drag_delta() * ui.pixels_per_point() / camera.zoom).into();
    }
    controls
}

fn key_event(key: Key, hud: &Hud) -> Option<Event> {
    let key = match (key, key.name().as_bytes()) {
        (Key::Space, _) => throng_games::Key::Space,
        (Key::Enter, _) => throng_games::Key::Enter,
        (Key::Delete | Key::Backspace, _) => throng_games::Key::Delete,
        (Key::W | Key::A | Key::S | Key::D | Key::P, _) => return None,
        (_, &[letter]) if letter.is_ascii_alphanumeric() => throng_games::Key::Character(letter.into()),
        _ => return None,
    };
    let mut buttons = hud.toolbar.iter().chain(hud.panel.iter().flat_map(|panel| &panel.buttons));
    match buttons.find(|button| button.key == Some(key)) {
        Some(&Button { id, disabled, .. }) => (!disabled).then_some(Event::Button(id)),
        None => Some(Event::Key(key)),
    }
}
