//! A run on screen.

use super::{Change, Ending, LevelUp, Pause, Screen};
use crate::app::Shared;
use crate::hints::Hints;
use crate::profiler::{FrameTimes, Profiler};
use crate::widgets::theme::{self, MARGIN};
use crate::widgets::{self, area};
use crate::{controls, hud, touch};
use eframe::egui::{self, Align2, Context, Rect, Ui, Vec2};
use std::error::Error;
use throng_games::{AUTOSAVE_SECONDS, Autosave, Event, Hud, Occasion, STEP, Session};
use web_time::Instant;

const SPEEDS: std::ops::RangeInclusive<f32> = 0.25..=16.0;

pub(crate) struct Play {
    pub(super) session: Session,
    /// As last shown, which is what the player's next keys are meant for.
    hud: Hud,
    /// Buttons clicked since the game last had its controls.
    clicked: Vec<u32>,
    profiler: Profiler,
    /// The viewport of the frame on the GPU; `None` if that frame is out of date.
    drawn_for: Option<Vec2>,
    /// Until the game has been taught.
    hints: Option<Hints>,
    first_step: u64,
    autosave: Option<Autosave>,
    seconds_to_autosave: f32,
}

impl Play {
    pub(super) fn new(session: Session, autosave: Option<Autosave>, shared: &Shared) -> Self {
        let is_taught = shared.records.preferences.taught.iter().any(|game| game == session.info().name);
        Self {
            hud: session.game().hud(),
            clicked: Vec::new(),
            profiler: Profiler::default(),
            drawn_for: None,
            hints: (!is_taught).then(Hints::default),
            first_step: session.steps(),
            autosave,
            seconds_to_autosave: AUTOSAVE_SECONDS,
            session,
        }
    }

    pub(super) fn show(&mut self, ui: &Ui, shared: &mut Shared) -> Option<Change> {
        let played = self.play_frame(ui, shared);
        let Some(seconds) = shared.records.notices.check(played) else { return Some(Change::ToMenu) };

        self.seconds_to_autosave -= seconds;
        // A run that has ended gives up its save only once its score is stored.
        if self.seconds_to_autosave <= 0.0 && self.session.is_running() {
            self.save(Occasion::Playing, shared);
        }
        if self.autosave.as_ref().is_some_and(Autosave::is_superseded) {
            shared.records.notices.warn("Another window has taken over this run. Continue takes it back from there.");
            return Some(Change::ToMenu);
        }

        let context = ui.ctx();
        self.hud = self.session.game().hud();
        let hud::Shown { clicked, room } = hud::show(context, &self.hud, !shared.shows_profiler);
        self.clicked = clicked;
        let pause_clicked = self.show_corner(context, shared);
        if !hud::show_caption(context, room) {
            self.show_hints(context, seconds, room, shared);
        }
        touch::show(context, self.hud.drag, room);
        self.show_profiler(context, shared);
        context.request_repaint();

        let lost_focus = context.input(|input| input.events.contains(&egui::Event::WindowFocused(false)));
        if self.steps_left(shared) == Some(0) {
            Some(Change::Quit)
        } else if !self.session.is_running() {
            Some(Change::Push(Screen::Ending(Ending::new(&self.session, shared))))
        } else if self.session.is_waiting() {
            Some(Change::Push(Screen::LevelUp(LevelUp::default())))
        } else {
            let pauses = pause_clicked || lost_focus || shared.keyboard.pressed(&controls::PAUSE);
            pauses.then(|| Change::Push(Screen::Pause(Pause::default())))
        }
    }

    /// Shows the run behind a dialog. It asks for no further frame, and builds one only if the window has changed.
    pub(super) fn show_still(&mut self, ui: &Ui, shared: &mut Shared) -> Option<Change> {
        let drawn = self.draw(ui, shared);
        // On a small screen it would only show in scraps round the dialog.
        if !theme::is_compact(ui.ctx()) {
            hud::show(ui.ctx(), &self.hud, !shared.shows_profiler);
        }
        self.show_profiler(ui.ctx(), shared);
        shared.records.notices.check(drawn).is_none().then_some(Change::ToMenu)
    }

    pub(crate) fn save(&mut self, occasion: Occasion, shared: &mut Shared) {
        // After a pause, the first frame looks whether another window has gone on with the run.
        self.seconds_to_autosave = if occasion == Occasion::Playing { AUTOSAVE_SECONDS } else { 0.0 };
        if let Some(autosave) = &mut self.autosave {
            shared.records.save_run(autosave, &mut self.session, occasion);
        }
    }

