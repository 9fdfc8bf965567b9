ids! {
    /// Names one of a world's kinds.
    KindId,
    /// Names one of a world's flow fields.
    FieldId,
    /// Names one of a world's paths.
    PathId,
    /// Names one of a world's time-sliced systems.
    SliceId,
    /// Names an order that was given in a world.
    OrderId,
}
