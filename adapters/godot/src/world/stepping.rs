//! Steps, and the signals that follow them. Handlers may free the world, so none runs while it is borrowed.

use super::{Member, ThrongWorld2D, name_of, report};
use crate::convert::{Result, alive, dictionary, refuse, vector, whole};
use crate::definitions::ThrongPickup;
use crate::game::{Game, Reach, Role};
use crate::reports::ThrongEvents;
use godot::classes::Engine;
use godot::prelude::*;
use throng::Handle;
use throng::exec::Executor;

/// A frame at a larger `Engine.time_scale` than this may lose time.
const LARGEST_TIME_SCALE: f64 = 64.0;

/// A signal that is due from a node.
pub(super) struct Notice {
    pub listener: InstanceId,
    pub signal: &'static str,
    pub arguments: Vec<Variant>,
}

#[godot_api(secondary)]
impl ThrongWorld2D {
    /// Runs steps now, each with its signals, whether or not the world is `running` or paused.
    #[func(gd_self)]
    fn step(this: Gd<Self>, #[opt(default = 1)] count: i64) {
        let is_stepping = this.bind().is_stepping;
        match if is_stepping { refuse("a step's own signal cannot step the world") } else { whole(count, "count") } {
            Ok(count) => Self::run_steps(this, count, |_| true),
            Err(error) => report(&this, "step", error),
        }
    }

    /// How many steps the world has taken.
    #[func]
    fn get_steps(&self) -> i64 {
        self.game.as_ref().map_or(0, |game| game.world.steps().cast_signed())
    }

    /// The last step's events, as `stepped` carried them.
    #[func]
    fn get_events(&mut self) -> Option<Gd<ThrongEvents>> {
        self.try_to("get_events", |game| Ok(ThrongEvents::new(game)))
    }

    /// Counts and times, which the debugger's monitors also show: `agents`, `projectiles`, `areas`, `pickups`,
    /// `step_ms`, `memory_mb`, the `speed` and `threads` that it really runs with, `dropped_steps`, `refused_spawns`,
    /// `patterns_cut_short`, the last step's `dropped_events`, and the last frame's `visible`, `drawn`, `batches` and `bands`; how many
    /// damage `numbers`, `particles` and `bolts` of lightning are showing; and `nodes_read`, which is how often a body, a
    /// layer or a prop has been looked at. It is empty until the world has started.
    #[func]
    pub fn get_stats(&self) -> VarDictionary {
        let Some(Game { world, art, .. }) = &self.game else { return VarDictionary::new() };
        let (count, frame) = (|count: usize| (count as i64).to_variant(), art.list.stats());
        let [numbers, particles, bolts] = art.effects.counts().map(count);
        dictionary([
            ("agents", count(world.len())),
            ("projectiles", count(world.projectiles().len())),
            ("areas", count(world.areas().len())),
            ("pickups", count(world.pickups().len())),
            ("step_ms", (world.profiler().last_step() * 1e3).to_variant()),
            ("memory_mb", (world.profiler().summary().memory as f64 / 1e6).to_variant()),
            ("speed", self.clock.speed().to_variant()),
            ("threads", count(self.pool.as_ref().map_or(1, Executor::threads))),
            ("dropped_steps", self.clock.dropped_steps().cast_signed().to_variant()),
            ("refused_spawns", world.refused_spawns().cast_signed().to_variant()),
            ("patterns_cut_short", world.projectiles().patterns_cut_short().cast_signed().to_variant()),
            ("nodes_read", (self.scene.sources.looks + self.scene.props.looks).cast_signed().to_variant()),
            ("dropped_events", world.events().dropped().cast_signed().to_variant()),
            ("visible", frame.visible.to_variant()),
            ("drawn", frame.drawn.to_variant()),
            ("batches", frame.batches.to_variant()),
            ("bands", count(art.list.cuts().len() + 1)),
            ("numbers", numbers),
            ("particles", particles),
            ("bolts", bolts),
        ])
    }
}

impl ThrongWorld2D {
    pub(super) fn run_frame(mut this: Gd<Self>) {
        Self::begin_watches(&mut this);
        if !(this.bind().members.is_empty() && this.bind().spawners.is_empty()) {
            this.bind_mut().does("starting", |_| Ok(()));
        }
        let is_due = |this: &Gd<Self>| this.is_inside_tree() && this.can_process() && this.bind().running;
        if is_due(&this) && this.bind().game.is_some() {
            let steps = this.bind_mut().count_steps();
            match steps {
                Ok(steps) => Self::run_steps(this, steps, is_due),
                Err(error) => report(&this, "the clock", error),
            }
        } else if this.bind().game.is_some() {
            // A world that stands is still drawn, and looks may be edited meanwhile.
            this.bind_mut().does("an edit", |game| {
                game.follow_edits(Reach::All);
                Ok(())
            });
        }
    }

