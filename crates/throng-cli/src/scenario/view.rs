//! The part of the world that is drawn after each step.

use super::definitions::blame;
use super::document::Entry;
use super::reader::Names;
use crate::failure::Failure;
use throng::World;
use throng::draw::Camera;
use throng::tiles::Walls;

pub(super) struct View {
    camera: Camera,
    has_center: bool,
    has_zoom: bool,
}

impl View {
    pub(super) fn read(view: Entry) -> Result<Self, Failure> {
        let camera: Camera = Names::default().read(view)?;
        camera.check().map_err(|error| blame(view, error))?;
        if let Some(viewport) = view.get("viewport").filter(|_| camera.viewport.iter().any(|&side| side < 1.0)) {
            return Err(viewport.must_be("at least a pixel each way"));
        }
        Ok(Self { camera, has_center: view.get("center").is_some(), has_zoom: view.get("zoom").is_some() })
    }

    /// What the scenario leaves out is set so as to see the whole world.
    pub(super) fn camera(&self, world: &World) -> Camera {
        let spans = spans(world.walls(), || world.agents().map(|agent| (agent.position, agent.radius)));
        let mut camera = self.camera;
        if !self.has_center {
            camera.center = spans.map(|(low, high)| (low.midpoint(high) as f32).clamp(-1e9, 1e9));
        }
        if !self.has_zoom {
            let [across, down] = [0, 1].map(|axis| {
                let (center, (low, high)) = (f64::from(camera.center[axis]), spans[axis]);
                f64::from(camera.viewport[axis]) / (2.0 * (high - center).max(center - low))
            });
            camera.zoom = (across.min(down) as f32).clamp(1e-9, 1e9);
        }
        camera
    }
}

/// Along x and along y, the ends of the map, or where there is none, of the discs with a margin.
pub(crate) fn spans<Discs>(walls: Option<&Walls>, discs: impl Fn() -> Discs) -> [(f64, f64); 2]
where
    Discs: Iterator<Item = ([f32; 2], f32)>,
{
    [0, 1].map(|axis| match walls {
        Some(walls) => {
            let (low, tiles) = (f64::from(walls.origin()[axis]), [walls.columns(), walls.rows()][axis]);
            (low, low + f64::from(tiles) * f64::from(walls.tile_size()))
        }
        None => {
            let spans = discs().map(|(point, radius)| {
                let (center, reach) = (f64::from(point[axis]), 2.0 * f64::from(radius) + 1.0);
                (center - reach, center + reach)
            });
            spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0.0, 1.0))
        }
    })
}
