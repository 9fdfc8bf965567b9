//! What reaches the speaker.

use crate::player::{Disk, Player};
use std::cell::RefCell;
use std::rc::Rc;
use throng_games::files::{self, Memory, Preferences};
use throng_shell::devices::{Note, SAMPLE_RATE, Speaker};
use throng_shell::eframe::egui::{Event, Key, Modifiers, PointerButton, pos2};

/// A speaker that keeps its notes for a test to take.
#[derive(Clone, Default)]
pub(crate) struct Ear(Rc<RefCell<Vec<Note>>>);

impl Speaker for Ear {
    fn play(&mut self, note: Note) {
        self.0.borrow_mut().push(note);
    }
}

impl Ear {
    fn on(player: &mut Player) -> Self {
        let ear = Self::default();
        player.shell.set_speaker(Some(Box::new(ear.clone())));
        ear
    }

    pub(crate) fn gains(&self) -> Vec<f32> {
        self.0.take().iter().map(|note| note.gains[0]).collect()
    }
}

fn click(player: &mut Player, x: f32, y: f32) {
    let (pos, button, modifiers) = (pos2(x, y), PointerButton::Primary, Modifiers::NONE);
    player.frame(vec![Event::PointerMoved(pos)]);
    player.frame([true, false].map(|pressed| Event::PointerButton { pos, button, pressed, modifiers }).into());
    player.wait(1);
}

#[test]
fn the_volume_is_set_in_the_menu_and_in_a_pause_and_is_kept() {
    let disk = Disk::default();
    let stored = || files::fetch::<Preferences>(&disk, Preferences::FILE).unwrap().unwrap().volume;
    let mut player = Player::at_menu(disk.clone());
    let ear = Ear::on(&mut player);
    for _ in 0..3 {
        player.press(Key::Plus);
        player.wait(1);
    }
    assert!(stored() == 10 && matches!(ear.gains()[..], [softer, 1.0] if softer < 1.0));

    let mut player = Player::in_game(disk.clone());
    let ear = Ear::on(&mut player);
    player.press(Key::Escape);
    player.wait(2);
    (0..5).for_each(|_| player.press(Key::Minus));
    player.wait(2);
    ear.gains();
    player.press(Key::ArrowDown);
    assert_eq!((stored(), ear.gains()), (5, vec![0.25]));
    let switch = player.button("Sound 50%").unwrap().center();
    click(&mut player, switch.x, switch.y);
    player.press(Key::Escape);
    player.play_to_the_end();
    assert_eq!((stored(), ear.gains()), (0, vec![]));
}

#[test]
fn a_click_on_a_button_is_heard_and_so_is_a_win() {
    let mut player = Player::in_game(Memory::default());
    let ear = Ear::on(&mut player);
    click(&mut player, 640.0, 360.0);
    assert_eq!(ear.gains().len(), 0);
    click(&mut player, 1250.0, 30.0);
    assert_eq!((player.shell.title(), ear.gains().len()), ("Throng - Chase - Paused", 1));
    player.press(Key::Escape);
    player.play_to_the_end();
    let seconds = |note: &Note| note.samples.len() as f32 / SAMPLE_RATE as f32;
    assert_eq!(ear.0.take().iter().filter(|note| seconds(note) > 1.0).count(), 1);
}
