//! The first screen: a card for each game, over a horde.

mod compact;

use super::{Change, Loading, Scores, Screen, scenery};
use crate::Launch;
use crate::app::Shared;
use crate::controls::{DOWN, LEFT, RIGHT, UP};
use crate::sound::volume;
use crate::widgets::theme::{self, BODY, DIM, EDGE, GOLD, HEADING, PANEL, TEXT, TITLE};
use crate::widgets::{self, Pen, grouped};
use eframe::egui::{Align2, Context, Event, Id, Key, Painter, Rect, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};
use throng_games::files::shorten;
use throng_games::{GameInfo, Setup, Stage};

const CARD: Vec2 = vec2(296.0, 372.0);
const GAP: f32 = 16.0;
/// From each edge of the page to the footer.
const INSET: f32 = 20.0;

pub(crate) struct Menu {
    /// For each game, what can be started.
    entries: Vec<Vec<Entry>>,
    game: usize,
    entry: usize,
}

/// Which buttons were clicked in a frame.
struct Presses {
    start: bool,
    scores: bool,
    quit: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct Entry {
    stage: &'static Stage,
    /// The stage's place in its game, and so its row on the card.
    row: usize,
    resumes: bool,
}

impl Menu {
    pub(crate) fn new(shared: &mut Shared) -> Self {
        let mut menu = Self { entries: Vec::new(), game: 0, entry: 0 };
        menu.find_saves(shared);
        menu
    }

    /// A stage with a save has two entries, and the one that continues comes first.
    pub(crate) fn find_saves(&mut self, shared: &mut Shared) {
        let entries_of = |info: &&'static GameInfo| {
            let of_stage = |(row, stage): (usize, &'static Stage)| {
                let saved = shared.records.saved_run(info, stage.name).map(|_| Entry { stage, row, resumes: true });
                saved.into_iter().chain([Entry { stage, row, resumes: false }])
            };
            info.stages.iter().enumerate().flat_map(of_stage).collect()
        };
        let entries = shared.games.iter().map(entries_of).collect();
        if entries != self.entries {
            (self.entries, self.entry) = (entries, 0);
        }
    }

    /// Lights the first entry of a stage, which continues it if it is saved.
    pub(crate) fn choose(&mut self, setup: &Setup, shared: &Shared) {
        self.game = shared.games.iter().position(|info| info.name == setup.game).unwrap_or(0);
        let mut entries = self.entries.get(self.game).into_iter().flatten();
        self.entry = entries.position(|entry| entry.stage.name == setup.stage).unwrap_or(0);
    }

    pub(super) fn show(&mut self, ui: &Ui, shared: &mut Shared) -> Option<Change> {
        // The player may have come back from another window.
        if ui.input(|input| input.events.contains(&Event::WindowFocused(true))) {
            self.find_saves(shared);
        }
        let keyboard = &shared.keyboard;
        let game = keyboard.cycle(self.game, self.entries.len(), LEFT, RIGHT);
        self.entry =
            keyboard.cycle(if game == self.game { self.entry } else { 0 }, self.entries.get(game)?.len(), UP, DOWN);
        self.game = game;

        scenery::paint_horde(ui.painter(), ui.max_rect(), shared.games);
        let presses =
            if theme::is_compact(ui.ctx()) { self.show_compact(ui, shared) } else { self.show_full(ui, shared) };

        let (info, entry) = (shared.games[self.game], *self.entries[self.game].get(self.entry)?);
        if presses.start || shared.keyboard.pressed(&[Key::Enter]) {
            let setup = info.setup(Some(entry.stage.name), (shared.new_seed)()).ok()?;
            Some(Loading::enter(Launch { info, setup, resume: entry.resumes }, shared))
        } else if presses.scores || shared.keyboard.pressed(&[Key::B]) {
            Some(Change::Push(Screen::Scores(Scores::new(info, entry.row))))
        } else {
            presses.quit.then_some(Change::Quit)
        }
    }

    /// Every game's card, side by side.
    fn show_full(&mut self, ui: &Ui, shared: &mut Shared) -> Presses {
        let page = Rect::from_center_size(ui.max_rect().center(), theme::SMALLEST);
        Pen::new(TITLE, GOLD).paint(ui.painter(), "THRONG", Align2::CENTER_CENTER, page.center_top() + vec2(0.0, 48.0));
        let motto = "Four games, and a great many enemies";
        Pen::new(BODY, DIM).paint(ui.painter(), motto, Align2::CENTER_CENTER, page.center_top() + vec2(0.0, 108.0));

        let row = vec2(228.0, theme::button_height(ui.ctx()));
        volume::show(ui, Align2::RIGHT_TOP.align_size_within_rect(row, ui.max_rect().shrink(theme::MARGIN)), shared);

        let mut start = false;
        let (games, room) = (shared.games.len() as f32, ui.max_rect().width().max(page.width()) - GAP);
        let size = vec2(CARD.x.min((room / games - GAP).floor()), CARD.y);
        let left = page.center().x - (games * (size.x + GAP) - GAP) / 2.0;
        for (game, info) in shared.games.iter().enumerate() {
            let card = Rect::from_min_size(pos2(left + game as f32 * (size.x + GAP), page.top() + 134.0), size);
            paint_card(ui.painter(), card, info, game == self.game);
            start |= self.show_entries(ui, card, game);
        }

        let footer = Rect::from_min_max(
            pos2(page.left() + INSET, page.top() + 146.0 + CARD.y),
            pos2(page.right() - INSET, page.bottom() - 10.0),
        );
        let entry = self.entries[self.game].get(self.entry);
        let [scores, quit] =
            entry.map_or([false; 2], |&entry| show_footer(ui, footer, shared.games[self.game], entry, shared));
        Presses { start, scores, quit }
    }