    fn count_steps(&mut self) -> Result<u32> {
        if let Some(game) = &self.game {
            self.clock.govern(game.world.profiler().last_step(), game.world.len())?;
        }
        // The clock caps a frame's time, and that cap is meant for real time.
        let parts = Engine::singleton().get_time_scale().ceil().clamp(1.0, LARGEST_TIME_SCALE);
        let seconds = (self.base().get_process_delta_time() / parts) as f32;
        (0..parts as u32).map(|_| self.clock.advance(seconds)).sum()
    }

    /// Stops early if a handler frees the world, or makes `goes_on` false.
    fn run_steps(mut this: Gd<Self>, count: u32, goes_on: impl Fn(&Gd<Self>) -> bool) {
        for _ in 0..count {
            let Some(notices) = this.bind_mut().step_once() else { return };
            let is_heard = !this.get_signal_connection_list("stepped").is_empty();
            let events = is_heard.then(|| this.bind_mut().get_events()).flatten();
            this.bind_mut().is_stepping = true;
            for Notice { listener, signal, arguments } in notices {
                if let Some(mut listener) = alive::<Node>(Some(listener)).filter(|_| this.is_instance_valid()) {
                    listener.emit_signal(signal, &arguments);
                }
            }
            if let Some(events) = events.filter(|_| this.is_instance_valid()) {
                this.emit_signal("stepped", &[events.to_variant()]);
            }
            if !this.is_instance_valid() {
                return;
            }
            this.bind_mut().is_stepping = false;
            if this.is_queued_for_deletion() || !goes_on(&this) {
                break;
            }
        }
        Self::place_nodes(&this, false);
    }

    fn step_once(&mut self) -> Option<Vec<Notice>> {
        self.follow_scene_and_props();
        let warnings = self.try_to("step", |game| {
            game.follow_all_edits();
            game.hold_facings().map(|()| game.new_warnings())
        });
        for warning in warnings? {
            godot_warn!("ThrongWorld2D {}: {warning}", name_of(&self.base()));
        }
        for refusal in self.try_to("step", |game| Ok(game.pull_from_nodes()))? {
            report(&self.base(), "following a node", refusal);
        }
        let (size, padding) = (self.active_size, self.active_padding);
        self.does("goal", Game::keep_to_goal);
        self.does("active_size", |game| game.center_region(size, padding));
        self.prepare_waves();
        self.follow_effects();
        self.game.as_mut()?.world.step(self.pool.as_ref()?);
        self.does("effects", Game::show_events);
        let game = self.game.as_mut()?;
        game.close_links();
        Some(notices(game, &self.members))
    }

    /// How far through the last step things are shown.
    pub(super) fn alpha(&self) -> f32 {
        if self.running { self.clock.fraction() } else { 1.0 }
    }

    /// Moves the nodes that their agents lead; with `is_rewound`, those that lead their agents too.
    pub(super) fn place_nodes(this: &Gd<Self>, is_rewound: bool) {
        let alpha = if is_rewound { 1.0 } else { this.bind().alpha() };
        let places = this.bind().game.as_ref().map(|game| game.places_of_nodes(alpha, is_rewound));
        let (places, to_global) = (places.unwrap_or_default(), this.get_global_transform());
        if !is_rewound {
            let mut driven = std::mem::take(&mut this.clone().bind_mut().driven);
            driven.keep_to(places.iter().map(|&(node, _)| node));
            this.clone().bind_mut().driven = driven;
        }
        for (node, place) in places {
            let Some(mut node) = alive::<Node2D>(Some(node)) else { continue };
            node.set_global_position(to_global * place);
            if is_rewound {
                node.reset_physics_interpolation();
            }
        }
    }
}

fn notices(game: &Game, members: &[Member]) -> Vec<Notice> {
    let mut notices = super::waves::notices(game);
    if members.is_empty() {
        return notices;
    }
    let mut bodies: Vec<_> = game.links.iter().map(|link| (link.agent, link.node)).collect();
    // They are nearly in order.
    bodies.sort_by_key(|body| body.0);
    let mut tell = |agent: Handle, signal, arguments: &dyn Fn() -> Vec<Variant>| {
        let Ok(body) = bodies.binary_search_by_key(&agent, |body| body.0).map(|place| bodies[place].1) else { return };
        let listeners = members.iter().filter(|member| member.body == body);
        notices.extend(listeners.map(|member| Notice { listener: member.node, signal, arguments: arguments() }));
    };
    let (events, handle) = (game.world.events(), |agent| game.stamp.show(agent).to_variant());
    for hit in events.hits() {
        tell(hit.victim, "hit", &|| vec![hit.damage.to_variant(), handle(hit.attacker)]);
    }
    for graze in events.grazes() {
        tell(graze.agent, "grazed", &|| vec![vector(graze.position).to_variant(), handle(graze.owner)]);
    }
    for taken in events.collections() {
        let pickup = || game.registry.resource::<ThrongPickup>(Role::Pickup, taken.kind.0).to_variant();
        tell(taken.collector, "collected", &|| vec![pickup(), taken.value.cast_signed().to_variant()]);
    }
    events.arrivals().iter().for_each(|arrival| tell(arrival.agent, "arrived", &Vec::new));
    events.deaths().iter().for_each(|death| tell(death.agent, "died", &|| vec![handle(death.killer)]));
    notices
}
