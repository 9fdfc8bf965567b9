//! The F3 panel: where a frame's time and memory go, and switches to see what each part of the library buys.

use crate::hud::BELOW_CORNER;
use crate::widgets::theme::{self, BLUE, DIM, GOLD, GREEN, MARGIN, NIGHT, RAISED, TEXT};
use crate::widgets::{self, grouped};
use eframe::egui::{Align2, Color32, Context, FontId, Order, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};
use std::collections::VecDeque;
use throng_games::{Instruments, Session, Switches};

const WIDTH: f32 = 270.0;
const ROW_HEIGHT: f32 = 14.0;
const GRAPH_FRAMES: usize = 135;
/// The graph's top: two frames at 60 Hz.
const GRAPH_SECONDS: f32 = 2.0 / 60.0;
/// The weight of the latest frame in a section's running mean.
const SMOOTHING: f32 = 0.08;

/// The seconds of one frame.
#[derive(Clone, Copy, Default)]
pub(crate) struct FrameTimes {
    /// From the frame before to this one.
    pub(crate) whole: f32,
    /// In all its steps.
    pub(crate) steps: f32,
    /// In the draw list and its upload.
    pub(crate) drawing: f32,
}

#[derive(Default)]
pub(crate) struct Profiler {
    frames: VecDeque<FrameTimes>,
    /// The running mean of each section, in seconds.
    sections: Vec<(String, f32)>,
    /// The count of bytes ever allocated at the last frame, and how much that frame added to it.
    allocated: Option<(u64, u64)>,
}

impl Profiler {
    pub(crate) fn note_frame(&mut self, times: FrameTimes, session: &Session, instruments: Instruments) {
        if self.frames.len() == GRAPH_FRAMES {
            self.frames.pop_front();
        }
        self.frames.push_back(times);
        let total = instruments.allocated.map(|counter| counter());
        self.allocated = total.map(|total| (total, self.allocated.map_or(0, |(before, _)| total - before)));

        let sections = session.game().world().profiler().sections().chain(session.profiler().sections());
        let step = ("whole step", session.profiler().last_step());
        for (name, last) in std::iter::once(step).chain(sections.map(|section| (section.name, section.last))) {
            match self.sections.iter_mut().find(|(known, _)| known == name) {
                Some((_, mean)) => *mean += (last - *mean) * SMOOTHING,
                None => self.sections.push((name.to_owned(), last)),
            }
        }
    }

    /// Shows the panel, and returns the switches as the player left them.
    pub(crate) fn show(&self, context: &Context, session: &Session, instruments: Instruments) -> Switches {
        let mut switches = session.switches();
        let area = widgets::area("profiler", Align2::RIGHT_TOP, [-MARGIN, BELOW_CORNER]).order(Order::Foreground);
        area.show(context, |ui| {
            theme::panel().show(ui, |ui| {
                ui.spacing_mut().item_spacing = vec2(4.0, 0.0);
                show_switches(ui, &mut switches);
                ui.add_space(6.0);
                self.show_graph(ui);
                ui.add_space(6.0);
                show_counts(ui, session);
                ui.add_space(6.0);
                self.show_memory(ui, session, instruments);
                ui.add_space(6.0);
                self.show_sections(ui);
            });
        });
        switches
    }

    fn show_graph(&self, ui: &mut Ui) {
        let (_, place) = ui.allocate_space(vec2(WIDTH, 48.0));
        ui.painter().rect_filled(place, 0.0, NIGHT);
        let level = |seconds: f32| place.bottom() - (seconds / GRAPH_SECONDS).min(1.0) * place.height();
        let bar = WIDTH / GRAPH_FRAMES as f32;
        for (age, times) in self.frames.iter().rev().enumerate() {
            let right = place.right() - age as f32 * bar;
            for (seconds, color) in [(times.whole, RAISED), (times.steps + times.drawing, BLUE), (times.steps, GREEN)] {
                let column = Rect::from_min_max(pos2(right - bar, level(seconds)), pos2(right, place.bottom()));
                ui.painter().rect_filled(column, 0.0, color);
            }
        }
        ui.painter().hline(place.x_range(), level(1.0 / 60.0), Stroke::new(1.0, GOLD));

        let recent = || self.frames.iter().rev().take(30);
        let mean = |part: fn(&FrameTimes) -> f32| recent().map(part).sum::<f32>() / recent().count().max(1) as f32;
        let whole = mean(|times| times.whole);
        figure(ui, &format!("frame, {:.0} a second", 1.0 / whole.max(1e-3)), &milliseconds(whole), DIM);
        figure(ui, "  its steps", &milliseconds(mean(|times| times.steps)), GREEN);
        figure(ui, "  its draw list and upload", &milliseconds(mean(|times| times.drawing)), BLUE);
    }