    /// The buttons at the foot of a card. Returns whether one was clicked, which is then the one chosen.
    fn show_entries(&mut self, ui: &Ui, card: Rect, game: usize) -> bool {
        let entries = &self.entries[game];
        let rows = entries.last().map_or(0, |entry| entry.row + 1);
        let mut clicked = false;
        for (place, entry) in entries.iter().enumerate() {
            let top = row_top(ui.ctx(), card, rows - entry.row);
            let row = Rect::from_min_size(
                pos2(card.left() + 14.0, top),
                vec2(card.width() - 28.0, theme::button_height(ui.ctx())),
            );
            let shares_row = place > 0 && entries[place - 1].row == entry.row;
            let (button, label) = match (entry.resumes, shares_row) {
                (true, _) if rows == 1 => (row.with_max_x(row.right() - 62.0), "Continue".to_owned()),
                // A narrow card has no room for the word.
                (true, _) if card.width() < CARD.x => {
                    (row.with_max_x(row.right() - 62.0), entry.stage.title.to_owned())
                }
                (true, _) => (row.with_max_x(row.right() - 62.0), format!("Continue {}", entry.stage.title)),
                (false, true) => (row.with_min_x(row.right() - 56.0), "New".to_owned()),
                (false, false) if rows == 1 => (row, "Play".to_owned()),
                (false, false) => (row, entry.stage.title.to_owned()),
            };
            let lit = (game, place) == (self.game, self.entry);
            let response = widgets::button_at(ui, button, Id::unique(("entry", game, place)), &label, lit);
            if response.clicked() || widgets::is_pointed_at(&response) {
                (self.game, self.entry) = (game, place);
            }
            clicked |= response.clicked();
        }
        clicked
    }
}

/// The title and the blurb, and a picture in whatever room the buttons leave.
fn paint_card(painter: &Painter, card: Rect, info: &GameInfo, lit: bool) {
    painter.rect(card, 6.0, PANEL, Stroke::new(2.0, if lit { GOLD } else { EDGE }), StrokeKind::Inside);
    let title = Pen::new(HEADING, if lit { GOLD } else { TEXT });
    let title = title.paint(painter, info.title, Align2::CENTER_TOP, card.center_top() + vec2(0.0, 8.0));
    let blurb = Pen::new(theme::small(painter.ctx()), DIM).wrapped(card.width() - 24.0).centered();
    let blurb = blurb.paint(painter, info.blurb, Align2::CENTER_TOP, title.center_bottom() + vec2(0.0, 2.0));
    let top = (card.top() + if theme::is_compact(painter.ctx()) { 0.0 } else { 118.0 }).max(blurb.bottom() + 4.0);
    let picture = card.shrink(14.0).with_min_y(top).with_max_y(row_top(painter.ctx(), card, info.stages.len()) - 8.0);
    if picture.height() >= 32.0 {
        scenery::paint_cast(painter, picture, info, lit);
    }
}

/// The top of the row of buttons that is `rows` from a card's foot.
fn row_top(context: &Context, card: Rect, rows: usize) -> f32 {
    card.bottom() - 8.0 - rows as f32 * (theme::button_height(context) + 6.0)
}

/// The chosen stage's sentence and best run. Returns whether "Best runs" and "Quit" were clicked.
fn show_footer(ui: &Ui, footer: Rect, info: &GameInfo, entry: Entry, shared: &Shared) -> [bool; 2] {
    ui.painter().rect(footer, 6.0, PANEL, Stroke::new(2.0, EDGE), StrokeKind::Inside);
    let best = shared.records.scores.best(info.name, entry.stage.name).next();
    let best = best
        .map(|score| format!("Best: {} by {}", grouped(score.points), widgets::isolated(&shorten(&score.name, 20))));
    let blurb = Pen::new(BODY, TEXT).wrapped(footer.width() - 260.0).set(ui.painter(), entry.stage.blurb);
    let rise = if best.is_some() { 11.0 } else { 0.0 };
    let blurb = blurb.paint(ui.painter(), Align2::LEFT_CENTER, footer.left_center() + vec2(14.0, -rise));
    if let Some(best) = best {
        Pen::new(BODY, GOLD).paint(ui.painter(), &best, Align2::LEFT_TOP, blurb.left_bottom() + vec2(0.0, 2.0));
    }

    let mut next = footer.right_center() - vec2(14.0, 0.0);
    let mut button = |label: &str, width: f32| {
        let place = Align2::RIGHT_CENTER.anchor_size(next, vec2(width, theme::button_height(ui.ctx())));
        next.x = place.left() - 8.0;
        widgets::button_at(ui, place, Id::unique(label), label, false).clicked()
    };
    // A page in a browser is closed by its tab.
    let quit = !cfg!(target_arch = "wasm32") && button("Quit", 76.0);
    [button("Best runs", 132.0), quit]
}
