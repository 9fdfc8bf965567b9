// Plays the guide's MonoGame listing for a few frames, on the stand-in of Engines.cs.
using System;
using Microsoft.Xna.Framework.Graphics;

static class PlayGuide
{
    static void Main()
    {
        GraphicsDevice device;
        using (var game = new HordeGame())
        {
            game.Run();
            device = game.GraphicsDevice;
        }
        if (device.Resources != 0) throw new Exception($"{device.Resources} graphics resources were not disposed");
        Console.WriteLine($"{device.SpritesOnScreen} sprites on screen");
    }
}
