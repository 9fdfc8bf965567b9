//! Starts a run a little at a time, under a bar.

use super::{Change, Play, Replace, Screen};
use crate::Launch;
use crate::app::Shared;
use crate::widgets::{self, theme};
use eframe::egui::{Key, Ui};
use throng_games::files::SavedRun;
use throng_games::{Autosave, Icon, Meter, Recovery, Session};
use web_time::{Duration, Instant};

/// Loading between two frames of the bar.
const SLICE: Duration = Duration::from_millis(25);
/// Frames shown before any work, so that the bar is on screen however long the first piece takes.
const FRAMES_BEFORE_WORK: u32 = 2;

pub(crate) struct Loading {
    launch: Launch,
    is_saved: bool,
    run: Option<Box<(Recovery, Option<Autosave>)>>,
    frames: u32,
    done: f32,
}

impl Loading {
    pub(crate) fn new(launch: Launch) -> Self {
        Self { launch, is_saved: true, run: None, frames: 0, done: 0.0 }
    }

    /// A new run that leaves its stage's saved run alone, and so is not saved itself.
    pub(crate) fn unsaved(launch: Launch) -> Self {
        Self { is_saved: false, ..Self::new(launch) }
    }

    /// Goes into a run, asking first if that would replace a saved one.
    pub(super) fn enter(launch: Launch, shared: &mut Shared) -> Change {
        match Replace::question(&launch, shared) {
            Some(question) => Change::Push(question),
            None => Change::Open(Screen::Loading(Self::new(launch))),
        }
    }

    /// Leaves `session` for a new run of the same stage.
    pub(super) fn again(session: &Session, shared: &mut Shared) -> Change {
        let setup = throng_games::Setup { seed: (shared.new_seed)(), ..session.setup().clone() };
        Self::enter(Launch { info: session.info(), setup, resume: false }, shared)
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
            let bar = Meter::new(format!("{:.0}%", self.done * 100.0), self.done, [red, green, blue]);
            widgets::meter(ui, ui.available_width(), &bar);
        });
        ui.ctx().request_repaint();
        let (recovery, autosave) = *self.run.take_if(|_| self.done >= 1.0)?;
        let notices = &mut shared.records.notices;
        let Some((session, divergence)) = notices.check(recovery.finish()) else { return Some(Change::ToMenu) };
        divergence.iter().for_each(|divergence| notices.warn(divergence));
        Some(Change::Open(Screen::Play(Box::new(Play::new(session, autosave, shared)))))
    }

    /// `None` if the run cannot start, which the player has then been told.
    fn work(&mut self, shared: &mut Shared) -> Option<()> {
        let start = Instant::now();
        if self.run.is_none() {
            self.run = Some(Box::new(self.open(shared)?));
        }
        loop {
            self.done = shared.records.notices.check(self.run.as_mut()?.0.load())?;
            if self.done >= 1.0 || start.elapsed() > SLICE {
                return Some(());
            }
        }
    }

    fn open(&self, shared: &mut Shared) -> Option<(Recovery, Option<Autosave>)> {
        let (Launch { info, setup, resume }, records) = (&self.launch, &mut shared.records);
        let saved = resume.then(|| records.saved_run(info, &setup.stage)).flatten();
        let is_new = saved.is_none();
        let run = saved.unwrap_or_else(|| SavedRun::new(setup));
        // Before the long work, so that a window that still plays the stage stops at once.
        let autosave = self.is_saved.then(|| records.claim(&run, is_new, (shared.new_seed)()));
        match Recovery::new(info, run, shared.options) {
            Ok(recovery) => return Some((recovery, autosave)),
            Err(cause) if is_new => records.notices.warn(cause),
            Err(cause) => records.refuse_save(setup, &cause),
        }
        None
    }
}
