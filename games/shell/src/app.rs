//! The stack of screens, and what they share.

use crate::canvas::Canvas;
use crate::controls::Keyboard;
use crate::gamepad::Gamepad;
use crate::records::Records;
use crate::screens::{Change, Loading, Menu, Replace, Screen};
use crate::sound::Sounds;
use crate::touch;
use crate::widgets::{self, theme};
use eframe::egui::{Context, Key, RawInput, Rect, Ui, ViewportCommand, Visuals};
use eframe::egui_wgpu::RenderState;
use throng_devices::{Gamepads, Speaker};
use throng_games::files::Storage;
use throng_games::{GAMES, GameInfo, Occasion, Options, Session, Setup};

/// Sees a run as it is left, by whatever way, such as to write its replay.
pub type RunEnd = Box<dyn FnMut(&Session)>;

/// What the shell needs from the program round it.
pub struct Platform {
    /// The games in the menu.
    pub games: &'static [&'static GameInfo],
    /// Where saves, scores and preferences go.
    pub storage: Box<dyn Storage>,
    /// How each run starts.
    pub options: Options,
    /// The seed of each run that is given none.
    pub new_seed: fn() -> u64,
    /// Closes the window once a run has played this many steps.
    pub step_limit: Option<u64>,
    /// Sees each run as it is left.
    pub on_run_end: RunEnd,
}

impl Platform {
    /// Throng's games on one thread, with seeds from the time of day.
    pub fn new(storage: impl Storage + 'static) -> Self {
        let new_seed = || web_time::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as u64 % 1_000_000);
        let (storage, on_run_end) = (Box::new(storage), Box::new(|_: &Session| ()));
        Self { games: GAMES, storage, options: Options::default(), new_seed, step_limit: None, on_run_end }
    }
}

/// A run to go straight into.
#[derive(Clone, Debug)]
pub struct Launch {
    /// The game.
    pub info: &'static GameInfo,
    /// Its stage and seed.
    pub setup: Setup,
    /// Whether to go on from the stage's saved run instead, if it has one. If not, the player is asked before that is
    /// replaced; with a [step limit](Platform::step_limit) there may be no player, so the new run goes unsaved.
    pub resume: bool,
}

/// What outlives any one screen.
pub(crate) struct Shared {
    pub(crate) games: &'static [&'static GameInfo],
    pub(crate) options: Options,
    pub(crate) new_seed: fn() -> u64,
    pub(crate) step_limit: Option<u64>,
    pub(crate) on_run_end: RunEnd,
    pub(crate) records: Records,
    pub(crate) keyboard: Keyboard,
    pub(crate) gamepad: Gamepad,
    pub(crate) sounds: Sounds,
    pub(crate) canvas: Option<Canvas>,
    pub(crate) shows_profiler: bool,
}

/// The whole interface, as an `eframe` app.
pub struct Shell {
    /// The menu is always at the bottom. A run lives inside its play screen, so leaving that drops all of it.
    stack: Vec<Screen>,
    shared: Shared,
    title: String,
}

impl Shell {
    /// A shell at its menu, or in the run of `launch`. With no `gpu`, as in a test, all but the world is shown.
    ///
    /// # Errors
    /// If the device cannot take the pipelines or the art.
    pub fn new(
        context: &Context,
        gpu: Option<&RenderState>,
        platform: Platform,
        launch: Option<Launch>,
    ) -> Result<Self, throng_wgpu::Error> {
        theme::install(context);
        let Platform { games, storage, options, new_seed, step_limit, on_run_end } = platform;
        let mut shared = Shared {
            games,
            options,
            new_seed,
            step_limit,
            on_run_end,
            records: Records::open(storage),
            keyboard: Keyboard::default(),
            gamepad: Gamepad::new(context),
            sounds: Sounds::default(),
            canvas: gpu.map(Canvas::new).transpose()?,
            shows_profiler: false,
        };
        let mut menu = Menu::new(&mut shared);
        launch.iter().for_each(|launch| menu.choose(&launch.setup, &shared));
        let mut stack = vec![Screen::Menu(menu)];
        stack.extend(launch.map(|launch| match Replace::question(&launch, &mut shared) {
            None => Screen::Loading(Loading::new(launch)),
            Some(_) if step_limit.is_some() => Screen::Loading(Loading::unsaved(launch)),
            Some(question) => question,
        }));
        Ok(Self { stack, shared, title: String::new() })
    }

    /// Gives it somewhere to play sound. It has none at first.
    pub fn set_speaker(&mut self, speaker: Option<Box<dyn Speaker>>) {
        self.shared.sounds.speaker = speaker;
    }

