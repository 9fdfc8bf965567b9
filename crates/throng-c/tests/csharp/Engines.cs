// Stands in for the parts of MonoGame and Unity that the guide uses, so that its listings are checked against the
// bindings. None of it is ever run.
namespace Microsoft.Xna.Framework
{
    public struct Vector2
    {
        public float X, Y;
        public Vector2(float x, float y) { X = x; Y = y; }
        public static Vector2 operator +(Vector2 a, Vector2 b) => a;
        public static Vector2 operator -(Vector2 a, Vector2 b) => a;
        public static Vector2 operator /(Vector2 a, Vector2 b) => a;
        public static Vector2 operator /(Vector2 a, float b) => a;
    }

    public struct Point { public Vector2 ToVector2() => default(Vector2); }
    public struct Rectangle { public Rectangle(int x, int y, int width, int height) : this() { } public Point Size; }
    public struct Color { public static Color Black, White; }
    public class GameTime { public System.TimeSpan ElapsedGameTime; }
    public class Game { public Graphics.GraphicsDevice GraphicsDevice; protected virtual void Draw(GameTime time) { } }
}

namespace Microsoft.Xna.Framework.Graphics
{
    public enum SpriteEffects { None }
    public struct Viewport { public Rectangle Bounds; }
    public class GraphicsDevice { public Viewport Viewport; public void Clear(Color color) { } }
    public class Texture2D { }

    public class SpriteBatch
    {
        public void Begin() { }
        public void End() { }
        public void Draw(Texture2D texture, Vector2 position, Rectangle? source, Color color, float rotation,
            Vector2 origin, Vector2 scale, SpriteEffects effects, float depth) { }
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