    fn show_memory(&self, ui: &mut Ui, session: &Session, instruments: Instruments) {
        let world = session.game().world().profiler().summary();
        let allocated = format!("{} / {}", bytes(world.allocated), bytes(self.allocated.map(|(_, frame)| frame)));
        figure(ui, "allocated: step / frame", &allocated, DIM);
        let in_use = instruments.in_use.map(|counter| counter() as u64);
        figure(ui, "memory: world / all", &format!("{} / {}", bytes(Some(world.memory as u64)), bytes(in_use)), DIM);
    }

    fn show_sections(&self, ui: &mut Ui) {
        let longest = self.sections.iter().map(|&(_, mean)| mean).fold(1e-6, f32::max);
        for (name, mean) in &self.sections {
            let bar = Rect::from_min_size(ui.cursor().min, vec2(WIDTH * mean / longest, ROW_HEIGHT - 1.0));
            ui.painter().rect_filled(bar, 0.0, RAISED);
            figure(ui, name, &milliseconds(*mean), DIM);
        }
    }
}

fn show_counts(ui: &mut Ui, session: &Session) {
    let (world, scene) = (session.game().world(), session.scene());
    let stats = scene.list.stats();
    let pair = |first: u64, second: u64| format!("{} / {}", grouped(first), grouped(second));
    figure(ui, "awake / agents", &pair(session.awake_agents() as u64, world.len() as u64), DIM);
    figure(ui, "drawn / buried", &pair(stats.drawn.into(), stats.buried.into()), DIM);
    figure(ui, "batches / tile chunks", &pair(stats.batches.into(), scene.tiles.chunks().count() as u64), DIM);
}

fn show_switches(ui: &mut Ui, switches: &mut Switches) {
    let Switches { index_overlay, burying, sleep, simd, threads } = switches;
    ui.horizontal(|ui| {
        for (name, on) in [("index", index_overlay), ("burying", burying), ("sleep", sleep), ("SIMD", simd)] {
            *on ^= switch(ui, name, *on);
        }
    });
    ui.add_space(4.0);
    // A browser gives an error here, and has one thread.
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let mut counts = vec![1, 2.min(cores), cores.div_ceil(2), cores];
    counts.sort_unstable();
    counts.dedup();
    ui.horizontal(|ui| {
        for count in counts {
            if switch(ui, &format!("{count} thread{}", if count == 1 { "" } else { "s" }), count == *threads) {
                *threads = count;
            }
        }
    });
}

/// Returns whether it was clicked.
fn switch(ui: &mut Ui, name: &str, on: bool) -> bool {
    let (place, response) = ui.allocate_exact_size(Vec2::new((WIDTH - 12.0) / 4.0, 22.0), Sense::CLICK);
    let edge = Stroke::new(1.0, if response.hovered() { TEXT } else { theme::EDGE });
    ui.painter().rect(place, 3.0, if on { GREEN } else { NIGHT }, edge, StrokeKind::Inside);
    ui.painter().text(
        place.center(),
        Align2::CENTER_CENTER,
        name,
        FontId::monospace(10.5),
        if on { NIGHT } else { DIM },
    );
    response.clicked()
}

fn figure(ui: &mut Ui, name: &str, value: &str, color: Color32) {
    let (_, row) = ui.allocate_space(vec2(WIDTH, ROW_HEIGHT));
    ui.painter().text(row.left_center(), Align2::LEFT_CENTER, name, FontId::monospace(11.0), color);
    ui.painter().text(row.right_center(), Align2::RIGHT_CENTER, value, FontId::monospace(11.0), TEXT);
}

fn milliseconds(seconds: f32) -> String {
    format!("{:.2} ms", seconds * 1000.0)
}

fn bytes(count: Option<u64>) -> String {
    match count {
        None => "?".to_owned(),
        Some(count @ ..1000) => format!("{count} B"),
        Some(count @ ..1_000_000) => format!("{} kB", count / 1000),
        Some(count) => format!("{:.1} MB", count as f64 / 1e6),
    }
}