    pub(super) fn close(mut self, shared: &mut Shared) {
        self.save(Occasion::Leaving, shared);
        (shared.on_run_end)(&self.session);
        shared.canvas.iter().for_each(crate::canvas::Canvas::release);
    }

    /// Controls, steps and draws. Returns the seconds that the frame stands for.
    fn play_frame(&mut self, ui: &Ui, shared: &mut Shared) -> Result<f32, Box<dyn Error>> {
        let mut controls = controls::gather(ui, &shared.keyboard, self.session.scene().camera(), &self.hud);
        shared.gamepad.add_controls(&mut controls, &self.hud);
        shared.sounds.add_buttons(&controls);
        controls.events.extend(self.clicked.drain(..).map(Event::Button));
        self.session.control(&controls);

        let start = Instant::now();
        let seconds_left =
            self.steps_left(shared).map_or(f32::MAX, |left| left as f32 * STEP / self.session.clock().speed());
        if let Some(change) = self.session.advance(controls.seconds.min(seconds_left))? {
            shared.records.notices.tell(change);
        }
        shared.sounds.add(self.session.scene().cues.iter());
        let steps = start.elapsed().as_secs_f32();
        self.drawn_for = None;
        self.draw(ui, shared)?;
        let times = FrameTimes { whole: controls.seconds, steps, drawing: start.elapsed().as_secs_f32() - steps };
        self.profiler.note_frame(times, &self.session, shared.options.instruments);
        Ok(controls.seconds)
    }

    fn steps_left(&self, shared: &Shared) -> Option<u64> {
        shared.step_limit.map(|limit| limit.saturating_sub(self.session.steps() - self.first_step))
    }

    fn draw(&mut self, ui: &Ui, shared: &Shared) -> Result<(), Box<dyn Error>> {
        let viewport = crate::canvas::viewport(ui);
        if self.drawn_for.replace(viewport) != Some(viewport) {
            self.session.draw(viewport.into())?;
            shared.canvas.iter().try_for_each(|canvas| canvas.upload(self.session.scene()))?;
        }
        shared.canvas.iter().for_each(|canvas| canvas.paint(ui, self.session.scene().background));
        Ok(())
    }

    /// The speed and pause buttons. Returns whether pause was clicked.
    fn show_corner(&mut self, context: &Context, shared: &mut Shared) -> bool {
        let buttons = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            if self.session.info().has_speeds {
                self.show_speed(ui, shared);
            }
            widgets::button(ui, theme::button_height(context), "II", false).clicked()
        };
        let margin = if theme::is_compact(context) { hud::COMPACT_MARGIN } else { MARGIN };
        let corner = area("corner", Align2::RIGHT_TOP, [-margin, margin]);
        corner
            .show(context, |ui| {
                ui.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| ui.horizontal(buttons).inner).inner
            })
            .inner
    }

    fn show_speed(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let (wanted, actual) = (self.session.clock().wanted_speed(), self.session.clock().speed());
        let mut doublings = controls::typed_steps(ui);
        let (label, width) = match (theme::is_compact(ui.ctx()), actual < wanted) {
            (true, _) => (format!("{actual}×"), 52.0),
            (false, true) => (format!("{actual}× of {wanted}×"), 124.0),
            (false, false) => (format!("{wanted}×"), 72.0),
        };
        let side = theme::button_height(ui.ctx());

        doublings -= i32::from(widgets::button(ui, side, "-", false).clicked());
        let reset = widgets::button(ui, width, &label, wanted != 1.0).clicked();
        doublings += i32::from(widgets::button(ui, side, "+", false).clicked());
        let speed = if reset { 1.0 } else { (wanted * 2f32.powi(doublings)).clamp(*SPEEDS.start(), *SPEEDS.end()) };
        if speed != wanted {
            shared.records.notices.check(self.session.set_speed(speed));
        }
    }

    fn show_hints(&mut self, context: &Context, seconds: f32, room: Rect, shared: &mut Shared) {
        let info = self.session.info();
        if self.hints.take_if(|hints| hints.show(context, info, seconds, room)).is_some() {
            shared.records.change_preferences(|preferences| preferences.taught.push(info.name.to_owned()));
        }
    }

    fn show_profiler(&mut self, context: &Context, shared: &mut Shared) {
        if !shared.shows_profiler {
            return;
        }
        let switches = self.profiler.show(context, &self.session, shared.options.instruments);
        if switches != self.session.switches() {
            shared.records.notices.check(self.session.set_switches(switches));
            self.drawn_for = None;
            context.request_repaint();
        }
    }
}
