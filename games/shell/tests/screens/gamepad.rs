//! Playing with nothing but a gamepad.

use crate::player::Player;
use throng_games::files::Memory;
use throng_shell::devices::PadButton::*;
use throng_shell::devices::{Pad, PadButton};

impl Player {
    fn grip(&mut self, buttons: &[PadButton], sticks: [[f32; 2]; 2], frames: usize) {
        let pad = buttons.iter().fold(Pad { buttons: 0, sticks }, |pad, &button| pad.with(button, true));
        self.shell.gamepads().report(0, Some(pad));
        self.wait(frames);
    }

    fn push(&mut self, buttons: &[PadButton]) {
        for &button in buttons {
            self.grip(&[button], AT_REST, 1);
            self.grip(&[], AT_REST, 2);
        }
    }

    fn tool_in_hand(&self) -> Option<u32> {
        self.session().game().hud().toolbar.iter().find(|button| button.selected).map(|button| button.id)
    }
}

const AT_REST: [[f32; 2]; 2] = [[0.0; 2]; 2];

#[test]
fn a_gamepad_starts_walks_pauses_takes_a_card_and_leaves() {
    let mut player = Player::at_menu(Memory::default());
    let stride = |player: &mut Player, tilt: f32| {
        let x = |player: &Player| player.session().scene().camera().center[0];
        player.grip(&[], [[tilt, 0.0], [0.0; 2]], 2);
        let before = x(player);
        player.wait(2);
        x(player) - before
    };
    player.push(&[South]);
    player.wait_for("Throng - Chase");
    let (full, half) = (stride(&mut player, 1.0), stride(&mut player, -0.62));
    assert!(full > 4.0 && (half / full + 0.5).abs() < 0.1, "{full} {half}");

    // A stick that is still held moves nothing in the pause menu, so this resumes.
    let down = [[0.0, 1.0], [0.0; 2]];
    player.grip(&[], down, 1);
    player.grip(&[Start], down, 3);
    assert_eq!(player.shell.title(), "Throng - Chase - Paused");
    player.grip(&[South], down, 2);
    assert_eq!(player.shell.title(), "Throng - Chase");

    player.grip(&[], AT_REST, 1);
    player.wait_for("Throng - Chase - Level up");
    player.grip(&[], [[1.0, 0.0], [0.0; 2]], 3);
    player.push(&[South]);
    // A save of this game ends with the player's speed, which only the second card makes 70.
    assert!(player.session().game().save().unwrap().ends_with(&70_f32.to_le_bytes()));
    player.wait_for("Throng - Chase - Victory");
    player.wait(2);
    player.push(&[Down, Down, South]);
    assert_eq!(player.shell.title(), "Throng");
}

#[test]
fn unplugging_the_gamepad_in_use_pauses() {
    let mut player = Player::in_game(Memory::default());
    player.push(&[West]);
    player.shell.gamepads().report(0, None);
    player.wait(1);
    assert_eq!(player.shell.title(), "Throng - Chase - Paused");
}

#[test]
fn the_bumpers_choose_a_defender_and_the_pointer_builds_it() {
    let mut player = Player::in_real_game("defense", None);
    for (bumper, tool) in [(LeftBumper, Some(5)), (RightBumper, None), (RightBumper, Some(0))] {
        player.push(&[bumper]);
        assert_eq!(player.tool_in_hand(), tool);
    }
    player.grip(&[], [[0.0; 2], [0.87, -0.49]], 11);
    player.push(&[South, East]);
    assert_eq!((player.stat("Defenders"), player.tool_in_hand()), ("1/36".into(), None));
}

#[test]
fn a_trigger_and_the_stick_draw_a_wall() {
    let mut player = Player::in_real_game("holdout", None);
    let walls = |player: &Player| {
        let world = player.session().game().world();
        world.count(world.find_kind("wall").unwrap())
    };
    player.push(&[RightBumper]);
    player.grip(&[], [[0.0; 2], [0.0, -1.0]], 3);
    player.grip(&[RightTrigger], AT_REST, 1);
    player.grip(&[RightTrigger], [[0.0; 2], [1.0, 0.0]], 3);
    assert_eq!(walls(&player), 0);
    player.grip(&[], AT_REST, 2);
    assert!(walls(&player) >= 5, "{}", walls(&player));
}
