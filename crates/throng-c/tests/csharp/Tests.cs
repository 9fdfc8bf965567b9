// The wrapper's own work: nested definitions, growing buffers, nulls, exceptions and lifetimes.
using System;
using System.Linq;
using System.Threading;
using Throng;

static class Tests
{
    static void Expect(bool holds, string what)
    {
        if (!holds) throw new Exception("It is false that " + what);
    }

    static T Throws<T>(Action call) where T : Exception
    {
        try { call(); }
        catch (T thrown) { return thrown; }
        throw new Exception("No " + typeof(T).Name + " was thrown");
    }

    static void Refused(Status status, string words, Action call)
    {
        ThrongException thrown = Throws<ThrongException>(call);
        Expect(thrown.Status == status && thrown.Message.Contains(words), $"{thrown} is {status} with '{words}'");
    }

    static void NestedDefinitionsArrive(World world, uint kind)
    {
        ulong prey = world.Spawn(world.AddKind(new Kind { Layers = 2, Name = "größe" }), new Point(20, 0));
        Expect(world.FindKind("größe") == kind + 1 && world.FindKind("size") == null, "names are UTF-8");
        var stun = new Effect { Kind = EffectKind.Stun };
        var bite = new Weapon { Strike = new Damage { Amount = 3, Effects = new[] { new Effect(), stun } } };
        var wait = new State { Name = "wait", Transitions = new[] { new Transition { To = "bite", Within = 30 } } };
        var states = new[] { wait, new State { Name = "bite", Attack = bite, Animation = 9 } };
        world.SetBehavior(kind, new Behavior { Aim = Aim.Within(100, 2), States = states });
        ulong hunter = world.Spawn(kind, new Point(0, 0));
        for (int step = 0; step < 60 && world.Hits().Length == 0; step++) world.Step();

        Hit hit = world.Hits().Single();
        Expect(hit.Victim == prey && hit.Damage == 3 && !hit.Fatal, "the bite lands");
        Expect((world.Statuses(prey) & Native.THRONG_STATUSES_STUN) != 0, "its second effect took");
        Expect(world.State(hunter)?.Animation == 9, "the hunter is in its second state");
    }

    static void BuffersGrowAndAreReused(World world, uint kind)
    {
        ulong[] handles = null;
        Expect(world.SpawnIn(kind, 100, Shape.Circle(new Point(), 500), ref handles) == 100, "100 are spawned");
        Expect(world.Info().Agents == 100, "the retry spawned no more");
        ulong[] before = handles;
        Expect(world.Select(Selection.OfKind(kind), ref handles) == 100 && before == handles, "the buffer is kept");
        world.TeleportMany(new Slice<ulong>(handles, 2), new[] { new Point(1, 2), new Point(3, 4) });
        world.Set(handles[1], new Overrides { Speed = 5, StopsAtWalls = false });
        Agent second = world.Read(handles)[1];
        Expect(second.Position.Y == 4 && second.Speed == 5 && second.Radius == 8 && second.IsAwake, "edits are read");
        Expect(world.DeriveKind(kind).Parent == kind, "a definition comes back");
        Point[] triangle = { new Point(0, 0), new Point(9, 0), new Point(0, 9) };
        Expect(world.Overlapping(Shape.Polygon(triangle), null).Contains(handles[0]), "a polygon finds it");
        Expect(!world.Select(Selection.Outside(Shape.Polygon(triangle))).Contains(handles[0]), "it is not outside");
        world.Steer(handles[0], Steering.WithVelocity(new Point(0, 7)));
        Expect(world.Agent(handles[0])?.Steering.Velocity.Y == 7, "a steering comes back");
        world.Steer(handles[0], Steering.Idle);
        Expect(world.Agent(handles[0])?.Steering.Mode == SteeringMode.Idle, "it stands again");
    }

