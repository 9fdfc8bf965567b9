// Making and freeing each sort of object. Their other methods are generated.
#if NETCOREAPP
#pragma warning disable CS8625 // C# 7 cannot mark a reference as nullable.
#endif
using System;

namespace Throng
{
    public sealed unsafe partial class World : NativeObject
    {
        /// <summary>An empty world that steps on one thread.</summary>
        public World(Settings settings = null) =>
            Make((made, why) => Native.throng_world_new((RawSettings*)scratch.Write(settings), made, why));

        World(Slice<byte> bytes) =>
            Make((made, why) => Native.throng_world_load((byte*)scratch.Pin(bytes), (UIntPtr)bytes.Count, made, why));

        /// <summary>The world that was saved, with the same handles and ids.</summary>
        public static World Load(Slice<byte> bytes) => new World(bytes);

        internal override void Free(void* made) => Native.throng_world_free(made);
    }

    public sealed unsafe partial class Snapshot : NativeObject
    {
        /// <summary>A snapshot of an empty world.</summary>
        public Snapshot() => Make(Native.throng_snapshot_new);

        internal override void Free(void* made) => Native.throng_snapshot_free(made);
    }

    public sealed unsafe partial class Clock : NativeObject
    {
        /// <summary>A running clock at speed 1.</summary>
        public Clock(ClockSettings settings = null) =>
            Make((made, why) => Native.throng_clock_new((RawClockSettings*)scratch.Write(settings), made, why));

        internal override void Free(void* made) => Native.throng_clock_free(made);
    }

    public sealed unsafe partial class DrawList : NativeObject
    {
        /// <summary>An empty list with no looks.</summary>
        public DrawList(DrawSettings settings = null) =>
            Make((made, why) => Native.throng_draw_list_new((RawDrawSettings*)scratch.Write(settings), made, why));

        internal override void Free(void* made) => Native.throng_draw_list_free(made);
    }

    public sealed unsafe partial class Separator : NativeObject
    {
        /// <summary>A separator that works on one thread.</summary>
        public Separator() => Make(Native.throng_separator_new);

        internal override void Free(void* made) => Native.throng_separator_free(made);
    }
}
