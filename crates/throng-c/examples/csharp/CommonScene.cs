// Plays the battle of crates/throng/examples/common_scene.rs, and prints the same hash.
using System;
using Throng;

static class CommonScene
{
    const uint Player = 1, Enemies = 2;
    const uint Columns = 48, Rows = 32;

    static void Main()
    {
        using (var world = new World(new Settings { Seed = 7 }))
        {
            var solid = new byte[Columns * Rows];
            for (int tile = 0; tile < solid.Length; tile++)
                if (tile % Columns % 8 == 4 && tile / Columns % 6 < 3) solid[tile] = 1;
            world.SetWalls(new Walls { Columns = Columns, Rows = Rows, TileSize = 32, Solid = solid });

            var middle = new Point(768, 512);
            uint hero = world.AddKind(new Kind { Radius = 12, Layers = Player, Steering = Steering.Host });
            world.SetVitals(hero, new Vitals { Health = 1000, Invulnerability = 0.25f });
            ulong player = world.Spawn(hero, middle);

            uint chase = world.AddField(new Target[] { player }, null);
            uint zombie = world.AddKind(new Kind { Radius = 6, Layers = Enemies, Steering = Steering.Field(chase) });
            world.SetVitals(zombie, new Vitals { Health = 10 });
            world.SpawnIn(zombie, 2000, Shape.Ring(middle, 128, 480));

            world.AddContact(new Contact { Attackers = Enemies, Victims = Player, Damage = 2 });
            var bolt = new Projectile { Speed = 400, Damage = 6, Pierce = 2 };
            var gun = new Weapon { Cooldown = 0.125f, Aim = Aim.Within(256, Enemies), Projectile = bolt };
            world.Arm(player, world.AddWeapon(gun));

            for (int step = 0; step < 300; step++)
            {
                world.MoveTo(player, new Point(768 + step * 0.25f, 512));
                world.Step();
            }
            Console.WriteLine(world.Hash().ToString("x16"));
        }
    }
}