    static void ColumnsAreCopies(World world, uint kind)
    {
        Expect(world.ColumnX().Length == 0, "an empty world has empty columns");
        world.SetVitals(kind, new Vitals { Health = 10 });
        ulong[] spawned = world.SpawnIn(kind, 100, Shape.Circle(new Point(), 50));
        world.Step();
        world.Despawn(spawned[0]);
        world.Damage(spawned[1], 4);

        float[] x = new float[200], kept = x, y = world.ColumnY(), health = world.ColumnHealth();
        Expect(world.ColumnX(ref x) == 99 && x == kept && y.Length == 99, "the buffer is kept");
        ulong[] handles = world.ColumnHandles();
        Point[] velocities = world.ColumnVelocities();
        Agent[] agents = world.Read(handles);
        Expect(world.ColumnKinds().SequenceEqual(agents.Select(agent => agent.Kind)), "the kinds agree");
        world.Dispose();
        for (int place = 0; place < 99; place++)
        {
            Expect(new Point(x[place], y[place]).Equals(agents[place].Position), "positions outlive the world");
            Expect(velocities[place].Equals(agents[place].Velocity), "so do velocities");
            Expect(health[place] == (handles[place] == spawned[1] ? 6 : 10), "one is hurt");
        }
        Throws<ObjectDisposedException>(() => world.ColumnX());
    }

    static void QuadsBecomeVertices()
    {
        using (var list = new DrawList())
        {
            var quad = new Instance { Size = new Point(4, 6), Source = new Texels { Width = 4, Height = 4 } };
            list.Begin(new Camera(), 1);
            list.AddInstances(100, 9, new Point(), new[] { quad });
            list.Finish();
            var sheets = new[] { new TextureSize { Texture = 9, Width = 8, Height = 16 } };
            Vertex[] vertices = list.Vertices(sheets, new Color());
            Expect(vertices.Length == 4 && vertices[2].Position.Y == 3 && vertices[2].Uv.Y == 0.25f, "it has corners");
        }
    }

    static void StaleIsOrdinaryAndTheRestThrows(World world, uint kind)
    {
        ulong gone = world.Spawn(kind, new Point());
        Expect(world.Despawn(gone) == 1 && world.Despawn(gone) == 0, "it is despawned once");
        Expect(world.Position(gone) == null && !world.MoveTo(gone, new Point()), "a stale handle has no answer");
        Expect(world.Nearest(new Point(), 1e9f, null) == null, "no one is nearest");
        world.SetWalls(new Walls { Columns = 4, Rows = 4 });
        uint field = world.AddField(new Target[] { new Point(5, 5) }, null);
        Expect(world.AddField(new Target[] { gone }, null) == Native.THRONG_NONE, "no field leads to the dead");
        Expect(!world.SetFieldGoals(field, new Target[] { gone }), "no field is turned to the dead");

        ulong hash = world.Hash();
        Refused(Status.BadNumber, "NaN", () => world.Spawn(kind, new Point(float.NaN, 0)));
        Refused(Status.ForeignHandle, "never gave out", () => world.Position(gone + (1UL << 40)));
        Refused(Status.BadEnum, "is 99", () => world.SetCap((Pool)99, 1));
        Refused(Status.NullPointer, "kind is null", () => world.AddKind(null));
        Refused(Status.NullPointer, "snapshot is null", () => world.Restore(null));
        Refused(Status.TooLarge, "agents", () => world.SpawnIn(kind, -1, Shape.Circle(new Point(), 5)));
        Refused(Status.BadSave, "cannot be read", () => World.Load(new byte[3]));
        Refused(Status.BadNumber, "-1", () => new Clock(new ClockSettings { StepSeconds = -1 }));
        Throws<ArgumentOutOfRangeException>(() => new Slice<ulong>(new ulong[1], 2));
        Throws<ArgumentException>(() => world.LaunchMany(0, new Shot[1]));
        Expect(world.Hash() == hash, "refusals change nothing");
    }

    static void ObjectsLiveUntilDisposed(World world, uint kind)
    {
        ulong agent = world.Spawn(kind, new Point(7, 0));
        var snapshot = new Snapshot();
        world.Snapshot(snapshot);
        World loaded = World.Load(world.Save());
        world.Despawn(agent);
        world.Restore(snapshot);
        Expect(loaded.Hash() == world.Hash() && loaded.Position(agent)?.X == 7, "a save and a snapshot agree");
        loaded.Dispose();
        loaded.Dispose();
        snapshot.Dispose();
        Throws<ObjectDisposedException>(loaded.Step);
        Throws<ObjectDisposedException>(() => world.Restore(snapshot));
    }

