//! Someone at the keyboard.

use crate::chase::CHASE;
use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;
use throng_games::files::{Memory, Storage};
use throng_games::{Error, GameInfo, Session};
use throng_shell::eframe::App;
use throng_shell::eframe::egui::{Context, Event, Key, Modifiers, Pos2, RawInput, Rect, Shape, Vec2, ViewportId, vec2};
use throng_shell::{Launch, Platform, Shell};

static GAMES: &[&GameInfo] = &[&CHASE];

/// Storage that a test can look into while a shell has it.
#[derive(Clone, Default)]
pub(crate) struct Disk(Rc<RefCell<Memory>>);

impl Storage for Disk {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, Error> {
        self.0.borrow().read(name)
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        self.0.borrow_mut().write(name, bytes)
    }

    fn remove(&mut self, name: &str) -> Result<(), Error> {
        self.0.borrow_mut().remove(name)
    }
}

pub(crate) struct Player {
    pub(crate) shell: Shell,
    pub(crate) context: Context,
    time: f64,
    /// In pixels.
    pub(crate) window: Vec2,
    /// The display's own pixels to a point.
    pub(crate) density: f32,
    /// How soon the last frame asked for another.
    pub(crate) next_frame: Duration,
    /// What the last frame painted.
    pub(crate) shapes: Vec<Shape>,
}

impl Player {
    pub(crate) fn at_menu(storage: impl Storage + 'static) -> Self {
        Self::launch(Platform::new(storage), None)
    }

    pub(crate) fn launch(platform: Platform, launch: Option<Launch>) -> Self {
        Self::on(Platform { games: GAMES, ..platform }, launch)
    }

    /// With the platform's own games.
    pub(crate) fn on(platform: Platform, launch: Option<Launch>) -> Self {
        let context = Context::default();
        let shell = Shell::new(&context, None, platform, launch).unwrap();
        let (window, next_frame) = (vec2(1280.0, 720.0), Duration::ZERO);
        let mut player = Self { shell, context, time: 0.0, window, density: 1.0, next_frame, shapes: Vec::new() };
        player.wait(1);
        player
    }

    /// In one of Throng's own games, with nothing stored.
    pub(crate) fn in_real_game(game: &str, stage: Option<&str>) -> Self {
        let info = throng_games::find_game(game).unwrap();
        let launch = Launch { info, setup: info.setup(stage, 1).unwrap(), resume: false };
        let mut player = Self::launch(Platform::new(Memory::default()), Some(launch));
        player.wait_for(&format!("Throng - {}", info.title));
        player.wait(2);
        player
    }

    pub(crate) fn in_game(storage: impl Storage + 'static) -> Self {
        let mut player = Self::at_menu(storage);
        player.press(Key::Enter);
        player.wait_for("Throng - Chase");
        player
    }

    /// A twentieth of a second.
    pub(crate) fn frame(&mut self, events: Vec<Event>) {
        self.time += 0.05;
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, self.window / self.context.pixels_per_point()));
        let mut input = RawInput { events, screen_rect, time: Some(self.time), ..RawInput::default() };
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point = Some(self.density);
        self.shell.raw_input_hook(&self.context, &mut input);
        let mut output = self.context.run_ui(input, |ui| self.shell.show(ui));
        output.textures_delta.clear();
        self.next_frame = output.viewport_output[&ViewportId::ROOT].repaint_delay;
        self.shapes = output.shapes.into_iter().map(|clipped| clipped.shape).collect();
    }

    pub(crate) fn wait(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.frame(Vec::new()));
    }

    #[track_caller]
    pub(crate) fn wait_for(&mut self, title: &str) {
        for _ in 0..400 {
            if self.shell.title() == title {
                return;
            }
            self.wait(1);
        }
        panic!("still at `{}`, not `{title}`", self.shell.title());
    }

    pub(crate) fn press(&mut self, key: Key) {
        self.frame(vec![key_event(key, true), key_event(key, false)]);
    }

    /// Pauses and takes the entry `down` below "Resume".
    pub(crate) fn choose_from_pause(&mut self, down: usize) {
        self.press(Key::Escape);
        (0..down).for_each(|_| self.press(Key::ArrowDown));
        self.press(Key::Enter);
    }

    pub(crate) fn restart(&mut self) {
        self.choose_from_pause(1);
        self.press(Key::ArrowDown);
        self.press(Key::Enter);
        self.wait_for("Throng - Chase");
    }

    pub(crate) fn play_to_the_end(&mut self) {
        self.wait_for("Throng - Chase - Level up");
        self.press(Key::Num2);
        self.wait_for("Throng - Chase - Victory");
        self.wait(2);
    }

    pub(crate) fn session(&self) -> &Session {
        self.shell.session().unwrap()
    }

    pub(crate) fn is_told(&self, words: &str) -> bool {
        self.shell.notices().any(|notice| notice.contains(words))
    }
}

pub(crate) fn key_event(key: Key, pressed: bool) -> Event {
    Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers: Modifiers::NONE }
}
