// 10,000 enemies that chase a player, with no engine in it. docs/csharp.md puts it on screen.
using System;
using Throng;

public sealed class Horde : IDisposable
{
    readonly World world = new World();
    readonly Clock clock = new Clock();
    readonly DrawList list = new DrawList();
    readonly Camera camera = new Camera();
    readonly ulong player;

    // The first QuadCount of these are the frame, back to front.
    public Instance[] Quads = { };
    public int QuadCount;

    // Enemies are drawn from the 16 by 16 texels at the top left of the sheet.
    public Horde()
    {
        player = world.Spawn(world.AddKind(new Kind { Steering = Steering.Host }), new Point(0, 0));
        uint zombie = world.AddKind(new Kind { Radius = 3, Speed = 40, Steering = Steering.Seek(player) });
        world.SpawnIn(zombie, 10000, Shape.Rect(new Point(-620, -340), new Point(620, 340)));

        var still = new Clip { Frames = new[] { Frame.Of(0, 0, 0, 16, 16) } };
        list.SetKind(zombie, list.AddLook(new Look { Clips = new[] { still }, Scale = 0.5f }));
    }

    public void Update(float seconds, Point playerAt, Point viewport, bool yUp)
    {
        for (uint steps = clock.Advance(seconds); steps > 0; steps--)
        {
            world.MoveTo(player, playerAt);
            world.Step();
            list.Observe(world);
        }
        camera.Viewport = viewport;
        camera.YUp = yUp;
        list.Begin(camera, clock.Info().Fraction);
        list.AddWorld(world);
        list.Finish();
        QuadCount = list.Instances(ref Quads);
    }

    public void Dispose()
    {
        list.Dispose();
        clock.Dispose();
        world.Dispose();
    }
}
