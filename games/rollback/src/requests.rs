//! What GGRS asks of a game.

use ggrs::{GgrsRequest, InputPredictor};
use std::net::SocketAddr;
use throng::exec::Serial;
use throng_games::{Coop, CoopInput, CoopSnapshot};

/// The types of a GGRS session that plays [`Coop`].
#[derive(Debug)]
pub struct Rollback;

impl ggrs::Config for Rollback {
    type Input = CoopInput;
    type InputPredictor = Self;
    type State = CoopSnapshot;
    type Address = SocketAddr;
}

/// A late player is guessed to walk on, and to press nothing.
impl InputPredictor<CoopInput> for Rollback {
    fn predict(previous: CoopInput) -> CoopInput {
        previous.held()
    }
}

/// Carries out one frame's requests, in order. The game stands still once it has played `last_step` steps.
///
/// # Errors
/// If the game fails.
pub fn serve(game: &mut Coop, requests: Vec<GgrsRequest<Rollback>>, last_step: u64) -> Result<(), throng_games::Error> {
    for request in requests {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                // GGRS goes round a ring of cells, so each snapshot's memory is used again.
                let mut snapshot =
                    cell.data().map(|mut old| std::mem::take(old.as_mut_dangerous())).unwrap_or_default();
                game.snapshot(&mut snapshot);
                cell.save(frame, Some(snapshot), Some(game.hash().into()));
            }
            GgrsRequest::LoadGameState { cell, .. } => {
                game.restore(&cell.data().expect("GGRS loads only what it saved"))
            }
            GgrsRequest::AdvanceFrame { inputs } if game.world().steps() < last_step => {
                game.step([inputs[0].0, inputs[1].0], &Serial)?;
            }
            GgrsRequest::AdvanceFrame { .. } => {}
        }
    }
    Ok(())
}
