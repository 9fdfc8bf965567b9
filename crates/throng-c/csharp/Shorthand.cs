// Short ways to write the values that are written most.
using System;

namespace Throng
{
    public partial struct Flag
    {
        /// <summary>The flag as a bool.</summary>
        public static implicit operator bool(Flag flag) => flag.Byte != 0;

        /// <summary>The bool as a flag.</summary>
        public static implicit operator Flag(bool value) => new Flag { Byte = (byte)(value ? 1 : 0) };
    }

    public partial struct Point
    {
        /// <summary>The point at these coordinates.</summary>
        public Point(float x, float y) { X = x; Y = y; }

#if UNITY_5_3_OR_NEWER
        /// <summary>Unity's vector as a point.</summary>
        public static implicit operator Point(UnityEngine.Vector2 vector) => new Point(vector.x, vector.y);

        /// <summary>The point as Unity's vector.</summary>
        public static implicit operator UnityEngine.Vector2(Point point) => new UnityEngine.Vector2(point.X, point.Y);
#endif
    }

    public partial struct Color
    {
        /// <summary>A colour, opaque by default.</summary>
        public Color(byte r, byte g, byte b, byte a = 255) { R = r; G = g; B = b; A = a; }
    }

    public partial struct Frame
    {
        /// <summary>A frame with its pivot in the middle and no core.</summary>
        public static Frame Of(uint texture, ushort x, ushort y, ushort width, ushort height) =>
            Native.throng_frame_of(texture, x, y, width, height);
    }

    public unsafe partial struct Shape
    {
        /// <summary>A circle.</summary>
        public static Shape Circle(Point center, float radius) => Native.throng_shape_circle(center, radius);

        /// <summary>An upright box between any two opposite corners.</summary>
        public static Shape Rect(Point min, Point max) => Native.throng_shape_rect(min, max);

        /// <summary>A box whose x runs along a direction.</summary>
        public static Shape TurnedRect(Point center, Point halfSize, Point direction) =>
            Native.throng_shape_turned_rect(center, halfSize, direction);

        /// <summary>Every point between two distances from a centre.</summary>
        public static Shape Ring(Point center, float inner, float outer) =>
            Native.throng_shape_ring(center, inner, outer);

        /// <summary>A slice of a circle.</summary>
        public static Shape Cone(Point apex, Point direction, float halfAngle, float range) =>
            Native.throng_shape_cone(apex, direction, halfAngle, range);

        /// <summary>Every point within a radius of a line.</summary>
        public static Shape Capsule(Point a, Point b, float radius) => Native.throng_shape_capsule(a, b, radius);

        /// <summary>A polygon of 3 to 8 corners.</summary>
        public static Shape Polygon(params Point[] corners)
        {
            fixed (Point* first = corners) return Native.throng_shape_polygon(first, (UIntPtr)(corners?.Length ?? 0));
        }
    }

    public partial struct Target
    {
        /// <summary>An agent, wherever it goes.</summary>
        public static implicit operator Target(ulong agent) => new Target { Agent = agent };

        /// <summary>A fixed point.</summary>
        public static implicit operator Target(Point point) => new Target { Point = point };
    }

    public partial struct Steering
    {
        /// <summary>Stand, unless pushed.</summary>
        public static Steering Idle => new Steering { Mode = SteeringMode.Idle };

        /// <summary>Never move: the host does.</summary>
        public static Steering Host => new Steering { Mode = SteeringMode.Host };

        /// <summary>Go straight for a target.</summary>
        public static Steering Seek(Target target) => new Steering { Mode = SteeringMode.Seek, Target = target };

        /// <summary>Go round the walls to a target.</summary>
        public static Steering RouteTo(Target target) => new Steering { Mode = SteeringMode.Route, Target = target };

        /// <summary>Go straight away from a target.</summary>
        public static Steering Flee(Target target) => new Steering { Mode = SteeringMode.Flee, Target = target };

        /// <summary>Keep a gap to a target, rim to rim.</summary>
        public static Steering KeepDistance(Target target, float distance) =>
            new Steering { Mode = SteeringMode.KeepDistance, Target = target, Distance = distance };

        /// <summary>Follow a path.</summary>
        public static Steering Path(uint id) => new Steering { Mode = SteeringMode.Path, Route = id };

        /// <summary>Follow a flow field.</summary>
        public static Steering Field(uint id) => new Steering { Mode = SteeringMode.Field, Route = id };

        /// <summary>Move at the host's velocity.</summary>
        public static Steering WithVelocity(Point velocity) =>
            new Steering { Mode = SteeringMode.Velocity, Velocity = velocity };

        /// <summary>Amble and rest by turns.</summary>
        public static Steering Wander(float distance) =>
            new Steering { Mode = SteeringMode.Wander, Distance = distance };
    }

    public sealed partial class Selection
    {
        /// <summary>A kind, and the kinds below it.</summary>
        public static Selection OfKind(uint kind) => new Selection { Kind = kind };

        /// <summary>Those that do not touch a shape.</summary>
        public static Selection Outside(Shape shape) => new Selection { Scope = Scope.Outside, Shape = shape };

        /// <summary>One agent.</summary>
        public static implicit operator Selection(ulong agent) => new Selection { Scope = Scope.One, Agent = agent };

        /// <summary>Refuses a kind, which would otherwise be taken for a handle.</summary>
        [Obsolete("A kind is no handle. Use Selection.OfKind(kind).", error: true)]
        public static implicit operator Selection(uint kind) => OfKind(kind);

        /// <summary>A list of agents.</summary>
        public static implicit operator Selection(ulong[] agents) =>
            new Selection { Scope = Scope.List, Agents = agents };

        /// <summary>Those that touch a shape.</summary>
        public static implicit operator Selection(Shape shape) => new Selection { Scope = Scope.Inside, Shape = shape };
    }

    public sealed partial class Order
    {
        /// <summary>Go to a point, and pass by any foes.</summary>
        public static Order MoveTo(Point point) => new Order { Action = OrderAction.Move, Point = point };

        /// <summary>Go to a point, and fight the foes that are met.</summary>
        public static Order AttackMove(Point point) => new Order { Action = OrderAction.AttackMove, Point = point };

        /// <summary>Go to a point and back, again and again.</summary>
        public static Order Patrol(Point point) => new Order { Action = OrderAction.Patrol, Point = point };

        /// <summary>Go after one agent, and fight no other.</summary>
        public static Order Attack(ulong target) => new Order { Action = OrderAction.Attack, Target = target };

        /// <summary>Keep near an agent.</summary>
        public static Order Follow(ulong target) => new Order { Action = OrderAction.Follow, Target = target };

        /// <summary>Stand, and attack only what comes within reach.</summary>
        public static Order Hold() => new Order { Action = OrderAction.Hold };

        /// <summary>Stand, with no orders left.</summary>
        public static Order Stop() => new Order { Action = OrderAction.Stop };
    }

    public sealed partial class Damage
    {
        /// <summary>Plain damage.</summary>
        public static implicit operator Damage(float amount) => new Damage { Amount = amount };
    }

    public sealed partial class Aim
    {
        /// <summary>The nearest agent on some layers within a range.</summary>
        public static Aim Within(float range, uint layers) =>
            new Aim { Shape = Shape.Circle(new Point(), range), Layers = layers };
    }
}
