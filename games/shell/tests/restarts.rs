//! Restarting leaves nothing behind. It is a program of its own, so that no other test adds to the bytes in use.

#[path = "../../rules/tests/frame/chase.rs"]
#[expect(dead_code, reason = "it is shared with other tests, which use all of it")]
mod chase;
#[path = "screens/player.rs"]
#[expect(dead_code, reason = "it is shared with other tests, which use all of it")]
mod player;

use player::Player;
use throng_games::files::Memory;

#[global_allocator]
static ALLOCATOR: throng_alloc::Counting = throng_alloc::Counting;

#[test]
fn memory_after_fifty_restarts_is_where_it_was_after_the_first_few() {
    let mut player = Player::in_game(Memory::default());
    let mut in_use_after = |restarts| {
        for _ in 0..restarts {
            player.wait(2);
            player.restart();
        }
        throng_alloc::in_use()
    };
    // egui's caches of glyphs fill in the first few.
    let (early, late) = (in_use_after(5), in_use_after(50));
    // One run of this game is well over this, and the rest is the digits of other seeds.
    assert!(late < early + 20_000, "{early} bytes grew to {late}");
}
