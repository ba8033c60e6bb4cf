using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using System.Text;
using static AnyUp.AnyUpException;

namespace AnyUp
{
    /// <summary>
    /// Everything that a game simulates, in the axes and units that it was made with. Use it from one
    /// thread at a time. A span that it gives is good until the same method is called again.
    /// </summary>
    public sealed unsafe partial class World : IDisposable
    {
        private readonly WorldPointer _world;
        private readonly Buffer<Event> _events = new Buffer<Event>();
        private readonly Buffer<byte> _edits = new Buffer<byte>();

        /// <summary>An empty world, which is stepped on this many threads, or with 0 on every core.</summary>
        public World(Axes axes = Axes.Gltf, int threads = 0) => Check(Native.anyup_world_create(Options(axes, threads), out _world));

        private World(WorldPointer world) => _world = world;

        /// <summary>Its time, and the ticks that its scene file asks for.</summary>
        public Clock Clock
        {
            get
            {
                Clock clock;
                Check(Native.anyup_clock(_world, &clock));
                return clock;
            }
        }

        /// <summary>A world from a scene file, a glTF level, or the name of a built-in scene.</summary>
        public static World Open(string path, Axes axes = Axes.Gltf, int threads = 0)
        {
            using var arena = new Arena();
            Check(Native.anyup_world_open(Options(axes, threads), arena.Text(path), out WorldPointer world));
            return new World(world);
        }

        /// <summary>A world from the bytes of a level, with any other files that it names, by their paths.</summary>
        public static World Open(string path, byte[] level, IReadOnlyDictionary<string, byte[]>? others = null, Axes axes = Axes.Gltf, int threads = 0)
        {
            using var arena = new Arena();
            RawFile[] files = Files(arena, path, level, others);
            Check(Native.anyup_world_open_bytes(Options(axes, threads), arena.Pin(files), (nuint)files.Length, out WorldPointer world));
            return new World(world);
        }

        /// <summary>Adds all of another level, apart from its scripts.</summary>
        public void AddLevel(string path, byte[] level, IReadOnlyDictionary<string, byte[]>? others = null)
        {
            using var arena = new Arena();
            RawFile[] files = Files(arena, path, level, others);
            Check(Native.anyup_add_level(_world, arena.Pin(files), (nuint)files.Length));
        }

        /// <summary>What looked like a mistake in the last level that was loaded, a line for each.</summary>
        public string Warnings()
        {
            using var text = new Buffer<byte>();
            nuint count = 0;
            while (text.Retry(Native.anyup_warnings(_world, text.First, text.Capacity, &count), count)) { }
            return Encoding.UTF8.GetString(text.Items[..^1]);
        }

        /// <summary>Runs one tick of this many seconds, or the rest of one that <see cref="StepTo"/> began.</summary>
        public void Step(float dt) => Check(Native.anyup_step(_world, dt));

        /// <summary>Runs a tick up to a stage, and stops before that, for the game to read and edit the world.</summary>
        public void StepTo(Stage stage, float dt) => Check(Native.anyup_step_to(_world, (int)stage, dt));

        /// <summary>What happened in the last tick.</summary>
        public ReadOnlySpan<Event> Events()
        {
            nuint count = 0;
            while (_events.Retry(Native.anyup_events(_world, _events.First, _events.Capacity, &count), count)) { }
            return _events.Items;
        }

        /// <summary>A hash of what the simulation has done. Peers that agree give the same one.</summary>
        public ulong Hash()
        {
            ulong hash;
            Check(Native.anyup_hash(_world, &hash));
            return hash;
        }

        /// <summary>Every change that the game made for the last tick, for a peer that runs the same version.</summary>
        public string[] Edits()
        {
            nuint count = 0;
            while (_edits.Retry(Native.anyup_edits(_world, _edits.First, _edits.Capacity, &count), count)) { }
            return Encoding.UTF8.GetString(_edits.Items[..^1]).Split('\n', StringSplitOptions.RemoveEmptyEntries);
        }

        /// <summary>Makes one of a peer's <see cref="Edits"/>, and returns the thing that it added, if any.</summary>
        public Handle Apply(string edit)
        {
            using var arena = new Arena();
            Handle added;
            Check(Native.anyup_apply_edit(_world, arena.Text(edit), &added));
            return added;
        }

        /// <summary>Sets the acceleration wherever no field reaches.</summary>
        public void SetDefaultGravity(Vector3? acceleration)
        {
            Vector3 given = acceleration.GetValueOrDefault();
            Check(Native.anyup_set_default_gravity(_world, acceleration.HasValue ? &given : null));
        }

        /// <summary>Its state now. Take it between ticks.</summary>
        public Snapshot TakeSnapshot()
        {
            Check(Native.anyup_snapshot_take(_world, out Snapshot snapshot));
            return snapshot;
        }

        /// <summary>Becomes what a snapshot holds. It returns how many objects were left out, because the level lacks their mesh.</summary>
        public int Restore(Snapshot snapshot)
        {
            nuint missing;
            Check(Native.anyup_restore(_world, snapshot, &missing));
            return (int)missing;
        }

        public void Dispose()
        {
            _world.Dispose();
            Array.ForEach(new IDisposable[] { _events, _edits, _movers, _handles, _standings, _blades, _clippings, _contacts }, it => it.Dispose());
        }

        private static WorldOptions Options(Axes axes, int threads) => new WorldOptions { Axes = axes, Threads = (uint)threads };

        private static RawFile[] Files(Arena arena, string path, byte[] level, IReadOnlyDictionary<string, byte[]>? others)
        {
            var all = (others ?? new Dictionary<string, byte[]>()).Prepend(new KeyValuePair<string, byte[]>(path, level));
            return all.Select(it => new RawFile { Path = arena.Text(it.Key), Bytes = arena.Pin(it.Value), Size = (nuint)it.Value.Length }).ToArray();
        }
    }
}
