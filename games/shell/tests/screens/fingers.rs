//! Someone at a touch screen.

use crate::player::Player;
use throng_games::files::Memory;
use throng_shell::eframe::egui::{
    Event, Modifiers, PointerButton, Pos2, Rect, TouchDeviceId, TouchId, TouchPhase, Vec2, vec2,
};
use throng_shell::{Platform, Shell};

/// A small phone, less its browser's bars, in CSS pixels.
pub(crate) const UPRIGHT: Vec2 = vec2(360.0, 560.0);

/// As eframe tells of a finger: the first, which has the id 0, is also a mouse.
pub(crate) fn finger(id: u64, phase: TouchPhase, pos: Pos2) -> Vec<Event> {
    let touch = Event::Touch { device_id: TouchDeviceId(0), id: TouchId(id), phase, pos, force: None };
    let button =
        |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE };
    match (id, phase) {
        (0, TouchPhase::Start) => vec![touch, Event::PointerMoved(pos), button(true)],
        (0, TouchPhase::Move) => vec![touch, Event::PointerMoved(pos)],
        (0, TouchPhase::End) => vec![touch, button(false), Event::PointerGone],
        _ => vec![touch],
    }
}

impl Player {
    /// At the menu of the real games.
    pub(crate) fn with_phone(size: Vec2) -> Self {
        let mut player = Self::on(Platform { new_seed: || 1, ..Platform::new(Memory::default()) }, None);
        player.hold(size);
        player
    }

    /// Makes the window a touch screen of `size` CSS pixels.
    pub(crate) fn hold(&mut self, size: Vec2) {
        (self.window, self.density) = (size * 3.0, 3.0);
        Shell::expect_touch(&self.context);
        self.wait(5);
    }

    pub(crate) fn start(&mut self, game: &str, entry: &str) {
        self.tap_button(game);
        self.tap_button(entry);
        self.wait_for(&format!("Throng - {game}"));
        self.wait(3);
    }

    pub(crate) fn touch(&mut self, id: u64, phase: TouchPhase, position: Pos2) {
        self.frame(finger(id, phase, position));
    }

    pub(crate) fn tap(&mut self, position: Pos2) {
        self.touch(0, TouchPhase::Start, position);
        self.touch(0, TouchPhase::End, position);
        self.wait(3);
    }

    pub(crate) fn drag(&mut self, from: Pos2, to: Pos2) {
        self.touch(0, TouchPhase::Start, from);
        self.touch(0, TouchPhase::Move, from.lerp(to, 0.5));
        self.touch(0, TouchPhase::End, to);
        self.wait(3);
    }

    pub(crate) fn button(&self, label: &str) -> Option<Rect> {
        Shell::buttons(&self.context).into_iter().find(|(shown, _)| shown == label).map(|(_, place)| place)
    }

    #[track_caller]
    pub(crate) fn tap_button(&mut self, label: &str) {
        let Some(place) = self.button(label) else { panic!("`{}` has no `{label}`", self.shell.title()) };
        self.tap(place.center());
    }

    /// Where a point of the world is on the screen.
    pub(crate) fn place_of(&self, point: impl Into<Pos2>) -> Pos2 {
        let camera = self.session().scene().camera();
        let pixels = (point.into() - Pos2::from(camera.center)) * camera.zoom + self.window / 2.0;
        (pixels / self.context.pixels_per_point()).to_pos2()
    }

    pub(crate) fn center(&self) -> Pos2 {
        self.session().scene().camera().center.into()
    }

    pub(crate) fn stat(&self, label: &str) -> String {
        self.session().game().hud().stats.into_iter().find(|stat| stat.label == label).unwrap().value
    }
}
