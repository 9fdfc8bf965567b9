use crate::{Throng, ThrongSystems};
use bevy::diagnostic::{Diagnostic, DiagnosticPath, Diagnostics, RegisterDiagnostic};
use bevy::prelude::*;
use throng::Filter;

/// Adds the simulation's figures to Bevy's diagnostics, once a frame, for `LogDiagnosticsPlugin` or an overlay.
#[derive(Clone, Copy, Debug, Default)]
pub struct ThrongDiagnosticsPlugin;

impl ThrongDiagnosticsPlugin {
    /// All agents.
    pub const AGENTS: DiagnosticPath = DiagnosticPath::const_new("throng/agents");
    /// Agents that are awake.
    pub const AWAKE: DiagnosticPath = DiagnosticPath::const_new("throng/awake");
    /// Agents that have entities.
    pub const ENTITIES: DiagnosticPath = DiagnosticPath::const_new("throng/entities");
    /// Milliseconds that the last step took, without the updates of `Transform`s.
    pub const STEP_TIME: DiagnosticPath = DiagnosticPath::const_new("throng/step_time");
    /// Pairs of agents that the last step tested.
    pub const PAIR_TESTS: DiagnosticPath = DiagnosticPath::const_new("throng/pair_tests");
    /// MiB that the simulation holds.
    pub const MEMORY: DiagnosticPath = DiagnosticPath::const_new("throng/memory");
    /// Sprites that the draw list drew. It is measured only with `ThrongRenderPlugin`.
    pub const DRAWN: DiagnosticPath = DiagnosticPath::const_new("throng/drawn");
    /// Draw calls that they took, for each camera. It is measured only with `ThrongRenderPlugin`.
    pub const BATCHES: DiagnosticPath = DiagnosticPath::const_new("throng/batches");
}

impl Plugin for ThrongDiagnosticsPlugin {
    fn build(&self, app: &mut App) {
        for count in [Self::AGENTS, Self::AWAKE, Self::ENTITIES, Self::PAIR_TESTS, Self::DRAWN, Self::BATCHES] {
            app.register_diagnostic(Diagnostic::new(count).with_smoothing_factor(0.0));
        }
        app.register_diagnostic(Diagnostic::new(Self::STEP_TIME).with_suffix("ms"))
            .register_diagnostic(Diagnostic::new(Self::MEMORY).with_suffix("MiB"))
            .add_systems(Last, measure_simulation.after(ThrongSystems::Despawn));
        #[cfg(feature = "render")]
        app.add_systems(Last, measure_drawing);
    }
}

fn measure_simulation(mut diagnostics: Diagnostics, throng: If<Res<Throng>>) {
    let summary = throng.profiler().summary();
    for (path, value) in [
        (ThrongDiagnosticsPlugin::AGENTS, throng.len() as f64),
        (ThrongDiagnosticsPlugin::AWAKE, throng.count(Filter::default()) as f64),
        (ThrongDiagnosticsPlugin::ENTITIES, throng.entity_count() as f64),
        (ThrongDiagnosticsPlugin::STEP_TIME, f64::from(summary.last) * 1e3),
        (ThrongDiagnosticsPlugin::PAIR_TESTS, summary.pair_tests as f64),
        (ThrongDiagnosticsPlugin::MEMORY, summary.memory as f64 / f64::from(1 << 20)),
    ] {
        diagnostics.add_measurement(&path, || value);
    }
}

#[cfg(feature = "render")]
fn measure_drawing(mut diagnostics: Diagnostics, drawing: If<Res<crate::Drawing>>) {
    let stats = drawing.list.stats();
    diagnostics.add_measurement(&ThrongDiagnosticsPlugin::DRAWN, || stats.drawn.into());
    diagnostics.add_measurement(&ThrongDiagnosticsPlugin::BATCHES, || stats.batches.into());
}
