//! A field for a name, which takes typing as soon as it is shown.

use super::bidi::{BidiText, has_right_to_left};
use super::theme::{LIT, TEXT};
use crate::touch;
use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::text_edit::{TextEditOutput, TextEditState};
use eframe::egui::{
    Align2, Color32, Event, FocusDirection, FontId, Id, Key, Rect, Response, TextBuffer, TextEdit, Ui, vec2,
};
use std::collections::BTreeSet;

const FONT: FontId = FontId::proportional(18.0);

pub(crate) struct NameField {
    pub(crate) text: String,
    /// Whether the keyboard belonged to it in the frame that it was last shown in.
    pub(crate) is_typing: bool,
    /// Until the field has taken the keyboard, what has been typed for it. egui only measures a new dialog at first.
    early: Option<Vec<Event>>,
    /// The keys that went down since the field appeared. Any other that repeats is still held from play.
    fresh: BTreeSet<Key>,
    /// Whether the last key to go down was such a held one, until its letter has come.
    awaits_held: Option<bool>,
}

impl NameField {
    /// The name that is offered starts selected, so that typing replaces it.
    pub(crate) fn new(offered: &str) -> Self {
        Self {
            text: offered.to_owned(),
            is_typing: false,
            early: Some(Vec::new()),
            fresh: BTreeSet::new(),
            awaits_held: None,
        }
    }

    /// Enter or an arrow up or down ends the typing, and Tab or a click takes it up again.
    pub(crate) fn show(&mut self, ui: &mut Ui, size: [f32; 2]) -> Response {
        let id = Id::unique("name");
        ui.input_mut(|input| self.drop_held_keys(&mut input.events));
        let pressed = |key| ui.input(|input| input.key_pressed(key));
        // A phone's keyboard would cover the result, so there the field waits for a tap.
        let is_touched = touch::is_in_use(ui.ctx());
        self.early.take_if(|_| is_touched);
        if ui.is_sizing_pass() {
            ui.input(|input| self.early.iter_mut().for_each(|early| early.extend(typing(&input.events))));
        } else if let Some(early) = self.early.take().or_else(|| pressed(Key::Tab).then(Vec::new)) {
            ui.input_mut(|input| drop(input.events.splice(..0, early)));
            self.select_all(ui, id);
            // egui would have Tab move the focus on from here.
            ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        self.is_typing = self.early.is_some() || ui.memory(|memory| memory.has_focus(id));
        let is_left = pressed(Key::ArrowUp) || pressed(Key::ArrowDown);

        // egui's caret and selection need one glyph to a letter, left to right. Other names get blanks, and are painted here.
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _| {
            let text = text.as_str();
            let shown = if has_right_to_left(text) { " ".repeat(text.chars().count()) } else { text.to_owned() };
            ui.painter().layout_no_wrap(shown, FONT, TEXT)
        };
        let field = TextEdit::singleline(&mut self.text).id(id).font(FONT).layouter(&mut layouter);
        let field = field.desired_width(size[0]).min_size(size.into()).align(Align2::LEFT_CENTER);
        let mut output = field.show(ui);
        if has_right_to_left(&self.text) {
            self.paint_right_to_left(ui, &mut output);
        }
        if is_touched && output.response.clicked() {
            self.select_all(ui, id);
        }
        if is_left {
            output.response.surrender_focus();
        }
        output.response.response
    }

    fn select_all(&self, ui: &Ui, id: Id) {
        let mut state = TextEditState::default();
        state.cursor.set_char_range(Some(CCursorRange::select_all_str(&self.text)));
        state.store(ui.ctx(), id);
    }

    /// Takes out the repeats of keys that are held from play, and the letters that come with them.
    fn drop_held_keys(&mut self, events: &mut Vec<Event>) {
        let mut unread = std::mem::take(events).into_iter().peekable();
        while let Some(event) = unread.next() {
            let is_held = match &event {
                Event::Key { pressed, .. } => {
                    self.awaits_held = self.is_held(&event);
                    *pressed && self.awaits_held == Some(true)
                }
                // A letter follows its key, but for a page's first few, which come before theirs.
                Event::Text(_) => self.awaits_held.take().or_else(|| self.is_held(unread.peek()?)) == Some(true),
                _ => false,
            };
            events.extend((!is_held).then_some(event));
        }
    }

    /// `None` unless a key goes down or repeats.
    fn is_held(&mut self, event: &Event) -> Option<bool> {
        let &Event::Key { key, pressed: true, repeat, .. } = event else { return None };
        self.fresh.extend((!repeat).then_some(key));
        Some(!self.fresh.contains(&key))
    }

    /// Paints the name, its selection and its caret over the blanks, and puts the caret where a click fell.
    fn paint_right_to_left(&self, ui: &Ui, output: &mut TextEditOutput) {
        let (response, place) = (&output.response.response, output.response.rect.shrink(2.0));
        let painter = ui.painter().with_clip_rect(place);
        painter.rect_filled(place, 0.0, ui.visuals().extreme_bg_color);
        let name = BidiText::new(&painter, &self.text, &FONT, TEXT, f32::INFINITY);
        let starts: Vec<_> = self.text.char_indices().map(|(start, _)| start).chain([self.text.len()]).collect();
        let byte = |cursor: CCursor| starts.get(cursor.index.0).copied().unwrap_or(self.text.len());

        let range = output.state.cursor.char_range().unwrap_or_default();
        let caret = name.caret(byte(range.primary));
        let left = place.left() + 2.0 - (caret + 6.0 - place.width()).max(0.0);
        let bar = |from: f32, to: f32, color: Color32| {
            painter.rect_filled(Rect::from_x_y_ranges(left + from..=left + to, place.y_range()), 0.0, color);
        };
        if response.has_focus() {
            let [from, to] = range.sorted_cursors().map(byte);
            name.spans(from..to).for_each(|span| bar(span.min, span.max, LIT));
            bar(caret - 1.0, caret + 1.0, ui.visuals().text_cursor.stroke.color);
        }
        for mut shape in name.shapes() {
            shape.translate(vec2(left, (place.center().y - name.size.y / 2.0).round()));
            painter.add(shape);
        }

        if let Some(pointer) = response.interact_pointer_pos().filter(|_| !response.double_clicked()) {
            let distance = |&letter: &usize| (left + name.caret(starts[letter]) - pointer.x).abs();
            let nearest = (0..starts.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0);
            output.state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(nearest))));
            output.state.clone().store(ui.ctx(), response.id);
            ui.ctx().request_repaint();
        }
    }
}

fn typing(events: &[Event]) -> impl Iterator<Item = Event> {
    events.iter().filter(|event| matches!(event, Event::Text(_) | Event::Key { .. })).cloned()
}
