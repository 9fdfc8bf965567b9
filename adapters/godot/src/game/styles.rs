//! The styles of agents, for saves and snapshots. The library keeps them with the drawing, outside the world.

use super::{Game, Role};
use crate::convert::Result;
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use throng::draw::Pose;
use throng::{Handle, Selection, Style};

/// A style whose look is a `sprite` number, which outlasts a load.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct SavedStyle {
    sprite: u32,
    pose: Option<u8>,
    scale: f32,
    tint: [u8; 4],
    outline: [u8; 4],
    palette_row: u8,
    custom: u8,
    never_buried: bool,
    hidden: bool,
}

/// Runs of agents, in the order of spawning, that have one style.
pub type Styles = Vec<(SavedStyle, Vec<Handle>)>;

/// What the styles were last listed as, so that a snapshot in each step need not go through every agent.
#[derive(Default)]
pub struct StyleList {
    known: Rc<Styles>,
    pub is_stale: bool,
}

impl Game {
    pub fn styles(&mut self) -> Rc<Styles> {
        if std::mem::take(&mut self.styles.is_stale) {
            let (mut agents, mut runs) = (Vec::new(), Vec::<(Style, Vec<Handle>)>::new());
            self.world.select(Selection::all(), &mut agents);
            for agent in agents {
                match (self.art.looks.style(agent), runs.last_mut()) {
                    (style, _) if style == Style::default() => {}
                    (style, Some((same, run))) if style == *same => run.push(agent),
                    (style, _) => runs.push((style, vec![agent])),
                }
            }
            self.styles.known = Rc::new(runs.into_iter().map(|(style, run)| (self.saved_style(style), run)).collect());
        }
        self.styles.known.clone()
    }

    /// Gives the agents these styles, and the others none.
    pub fn set_styles(&mut self, styles: &Rc<Styles>) -> Result<()> {
        self.art.forget_the_unborn(&self.world)?;
        if std::mem::take(&mut self.styles.is_stale) || !Rc::ptr_eq(&self.styles.known, styles) {
            self.art.looks.forget_agents();
        }
        self.styles.known = styles.clone();
        for (saved, agents) in styles.iter() {
            let style = Style::default().look(self.art.look(saved.sprite)).pose(saved.pose.map(Pose));
            let style = style.scale(saved.scale).tint(saved.tint).outline(saved.outline).palette_row(saved.palette_row);
            let style = style.custom(saved.custom).never_buried(saved.never_buried).hidden(saved.hidden);
            for &agent in agents {
                if self.art.looks.style(agent) != style && self.world.contains(agent) {
                    self.art.set_style(&self.world, agent, style)?;
                }
            }
        }
        Ok(())
    }

    fn saved_style(&self, style: Style) -> SavedStyle {
        let Style { look, pose, scale, tint, outline, palette_row, custom, never_buried, hidden, .. } = style;
        let mut sprites = self.registry.all(Role::Look).map(|entry| entry.id);
        let sprite = look.and_then(|_| sprites.find(|&sprite| self.art.look(sprite) == look)).unwrap_or(0);
        let pose = pose.map(|pose| pose.0);
        SavedStyle { sprite, pose, scale, tint, outline, palette_row, custom, never_buried, hidden }
    }
}
