//! Short messages that come and go over any screen.

use crate::widgets::{self, theme};
use eframe::egui::{Align2, Color32, Context, Order};

const MOST_SHOWN: usize = 3;
const NEWS_SECONDS: f64 = 2.5;
const PROBLEM_SECONDS: f64 = 15.0;

#[derive(Default)]
pub(crate) struct Notices(Vec<Notice>);

struct Notice {
    text: String,
    color: Color32,
    seconds: f64,
    /// When it goes, once it has first been shown.
    until: Option<f64>,
}

impl Notices {
    pub(crate) fn tell(&mut self, text: impl ToString) {
        self.push(text.to_string(), theme::TEXT, NEWS_SECONDS);
    }

    /// A problem stays longer, and goes to standard error as well, where it can be copied.
    pub(crate) fn warn(&mut self, problem: impl ToString) {
        let text = problem.to_string();
        if self.0.iter().all(|notice| notice.text != text) {
            use std::io::Write;
            _ = writeln!(std::io::stderr(), "warning: {text}");
        }
        self.push(text, theme::RED, PROBLEM_SECONDS);
    }

    /// The value, or else a warning.
    pub(crate) fn check<T>(&mut self, result: Result<T, impl ToString>) -> Option<T> {
        result.map_err(|problem| self.warn(problem)).ok()
    }

    fn push(&mut self, text: String, color: Color32, seconds: f64) {
        self.0.retain(|notice| notice.text != text);
        self.0.push(Notice { text, color, seconds, until: None });
    }

    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|notice| notice.text.as_str())
    }

    pub(crate) fn show(&mut self, context: &Context) {
        let now = context.input(|input| input.time);
        self.0.retain(|notice| notice.until.is_none_or(|until| now < until));
        if self.0.is_empty() {
            return;
        }
        let area = widgets::area("notices", Align2::CENTER_TOP, [0.0, 104.0]).order(Order::Tooltip).interactable(false);
        area.show(context, |ui| {
            ui.set_max_width((context.content_rect().width() - 8.0).clamp(1.0, 640.0));
            for notice in self.0.iter_mut().take(MOST_SHOWN) {
                let until = *notice.until.get_or_insert(now + notice.seconds);
                context.request_repaint_after_secs((until - now) as f32);
                theme::panel().show(ui, |ui| widgets::text(ui, &notice.text, theme::small(context), notice.color));
            }
        });
    }
}
