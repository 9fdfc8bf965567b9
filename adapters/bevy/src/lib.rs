//! Throng as a Bevy plugin. [`ThrongPlugin`] steps one [`throng::World`], the resource [`Throng`], in Bevy's fixed
//! schedule. Its agents come in two ways, which mix freely:
//!
//! - An entity with an [`Agent`] component is an agent, and its `Transform` is kept in step and interpolated.
//! - A horde spawned on the resource has no entities. With the feature `render`, `ThrongRenderPlugin` draws it.
//!
//! ```
//! use bevy::prelude::*;
//! use bevy_throng::prelude::*;
//!
//! fn spawn(mut commands: Commands, mut throng: ResMut<Throng>) -> Result {
//!     let zombie = throng.add_kind(Kind::default().steering(Steering::seek(Vec2::ZERO.to_array())))?;
//!     commands.spawn((Agent::new(zombie), Transform::from_xyz(300.0, 0.0, 0.0)));
//!     throng.spawn_in(zombie, 999, Shape::ring(Vec2::ZERO, 400.0, 800.0))?;
//!     Ok(())
//! }
//!
//! let mut app = App::new();
//! app.add_plugins((MinimalPlugins, ThrongPlugin::default())).add_systems(Startup, spawn).update();
//! assert_eq!(app.world().resource::<Throng>().len(), 1000);
//! ```

#![forbid(unsafe_code)]

mod agent;
#[cfg(any(feature = "gizmos", feature = "render"))]
mod cameras;
mod diagnostics;
mod executor;
#[cfg(feature = "gizmos")]
mod gizmos;
mod link;
pub mod messages;
mod plugin;
mod query;
#[cfg(feature = "render")]
mod render;
mod resource;
mod targeting;
mod transforms;

pub use agent::{Agent, KeepEntity};
pub use diagnostics::ThrongDiagnosticsPlugin;
pub use executor::ComputeExecutor;
#[cfg(feature = "gizmos")]
pub use gizmos::{ThrongGizmos, ThrongGizmosPlugin};
pub use plugin::{ThrongPlugin, ThrongSystems};
pub use query::{AgentHit, AgentQuery};
#[cfg(feature = "render")]
pub use render::{Drawing, DrawingSystems, ThrongRenderPlugin};
pub use resource::Throng;
pub use targeting::{Chosen, Targeting};
pub use throng;

/// What most games use. No name in it is also in Bevy's prelude.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_throng::prelude::*;
///
/// fn slow_the_near(mut throng: ResMut<Throng>) -> Result {
///     throng.set(Shape::circle(Vec2::ZERO, 100.0), &Overrides::default().speed(10.0))?;
///     Ok(())
/// }
///
/// App::new().add_plugins((MinimalPlugins, ThrongPlugin::default())).add_systems(Update, slow_the_near).update();
/// ```
pub mod prelude {
    pub use crate::messages::*;
    pub use crate::{Agent, AgentQuery, KeepEntity, Targeting, Throng, ThrongDiagnosticsPlugin};
    #[cfg(feature = "render")]
    pub use crate::{Drawing, DrawingSystems, ThrongRenderPlugin};
    #[cfg(feature = "gizmos")]
    pub use crate::{ThrongGizmos, ThrongGizmosPlugin};
    pub use crate::{ThrongPlugin, ThrongSystems};
    pub use throng::{Kind, KindId, Layers, Overrides, Selection, Shape, Steering};
}

#[cfg(all(doctest, feature = "gizmos", feature = "render"))]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
mod manual {}