    static void FullIsOrdinary()
    {
        using (var world = new World(new Settings { MaxAgents = 1 }))
        {
            uint kind = world.AddKind(new Kind()), bolt = world.DefineProjectile(new Projectile());
            uint blast = world.DefineArea(new Area()), chest = world.DefinePickup(new Pickup { Merges = false });
            Expect(world.Spawn(kind, new Point()) != 0 && world.DropAt(chest, new Point(), 1), "there is room");
            foreach (Pool pool in new[] { Pool.Projectiles, Pool.Areas, Pool.Pickups }) world.SetCap(pool, 0);
            Expect(world.Spawn(kind, new Point()) == 0, "a spawn gives no one");
            Expect(world.SpawnMany(kind, new Point[3]).Length == 0, "so do many");
            Expect(world.Launch(bolt, new Shot()) == 0 && world.CastArea(blast, new Shot()) == 0, "nothing is fired");
            Expect(!world.DropAt(chest, new Point(), 1), "nothing is dropped");
            Expect(world.Info().RefusedSpawns == 4, "each spawn is counted once");
        }
    }

    // Its finalizer brings its world back, whose own finalizer is due as well.
    sealed class Owner
    {
        public static World Survivor;
        readonly World world = new World();

        ~Owner() { Survivor = world; }
    }

    static void AFinalizedObjectIsFreedOnce()
    {
        // On a thread of its own, so that no stack is left pointing at it.
        var maker = new Thread(() => new Owner());
        maker.Start();
        maker.Join();
        for (int round = 0; round < 100 && Owner.Survivor == null; round++)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
        Throws<ObjectDisposedException>(() => Owner.Survivor.Step());
        Owner.Survivor.Dispose();
    }

    static void ASquadGoesRoundAFence(World world, uint kind)
    {
        world.SetWalls(new Walls { Columns = 20, Rows = 20, TileSize = 10 });
        Point[] corners = { new Point(95, 0), new Point(105, 0), new Point(105, 150), new Point(95, 150) };
        world.AddObstacle(new Obstacle { Corners = corners });
        uint soldier = world.AddKind(new Kind { Radius = 4, Speed = 120 });
        ulong[] squad = world.SpawnIn(soldier, 4, Shape.Circle(new Point(30, 30), 15));
        var far = new Point(170, 30);
        Expect(world.FindPath(squad[0], far).Any(point => point.Y > 150), "the way goes round");

        uint order = world.Order(squad, new Order { Action = OrderAction.Move, Point = far });
        Expect(world.OrderOf(squad[0]) == order, "they have the order");
        for (int step = 0; step < 600 && world.FinishedOrders().Length == 0; step++) world.Step();
        Expect(world.FinishedOrders().Single().Agents == 4 && world.Count(Shape.Circle(far, 20)) == 4, "all arrive");

        world.Despawn(squad[3]);
        Expect(world.Order(squad, Order.Attack(squad[3])) == Native.THRONG_NONE, "a stale target is ordinary");
        Expect(world.Steer(squad, Steering.RouteTo(squad[0])) == 3, "a route is taken");
    }

    static void AStructureSeesUntilItFalls(World world, uint kind)
    {
        world.SetWalls(new Walls { Columns = 20, Rows = 20, TileSize = 10 });
        uint stone = world.AddKind(new Kind { Sight = 40 });
        world.SetVitals(stone, new Vitals { Health = 50 });
        ulong tower = world.Build(stone, 4, 5, 2, 3);
        Expect(world.Footprint(tower)?.Rows == 3 && world.IsSolid(new Point(55, 75)), "it stands");

        uint fog = world.AddFog(1);
        Expect(world.FogTiles(fog)[6 * 20 + 7] == (byte)Visibility.Visible, "it sees");
        world.Damage(tower, 50);
        world.Step();
        Expect(world.FogAt(fog, new Point(75, 65)) == Visibility.Explored, "what it saw is remembered");
    }

    static void ARingOfFansGrazesAndIsBombed(World world, uint kind)
    {
        ulong player = world.Spawn(world.AddKind(new Kind { Radius = 4, Layers = 2 }), new Point(100, 10));
        ulong boss = world.Spawn(kind, new Point(0, 0));
        var fan = new Pattern { Shots = 3, Spread = 0.5f, Projectile = new Projectile { Speed = 60, Graze = 5 } };
        var ring = new Pattern { Shots = 4, Ring = true, Toward = Toward.Fixed, Parts = new[] { fan } };
        var gun = new Weapon { Cooldown = 99, Pointing = Pointing.Facing, Aim = Aim.Within(500, 2), Pattern = ring };
        world.Arm(boss, world.AddWeapon(gun));
        for (int step = 0; step < 31; step++) world.Step(); // They set off after the first.
        Flight[] flights = world.SelectProjectiles(new ProjectileFilter { Owner = boss });
        for (int shot = 0; shot < 12; shot++)
        {
            double angle = shot / 3 * Math.PI / 2 + (shot % 3 - 1) * 0.5;
            Point at = flights[shot].Position;
            Expect(Math.Abs(at.X - 30 * Math.Cos(angle)) + Math.Abs(at.Y - 30 * Math.Sin(angle)) < 0.02, "it is in place");
        }

        for (int step = 0; step < 100 && world.Grazes().Length == 0; step++) world.Step();
        Expect(world.Grazes().Single().Agent == player, "one shot grazes the player");
        var bomb = new ProjectileFilter { Layers = 2, Shape = Shape.Circle(new Point(100, 0), 60) };
        Expect(world.ClearProjectiles(bomb) == 3 && world.CountProjectiles(null) == 9, "the bomb takes one fan");
    }

