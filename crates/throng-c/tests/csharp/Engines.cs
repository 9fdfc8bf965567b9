// Stands in for the parts of MonoGame and Unity that the guide uses, so that its listings are checked against the
// bindings. The MonoGame part also runs, and throws where MonoGame would. The Unity part is never run.
using System;

namespace Microsoft.Xna.Framework
{
    public struct Vector2
    {
        public float X, Y;
        public Vector2(float x, float y) { X = x; Y = y; }
        public static Vector2 operator +(Vector2 a, Vector2 b) => new Vector2(a.X + b.X, a.Y + b.Y);
        public static Vector2 operator -(Vector2 a, Vector2 b) => new Vector2(a.X - b.X, a.Y - b.Y);
        public static Vector2 operator /(Vector2 a, Vector2 b) => new Vector2(a.X / b.X, a.Y / b.Y);
        public static Vector2 operator /(Vector2 a, float b) => new Vector2(a.X / b, a.Y / b);
    }

    public struct Point
    {
        public int X, Y;
        public Vector2 ToVector2() => new Vector2(X, Y);
    }

    public struct Rectangle
    {
        public Point Size { get; }
        public Rectangle(int x, int y, int width, int height) { Size = new Point { X = width, Y = height }; }
    }

    public struct Color { public static Color Black, White, YellowGreen; }
    public class GameTime { public TimeSpan ElapsedGameTime = TimeSpan.FromSeconds(1.0 / 60); }

    public class GraphicsDeviceManager
    {
        public int PreferredBackBufferWidth = 800, PreferredBackBufferHeight = 480;
        public GraphicsDeviceManager(Game game) { game.Manager = this; }
    }

    public class Game : IDisposable
    {
        internal GraphicsDeviceManager Manager;
        Graphics.GraphicsDevice device;

        public bool IsMouseVisible { get; set; }

        // Null until the game runs.
        public Graphics.GraphicsDevice GraphicsDevice =>
            Manager != null ? device : throw new InvalidOperationException("No Graphics Device Service");

        public void Run()
        {
            if (Manager == null) throw new InvalidOperationException("No Graphics Device Service");
            var bounds = new Rectangle(0, 0, Manager.PreferredBackBufferWidth, Manager.PreferredBackBufferHeight);
            device = new Graphics.GraphicsDevice { Viewport = new Graphics.Viewport { Bounds = bounds } };
            LoadContent();
            for (int frame = 0; frame < 3; frame++)
            {
                Update(new GameTime());
                Draw(new GameTime());
            }
        }

        public void Dispose() => Dispose(true);

        protected virtual void LoadContent() { }
        protected virtual void Update(GameTime time) { }
        protected virtual void Draw(GameTime time) { }
        protected virtual void Dispose(bool disposing) { }
    }
}

namespace Microsoft.Xna.Framework.Graphics
{
    public enum SpriteEffects { None }
    public struct Viewport { public Rectangle Bounds; }

    public class GraphicsDevice
    {
        public Viewport Viewport;
        // These two are the test's own, and not MonoGame's.
        internal int Resources, SpritesOnScreen;

        public void Clear(Color color) { SpritesOnScreen = 0; }
    }

    public abstract class GraphicsResource : IDisposable
    {
        public GraphicsDevice GraphicsDevice { get; }

        protected GraphicsResource(GraphicsDevice device)
        {
            GraphicsDevice = device ?? throw new ArgumentNullException(nameof(device));
            device.Resources++;
        }

        public void Dispose() { GraphicsDevice.Resources--; }
    }

    public class Texture2D : GraphicsResource
    {
        readonly int texels;

        public Texture2D(GraphicsDevice device, int width, int height) : base(device) { texels = width * height; }

        public void SetData<T>(T[] data) where T : struct
        {
            if (data.Length != texels) throw new ArgumentException("The data does not fit the texture.");
        }
    }

    public class SpriteBatch : GraphicsResource
    {
        bool hasBegun;
        int inView;

        public SpriteBatch(GraphicsDevice device) : base(device) { }

        public void Begin() { hasBegun = true; }

        public void Draw(Texture2D texture, Vector2 position, Rectangle? source, Color color, float rotation,
            Vector2 origin, Vector2 scale, SpriteEffects effects, float depth)
        {
            if (texture == null) throw new ArgumentNullException(nameof(texture));
            if (!hasBegun) throw new InvalidOperationException("Draw was called, but Begin has not been.");
            Point screen = GraphicsDevice.Viewport.Bounds.Size;
            if (position.X >= 0 && position.X <= screen.X && position.Y >= 0 && position.Y <= screen.Y) inView++;
        }

        public void End()
        {
            GraphicsDevice.SpritesOnScreen += inView;
            hasBegun = false;
            inView = 0;
        }
    }
}

namespace Microsoft.Xna.Framework.Input
{
    public struct MouseState { public Point Position; }
    public static class Mouse { public static MouseState GetState() => default(MouseState); }
}

namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;
        public Vector2(float x, float y) { this.x = x; this.y = y; }
        public static implicit operator Vector2(Vector3 vector) => default(Vector2);
    }

    public struct Vector3 { public Vector3(float x, float y, float z) { } }
    public struct Quaternion { public static Quaternion identity; }
    public struct Matrix4x4 { public static Matrix4x4 TRS(Vector3 t, Quaternion r, Vector3 s) => default(Matrix4x4); }
    public class MonoBehaviour { }
    public class Mesh { }
    public class Material { }
    public class Transform { public Vector3 position; }
    public static class Time { public static float deltaTime; }
    public static class Mathf { public static int Min(int a, int b) => a; }

    public static class Graphics
    {
        public static void DrawMeshInstanced(Mesh mesh, int sub, Material material, Matrix4x4[] matrices, int count) { }
    }
}