    /// Where to report gamepads. They are read in [`raw_input_hook`](eframe::App::raw_input_hook).
    pub fn gamepads(&self) -> &Gamepads {
        &self.shared.gamepad.pads
    }

    /// Handles one frame's input, plays, and shows the screens.
    pub fn show(&mut self, ui: &mut Ui) {
        let context = ui.ctx().clone();
        widgets::begin_frame(&context);
        self.shared.keyboard.update(&context);
        self.shared.shows_profiler ^= self.shared.keyboard.pressed(&[Key::F3]);
        if self.shared.keyboard.pressed(&[Key::F11]) {
            let fullscreen = context.input(|input| input.viewport().fullscreen.unwrap_or_default());
            context.send_viewport_cmd(ViewportCommand::Fullscreen(!fullscreen));
        }

        if !matches!(self.stack.last(), Some(Screen::Play(_) | Screen::Ending(_))) {
            self.shared.sounds.add_menu_keys(&self.shared.keyboard);
        }
        if let Some(change) = Screen::show_top(&mut self.stack, ui, &mut self.shared) {
            self.apply(&context, change);
        }
        self.shared.records.notices.show(&context);
        self.shared.gamepad.paint_pointer(&context);
        self.shared.sounds.end_frame(&context, self.shared.records.preferences.volume);

        let title = Screen::title(&self.stack);
        if title != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    /// The window's title, which names the game and the screen.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The run in progress, if there is one.
    pub fn session(&self) -> Option<&Session> {
        self.stack.iter().find_map(Screen::session)
    }

    /// The buttons that the last frame showed, by their labels, in points.
    pub fn buttons(context: &Context) -> Vec<(String, Rect)> {
        widgets::shown_buttons(context)
    }

    /// Lays the screens out for fingers from the start. Otherwise the first touch does.
    pub fn expect_touch(context: &Context) {
        touch::set_in_use(context, true);
    }

    /// The messages on screen.
    pub fn notices(&self) -> impl Iterator<Item = &str> {
        self.shared.records.notices.texts()
    }

    /// Stores the run up to its last step, and stays in it. A page does so when hidden, since it may never be told more.
    pub fn save(&mut self) {
        for screen in &mut self.stack {
            if let Screen::Play(play) = screen {
                play.save(Occasion::Pausing, &mut self.shared);
            }
        }
    }

    /// Shows the player a problem that arose outside the shell, such as a write that failed late.
    pub fn warn(&mut self, problem: &str) {
        self.shared.records.notices.warn(problem);
    }

    /// Leaves any run as a player who quits does. Call it before the shell is dropped; `eframe` does on a desktop.
    pub fn close(&mut self) {
        self.unwind(1);
    }

    fn apply(&mut self, context: &Context, change: Change) {
        match change {
            Change::Push(screen) => self.push(screen),
            Change::Pop => self.unwind(self.stack.len() - 1),
            Change::Swap(screen) => {
                self.unwind(self.stack.len() - 1);
                self.stack.push(screen);
            }
            Change::Open(screen) => {
                self.unwind(1);
                self.stack.push(screen);
            }
            Change::ToMenu => {
                let left = self.session().map(|session| session.setup().clone());
                self.unwind(1);
                if let Some(Screen::Menu(menu)) = self.stack.first_mut() {
                    menu.find_saves(&mut self.shared);
                    left.iter().for_each(|setup| menu.choose(setup, &self.shared));
                }
            }
            Change::Quit => {
                self.close();
                context.send_viewport_cmd(ViewportCommand::Close);
            }
        }
        context.request_repaint();
    }

    /// A run stands still under any screen, for who knows how long, so it is stored.
    fn push(&mut self, screen: Screen) {
        self.save();
        self.stack.push(screen);
    }

    /// Closes screens from the top until `depth` are left.
    fn unwind(&mut self, depth: usize) {
        self.stack.drain(depth.max(1)..).rev().for_each(|screen| screen.close(&mut self.shared));
    }
}

impl eframe::App for Shell {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    fn raw_input_hook(&mut self, context: &Context, input: &mut RawInput) {
        self.shared.gamepad.add_events(context, input, matches!(self.stack.last(), Some(Screen::Play(_))));
    }

    /// eframe does not call `ui` while the window is hidden, so nothing runs then. This has it come back paused.
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        let is_hidden = context.input(|input| input.viewport().visible() == Some(false));
        if is_hidden && matches!(self.stack.last(), Some(Screen::Play(_))) {
            self.push(Screen::Pause(Default::default()));
        }
    }

    fn on_exit(&mut self) {
        self.close();
    }

    fn clear_color(&self, _: &Visuals) -> [f32; 4] {
        theme::NIGHT.to_normalized_gamma_f32()
    }
}
