use super::*;
use throng::combat::Statuses;
use throng::{Handle, Progress, Selection, World};

/// Where a selection looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum ThrongScope {
    /// At everyone.
    All = 0,
    /// At `agent`. If that is stale, the call says so.
    One = 1,
    /// At `agents`, in their order. Those that are stale are passed over.
    List = 2,
    /// At those that touch `shape`.
    Inside = 3,
    /// At those that do not touch `shape`.
    Outside = 4,
}

choices!(ThrongScope { All, One, List, Inside, Outside });

/// Any number of agents, for one call to act on. By default everyone, sleepers included. Setting `agent`, `agents` or
/// `shape` without the scope that reads it is refused.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongSelection {
    /// The size of this struct in the caller's header.
    pub size: u32,
    /// Where it looks.
    pub scope: Unchecked<ThrongScope>,
    /// For the scope `One`.
    pub agent: ThrongHandle,
    /// For the scope `List`.
    pub agents: In<ThrongHandle>,
    /// The length of `agents`.
    pub agent_count: usize,
    /// For the scopes `Inside` and `Outside`.
    pub shape: ThrongShape,
    /// Keeps those on one of these layers.
    pub layers: ThrongLayers,
    /// Keeps those of this kind or of a kind below it, unless it is `THRONG_NONE`.
    pub kind: u32,
    /// Keeps the awake, the sleeping or both.
    pub presence: Unchecked<ThrongPresence>,
    /// Not read. It keeps the fields below out of the padding of a smaller size of this struct.
    pub unused: u64,
    /// Keeps those with this progress, if `by_progress` is set.
    pub progress: Unchecked<ThrongProgress>,
    /// Whether `progress` counts.
    pub by_progress: Flag,
    /// If not 0, keeps those with one of these statuses.
    pub with: ThrongStatuses,
    /// Keeps those with none of these statuses.
    pub without: ThrongStatuses,
}

defaults!(
    ThrongSelection,
    ThrongSelection {
        size: size_of::<ThrongSelection>() as u32,
        scope: ThrongScope::All.into(),
        agent: 0,
        agents: In::NULL,
        agent_count: 0,
        shape: ThrongShape::UNSET,
        layers: THRONG_ALL,
        kind: THRONG_NONE,
        presence: ThrongPresence::Any.into(),
        unused: 0,
        progress: ThrongProgress::Idle.into(),
        by_progress: false.into(),
        with: 0,
        without: 0,
    }
);

/// Fills a `ThrongSelection` with its defaults.
#[unsafe(no_mangle)]
pub extern "C" fn throng_selection_init(out: Out<ThrongSelection>, item_size: usize) -> ThrongStatus {
    init(out, item_size)
}

/// Reads a selection. A list of handles is put in `list`.
pub(crate) fn selection<'a>(
    agents: In<ThrongSelection>,
    world: &World,
    list: &'a mut Vec<Handle>,
) -> Outcome<Selection<'a>> {
    use ThrongScope::{All, Inside, List, One, Outside};
    let (given, context) = (definition(agents, "agents")?, Context::of(world));
    let scope: ThrongScope = given.scope.import("ThrongSelection.scope", context)?;
    // A forgotten scope would select everyone.
    for (name, is_set, is_read) in [
        ("agent", given.agent != 0, scope == One),
        ("agents", given.agent_count != 0 || !given.agents.is_null(), scope == List),
        ("shape", given.shape.form != ThrongShape::UNSET.form, matches!(scope, Inside | Outside)),
    ] {
        if is_set && !is_read {
            return Err(Failure::invalid(format!("ThrongSelection.{name} is set, but its scope is {scope:?}")));
        }
    }
    let shape = || given.shape.import("ThrongSelection.shape", context);
    let selection = match scope {
        All => Selection::all(),
        One => living(world, given.agent)?.into(),
        List => {
            context.import_list(given.agents, given.agent_count, list)?;
            list.as_slice().into()
        }
        Inside => Selection::inside(shape()?),
        Outside => Selection::outside(shape()?),
    };
    let presence = given.presence.import("ThrongSelection.presence", context)?;
    let selection = selection.layers(throng::Layers(given.layers)).presence(presence);
    let selection = selection.with(Statuses(given.with)).without(Statuses(given.without));
    let progress = given.progress.import("ThrongSelection.progress", context)?;
    if progress != Progress::Idle && !bool::from(given.by_progress) {
        return Err(Failure::invalid("ThrongSelection.progress is set, but by_progress is not".to_owned()));
    }
    let selection = if bool::from(given.by_progress) { selection.progress(progress) } else { selection };
    Ok(if given.kind == THRONG_NONE { selection } else { selection.kind(context.kind(given.kind)?) })
}

impl Object<ThrongWorld> {
    /// A call on a selection, which tells how many agents it held.
    pub(crate) fn edit(
        self,
        agents: In<ThrongSelection>,
        count: Out<usize>,
        edit: impl FnOnce(&mut World, Selection<'_>, Context) -> Outcome<usize>,
    ) -> ThrongStatus {
        self.with_scratch(|world, context, scratch| {
            let agents = selection(agents, world, &mut scratch.given)?;
            edit(world, agents, context).map(|edited| count.offer(edited))
        })
    }

    /// A call that gives each agent of a list a value of its own, and tells how many were alive.
    pub(crate) fn edit_list(
        self,
        (agents, agent_count): (In<ThrongHandle>, usize),
        count: Out<usize>,
        edit: impl FnOnce(&mut World, &[Handle]) -> Outcome<usize>,
    ) -> ThrongStatus {
        self.with_scratch(|world, context, scratch| {
            context.import_list(agents, agent_count, &mut scratch.given)?;
            edit(world, &scratch.given).map(|edited| count.offer(edited))
        })
    }

    /// A question about each agent of a selection, in the order of `throng_world_select`.
    #[inline]
    pub(crate) fn ask_each(
        self,
        agents: In<ThrongSelection>,
        ask: impl FnOnce(&World, &[Handle], Context) -> Outcome,
    ) -> ThrongStatus {
        self.with_scratch(|world, context, scratch| {
            world.select(selection(agents, world, &mut scratch.given)?, &mut scratch.found);
            ask(world, &scratch.found, context)
        })
    }
}

/// Counts a selection. Counting a kind takes constant time.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_count(
    world: Object<ThrongWorld>,
    agents: In<ThrongSelection>,
    out: Out<usize>,
) -> ThrongStatus {
    world.with_scratch(|world, _, scratch| out.put(world.count(selection(agents, world, &mut scratch.given)?)))
}

/// Gives a selection's handles: in the order given for a list, and otherwise in spawn order.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_select(
    world: Object<ThrongWorld>,
    agents: In<ThrongSelection>,
    out: Out<ThrongHandle>,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.ask_each(agents, |_, agents, context| Buffer::plain(out, capacity, count)?.fill(exported(agents, context)))
}
