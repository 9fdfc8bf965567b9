use bevy::camera::visibility::RenderLayers;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

/// Views are cut off this far from the origin, so that their size stays within the simulation's limit of 1e9.
const REACH: f32 = 5e8;

type Seen = (&'static Camera, &'static Projection, &'static GlobalTransform, Option<&'static RenderLayers>);

/// What the 2D cameras see.
#[derive(SystemParam)]
pub(crate) struct Cameras<'w, 's> {
    cameras: Query<'w, 's, Seen, With<Camera2d>>,
}

impl Cameras<'_, '_> {
    /// The upright box round the views of all the active orthographic cameras that show one of `layers`.
    pub(crate) fn bounds(&self, layers: &RenderLayers) -> Option<Rect> {
        let views = self.cameras.iter().filter_map(|(camera, projection, transform, shown)| {
            let Projection::Orthographic(OrthographicProjection { area, .. }) = projection else { return None };
            let corners = [area.min, area.max, area.min.with_x(area.max.x), area.min.with_y(area.max.y)];
            let corners = corners.map(|corner| transform.transform_point(corner.extend(0.0)).truncate());
            let is_sound = corners.iter().all(|corner| corner.is_finite());
            (camera.is_active && is_sound && shown.unwrap_or_default().intersects(layers)).then_some(corners)
        });
        let corners = views.flatten().map(|corner| corner.clamp(Vec2::splat(-REACH), Vec2::splat(REACH)));
        corners.map(|corner| Rect::from_corners(corner, corner)).reduce(|a, b| a.union(b))
    }
}
