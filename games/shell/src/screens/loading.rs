//! Starts a run a little at a time, under a bar.

use super::{Change, Play, Screen};
use crate::Launch;
use crate::app::Shared;
use crate::widgets::{self, theme};
use eframe::egui::{Key, Ui};
use throng_games::{Error, Icon, Meter, Session};
use web_time::{Duration, Instant};

/// Loading between two frames of the bar.
const SLICE: Duration = Duration::from_millis(25);
/// Frames shown before any work, so that the bar is on screen however long the first piece takes.
const FRAMES_BEFORE_WORK: u32 = 2;

pub(crate) struct Loading {
    launch: Launch,
    session: Option<Box<Session>>,
    frames: u32,
    done: f32,
}

impl Loading {
    pub(crate) fn new(launch: Launch) -> Self {
        Self { launch, session: None, frames: 0, done: 0.0 }
    }

    /// Leaves `session` for a new run of the same stage.
    pub(super) fn again(session: &Session, shared: &Shared) -> Change {
        let setup = throng_games::Setup { seed: (shared.new_seed)(), ..session.setup().clone() };
        Change::Open(Screen::Loading(Self::new(Launch { info: session.info(), setup, resume: false })))
    }

    pub(super) fn show(&mut self, ui: &Ui, shared: &mut Shared) -> Option<Change> {
        self.frames += 1;
        let failed = self.frames > FRAMES_BEFORE_WORK && self.work(shared).is_none();
        if failed || shared.keyboard.pressed(&[Key::Escape]) {
            return Some(Change::ToMenu);
        }
        let info = self.launch.info;
        widgets::dialog(ui.ctx(), "loading", 400.0, |ui| {
            widgets::icon(ui, &info.cast.first().map(Icon::from).unwrap_or_default(), 72.0);
            widgets::text(ui, info.title, theme::HEADING, theme::GOLD);
            let [red, green, blue, _] = theme::BLUE.to_array();
            widgets::meter(ui, 400.0, &Meter::new(format!("{:.0}%", self.done * 100.0), self.done, [red, green, blue]));
        });
        ui.ctx().request_repaint();
        let session = self.session.take_if(|_| self.done >= 1.0)?;
        Some(Change::Open(Screen::Play(Box::new(Play::new(*session, shared)))))
    }

    /// `None` if the run cannot start, which the player has then been told.
    fn work(&mut self, shared: &mut Shared) -> Option<()> {
        let start = Instant::now();
        if self.session.is_none() {
            self.session = Some(Box::new(self.open(shared)?));
        }
        loop {
            self.done = shared.records.notices.check(self.session.as_mut()?.load())?;
            if self.done >= 1.0 || start.elapsed() > SLICE {
                return Some(());
            }
        }
    }

    fn open(&self, shared: &mut Shared) -> Option<Session> {
        let (Launch { info, setup, resume }, records) = (&self.launch, &mut shared.records);
        if let Some(save) = resume.then(|| records.saved_game(info, &setup.stage)).flatten() {
            let refuse = |cause: Error| records.refuse_save(setup, &cause);
            return Session::resume(info, &save, shared.options).map_err(refuse).ok();
        }
        records.back_up_save(setup);
        records.notices.check(Session::start(info, setup, shared.options))
    }
}