    static void EndlessDefinitionsAreRefused(World world, uint kind)
    {
        Projectile shell = new Projectile(), deepest = new Projectile();
        Pattern chain = new Pattern(), tree = new Pattern();
        shell.Bursts = new[] { new ProjectileBurst { Pattern = new Pattern { Projectile = shell } } };
        for (int level = 0; level < 100000; level++) chain = new Pattern { Parts = new[] { chain } };
        for (int level = 0; level < 30; level++) tree = new Pattern { Parts = new[] { tree, tree } };
        Refused(Status.TooLarge, "holds itself", () => world.DefineProjectile(shell));
        Refused(Status.TooLarge, "more than 32 deep", () => world.AddWeapon(new Weapon { Pattern = chain }));
        Refused(Status.TooLarge, "more than 1024 nested", () => world.AddWeapon(new Weapon { Pattern = tree }));

        for (int level = 0; level < 8; level++)
            deepest = new Projectile { Bursts = new[] { new ProjectileBurst { Pattern = new Pattern { Projectile = deepest } } } };
        Expect(world.DefineProjectile(deepest) == 0, "all that the library takes gets through");
    }

    static void ATimelinePlaysItsWaves(World world, uint kind)
    {
        var bats = new[] { new SpawnGroup { Kind = kind, Count = 3 } };
        var gate = new SpawnSite { Layout = SpawnLayout.Gates, Points = new[] { new Point(900, 40) } };
        var waves = new[] { new Wave { Groups = bats }, new Wave { After = WaveCue.Cleared, Groups = bats, Site = gate } };
        world.SetScreens(new[] { new PlayerScreen { Extent = new Point(200, 100) } });
        uint timeline = world.AddTimeline(new Timeline { Waves = waves });
        world.Step();
        Expect(world.WaveSpawns().Length == 3 && world.Count(Shape.Circle(new Point(), 50)) == 0, "they come unseen");
        Expect(world.WaveStatus(timeline, 1)?.Stage == WaveStage.Waiting, "the second wave waits");
        Expect(world.CallWave(timeline) && world.WaveStatus(timeline, 2) == null, "it is called, and is the last");
        world.Step();
        Expect(world.WaveSpawns().Count(spawn => spawn.Wave == 1 && spawn.Position.X == 900) == 3, "it uses the gate");
    }

    static void Main()
    {
        Action<World, uint>[] tests =
        {
            NestedDefinitionsArrive, BuffersGrowAndAreReused, StaleIsOrdinaryAndTheRestThrows, ObjectsLiveUntilDisposed,
            ColumnsAreCopies, ASquadGoesRoundAFence, AStructureSeesUntilItFalls, ARingOfFansGrazesAndIsBombed,
            EndlessDefinitionsAreRefused, ATimelinePlaysItsWaves,
        };
        foreach (Action<World, uint> test in tests)
            using (var world = new World(new Settings { Seed = 3 })) test(world, world.AddKind(new Kind()));
        QuadsBecomeVertices();
        FullIsOrdinary();
        AFinalizedObjectIsFreedOnce();

        Point[] pushes = new Separator().Pushes(new[] { new Point(0, 0), new Point(6, 0) }, new[] { 4f, 4f }, null);
        Expect(pushes[0].X == -1 && pushes[1].X == 1, "each disc takes half of the overlap");
        GC.Collect();
        GC.WaitForPendingFinalizers();

        using (var horde = new Horde())
        {
            horde.Update(0.05f, new Point(0, 0), new Point(1280, 720), false);
            Expect(horde.QuadCount == 10000 && horde.Quads[9999].Source.Width == 16, "the guide's horde is in view");
        }
        Console.WriteLine("the C# tests pass");
    }
}
