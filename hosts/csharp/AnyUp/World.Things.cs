using System;
using System.Linq;
using System.Numerics;
using System.Text;
using static AnyUp.AnyUpException;

namespace AnyUp
{
    public sealed unsafe partial class World
    {
        /// <summary>Every thing, from the oldest on.</summary>
        public Thing[] Things()
        {
            using var things = new Buffer<Thing>();
            nuint count = 0;
            while (things.Retry(Native.anyup_things(_world, things.First, things.Capacity, &count), count)) { }
            return things.Items.ToArray();
        }

        /// <summary>Whether a handle names something that is still here.</summary>
        public bool Contains(Handle thing) => Native.anyup_contains(_world, thing);

        /// <summary>The mover of this name, or else the oldest object that has it.</summary>
        public Handle Find(string name)
        {
            using var arena = new Arena();
            Handle thing;
            Check(Native.anyup_find(_world, arena.Text(name), &thing));
            return thing;
        }

        /// <summary>The name of a mover or an object.</summary>
        public string NameOf(Handle thing)
        {
            using var text = new Buffer<byte>();
            nuint count = 0;
            while (text.Retry(Native.anyup_name(_world, thing, text.First, text.Capacity, &count), count)) { }
            return Encoding.UTF8.GetString(text.Items[..^1]);
        }

        /// <summary>Removes anything, with the objects that hang from it.</summary>
        public void Remove(Handle thing) => Check(Native.anyup_remove(_world, thing));

        /// <summary>Stops anything, or lets it go on as it was.</summary>
        public void SetPaused(Handle thing, bool paused) => Check(Native.anyup_set_paused(_world, thing, paused));

        /// <summary>Puts a mover or an object somewhere now. It touches nothing on the way.</summary>
        public void Teleport(Handle thing, Pose pose) => Check(Native.anyup_teleport(_world, thing, pose));

        /// <summary>Where to draw a mover, an object or a camera, a share (0 to 1) of the way through the last tick.</summary>
        public Pose PoseOf(Handle thing, float share = 1)
        {
            Pose pose;
            Check(Native.anyup_poses(_world, &thing, 1, share, &pose));
            return pose;
        }

        /// <summary>The same for many things, in one call.</summary>
        public void PosesOf(ReadOnlySpan<Handle> things, float share, Span<Pose> poses)
        {
            fixed (Handle* first = things)
            fixed (Pose* to = poses[..things.Length])
            {
                Check(Native.anyup_poses(_world, first, (nuint)things.Length, share, to));
            }
        }

        /// <summary>The settings that a thing has now.</summary>
        public SettingInfo[] SettingsOf(Handle thing)
        {
            using var all = new Buffer<RawSettingInfo>();
            nuint count = 0;
            while (all.Retry(Native.anyup_settings(_world, thing, all.First, all.Capacity, &count), count)) { }
            return all.Items.ToArray().Select(raw => new SettingInfo(raw)).ToArray();
        }

        /// <summary>The value of one setting.</summary>
        public Value Get(Handle thing, string name)
        {
            using var arena = new Arena();
            RawValue value;
            Check(Native.anyup_get(_world, thing, arena.Text(name), &value));
            return new Value(value);
        }

        /// <summary>Changes some settings at once, and checks them only together.</summary>
        public void Set(Handle thing, params Settings[] settings)
        {
            using var arena = new Arena(settings);
            Check(Native.anyup_set(_world, thing, arena.Settings, arena.SettingCount));
        }

        /// <summary>An exact, solid sphere round the origin.</summary>
        public Shape Sphere(float radius) => Capsule(new Capsule { Radius = radius });

        /// <summary>An exact, solid capsule.</summary>
        public Shape Capsule(Capsule capsule)
        {
            Check(Native.anyup_shape_capsule(_world, capsule, out Shape shape));
            return shape;
        }

        /// <summary>A solid box round the origin, of this full size.</summary>
        public Shape Box(Vector3 size)
        {
            Check(Native.anyup_shape_box(_world, size, out Shape shape));
            return shape;
        }

        /// <summary>A mesh of triangles, which are three indices each. Bake any scale into the vertices.</summary>
        public Shape Mesh(ReadOnlySpan<Vector3> vertices, ReadOnlySpan<int> indices, MeshSettings? settings = null)
        {
            using var arena = new Arena(settings);
            fixed (Vector3* points = vertices)
            fixed (int* corners = indices)
            {
                Check(Native.anyup_shape_mesh(_world, points, (nuint)vertices.Length, (uint*)corners, (nuint)indices.Length, arena.Settings, arena.SettingCount, out Shape shape));
                return shape;
            }
        }

        /// <summary>Adds an object, with any object, movement, terrain and field settings.</summary>
        public Handle Add(WorldObject thing, params Settings[] settings)
        {
            using var arena = new Arena(settings.Append<Settings?>(thing.Grass).Append(thing.Trigger).ToArray());
            var field = new RawField { Gravity = thing.Gravity, Size = thing.GravitySize, Radius = thing.GravityRadius, Height = thing.GravityHeight, TubeRadius = thing.GravityTubeRadius };
            field.Points = arena.Pin(thing.GravityPoints);
            field.PointCount = (nuint)thing.GravityPoints.Length;
            var raw = new RawObject { Name = arena.Text(thing.Name), Parent = thing.Parent, Pose = thing.Pose, Field = field };
            (raw.Grass, raw.Trigger, raw.PaintCount) = (thing.Grass != null, thing.Trigger != null, (nuint)thing.Paint.Length);
            raw.Paint = arena.Pin(thing.Paint);
            bool held = false;
            try
            {
                thing.Shape?.DangerousAddRef(ref held);
                raw.Shape = (void*)(thing.Shape?.DangerousGetHandle() ?? IntPtr.Zero);
                Handle handle;
                Check(Native.anyup_add_object(_world, &raw, arena.Settings, arena.SettingCount, &handle));
                return handle;
            }
            finally
            {
                if (held)
                {
                    thing.Shape?.DangerousRelease();
                }
            }
        }

        /// <summary>Gives an object another shape.</summary>
        public void SetShape(Handle thing, Shape shape) => Check(Native.anyup_set_shape(_world, thing, shape));

        /// <summary>Moves an object during the next tick, so that it carries its riders.</summary>
        public void MoveTo(Handle thing, Pose pose) => Check(Native.anyup_move_to(_world, thing, pose));

        /// <summary>The corners of an object's triangles, three for each, in its own frame.</summary>
        public Vector3[] TrianglesOf(Handle thing)
        {
            using var corners = new Buffer<Vector3>();
            nuint count = 0;
            while (corners.Retry(Native.anyup_triangles(_world, thing, corners.First, corners.Capacity, &count), count)) { }
            return corners.Items.ToArray();
        }
    }
}
