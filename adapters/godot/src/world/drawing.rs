//! Frames, and how single agents are drawn.

use super::{ThrongWorld2D, report};
use crate::convert::{Options, Result, alive, number, refuse, rgba, whole};
use crate::game::Game;
use crate::view::{Canvas, draw_overlays};
use godot::prelude::*;
use throng::Style;
use throng::draw::{Camera, Look, Pose};

#[godot_api(secondary)]
impl ThrongWorld2D {
    /// Changes how agents are drawn, for as long as they live. What `style` leaves out stays as it is.
    ///
    /// Its keys are `tint`, `scale`, `hidden`, `never_buried`, `custom` (0 to 255, which a shader reads as
    /// `throng_custom`), `look` (a `ThrongLook`, or `null` for the kind's) and `animation` (a name, or `null`).
    #[func]
    fn set_style(&mut self, agents: Variant, style: Variant) -> i64 {
        self.edit("set_style", &agents, |game, agents| {
            let known = ["tint", "scale", "hidden", "never_buried", "custom", "look", "animation"];
            let options = Options::new(&style, &known)?;
            let tint = options.get("tint")?.map(|tint| rgba(tint, "tint")).transpose()?;
            let scale = options.get("scale")?;
            let (hidden, never_buried) = (options.get("hidden")?, options.get("never_buried")?);
            let custom = options.get("custom")?.map(|custom| whole(custom, "custom")).transpose()?;
            let look = options.get("look")?.map(|look| game.look(&look)).transpose()?;
            let named = |name: &Variant| (!name.is_nil()).then(|| pose_named(game, &name.to_string())).transpose();
            let pose = options.variant("animation").map(named).transpose()?;
            let change = |old: Style| {
                old.tint(tint.unwrap_or(old.tint))
                    .scale(scale.unwrap_or(old.scale))
                    .hidden(hidden.unwrap_or(old.hidden))
                    .never_buried(never_buried.unwrap_or(old.never_buried))
                    .custom(custom.unwrap_or(old.custom))
                    .look(look.unwrap_or(old.look))
                    .pose(pose.unwrap_or(old.pose))
            };
            let (mut handles, art) = (Vec::new(), &mut game.art);
            game.world.select(agents, &mut handles);
            handles.into_iter().map(|agent| art.set_style(&game.world, agent, change(art.looks.style(agent)))).sum()
        })
    }

    /// Plays an animation once, on those of the agents whose look has it.
    #[func]
    fn play(&mut self, agents: Variant, animation: StringName) -> i64 {
        self.edit("play", &agents, |game, agents| {
            let pose = pose_named(game, &animation.to_string())?;
            Ok(game.art.looks.play(&game.world, agents, pose))
        })
    }

    /// Builds the picture now. It is done before every drawn frame, so only a headless run has any use for this.
    #[func]
    pub fn update_drawing(&mut self) {
        if let Err(error) = self.view().map_or(Ok(()), |view| self.draw_view(view)) {
            report(&self.base(), "drawing", error);
        }
    }
}

fn pose_named(game: &Game, name: &str) -> Result<Pose> {
    game.registry.find_pose(name).map_or_else(|| refuse(format!("no look has an animation named {name:?}")), Ok)
}

impl ThrongWorld2D {
    /// What the viewport shows of this node's space, if anything.
    fn view(&self) -> Option<Rect2> {
        let node = self.base();
        let to_screen = node.is_visible_in_tree().then(|| node.get_global_transform_with_canvas())?;
        to_screen.determinant().is_normal().then(|| to_screen.affine_inverse() * node.get_viewport_rect())
    }

    fn draw_view(&mut self, view: Rect2) -> Result<()> {
        let (node, alpha) = (self.to_gd(), self.alpha());
        let (Some(game), Some(pool)) = (&mut self.game, &self.pool) else { return Ok(()) };
        let margin = number(self.sorted_margin, "sorted_margin")?;
        let grouped = node.get_tree().get_nodes_in_group(&self.sorted_group);
        let added = game.links.iter().filter(|link| link.is_added && game.world.contains(link.agent));
        let linked = added.filter_map(|link| alive(Some(link.node)));
        let sorted = grouped.iter_shared().filter_map(|node| node.try_cast::<Node2D>().ok()).chain(linked);
        let (places, near) = (sorted.map(|node| game.placement(&node).origin), view.grow(margin));
        let cuts: Vec<_> = places.filter(|&place| near.contains_point(place)).map(|place| place.y).collect();

        let (art, layer) = (&mut game.art, Look::default().layer);
        art.list.begin(&Camera::new(view.center().to_array(), view.size.to_array()), alpha)?;
        game.world.draw_on(&mut art.looks, &mut art.list, pool)?;
        cuts.iter().zip(0..).try_for_each(|(&y, id)| art.list.cut(layer, y, id))?;
        art.list.finish_on(pool);

        let canvas = self.canvas.get_or_insert_with(|| Canvas::new(&node));
        canvas.show(&node.upcast(), art, &cuts, view);
        draw_overlays(canvas.overlay(), self.debug_draw, &game.world, view);
        Ok(())
    }
}
