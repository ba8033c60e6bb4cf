using System;
using System.Linq;
using System.Numerics;
using System.Text;

namespace AnyUp.Tests
{
    /// <summary>Each public method is a test.</summary>
    internal static partial class Games
    {
        private const float Dt = 1f / 60;

        public static void AWalkerGoesForwardAndRightAsUnityHasThem()
        {
            using World world = Yard(out _);
            var turnedRight = Quaternion.CreateFromAxisAngle(Vector3.UnitY, MathF.PI / 2);
            Handle fox = world.AddWalker(Vector3.Zero, new WalkerSettings { Speed = 3 });
            Handle yak = world.AddWalker(new Pose(new Vector3(5, 0, 0), turnedRight), new WalkerSettings { Preset = WalkerPreset.Heavy, Speed = 2 });
            world.Control(fox, new WalkerInput { Forward = 1 });
            world.Control(yak, new WalkerInput { Forward = 1 });
            Run(world, 120);
            Near(world.StateOf(fox).Velocity, new Vector3(0, 0, 3));
            Near(world.StateOf(yak).Velocity, new Vector3(2, 0, 0));
            Near(Vector3.Transform(Vector3.UnitZ, world.PoseOf(yak).Rotation), Vector3.UnitX);
        }

        public static void TypedSettingsGoInAndComeBack()
        {
            using World world = Yard(out Handle floor);
            Handle fox = world.AddWalker(Vector3.Zero, name: "Füchsin");
            var settings = new WalkerSettings { Up = WalkerUp.Surface, AirJumps = 2, Solid = false, Layers = 5 };
            world.Set(fox, settings);
            world.Set(floor, new TerrainSettings { Conveyor = new Vector3(1, 0, 2) });
            Holds(settings.Up == WalkerUp.Surface && settings.Speed == null && world.Find("Füchsin") == fox);
            Holds(world.Get(fox, "up").Word == "surface" && (long)world.Get(fox, "air_jumps") == 2 && !(bool)world.Get(fox, "solid"));
            Holds(world.SettingsOf(fox).Single(it => it.Name == "speed") is { Unit: "m/s", Least: 0, Default: { Number: 6 } });
            Run(world, 60);
            Near(world.StateOf(fox).Velocity, new Vector3(1, 0, 2));
        }

        public static void RefusalsAreExceptionsThatNameTheCause()
        {
            World world = Yard(out Handle floor);
            Holds(Refusal(() => world.AddWalker(new Vector3(float.NaN))) is AnyUpException { Status: Status.BadValue });
            Holds(Refusal(() => world.AddWalker(Vector3.Zero, new WalkerSettings { Radius = -1 })).Message.Contains("`radius`"));
            world.Remove(floor);
            Holds(Refusal(() => world.PoseOf(floor)) is AnyUpException { Status: Status.StaleHandle });
            world.Dispose();
            Holds(Refusal(() => world.Step(Dt)) is ObjectDisposedException);
        }

        public static void AWarmTickMakesNoGarbage()
        {
            using World world = Yard(out Handle floor);
            Handle fox = world.AddWalker(Vector3.Zero), camera = world.AddCamera(fox);
            (Handle[] things, Pose[] poses, int seen) = (new[] { fox, camera }, new Pose[2], 0);
            void Play()
            {
                for (int tick = 0; tick < 100; tick++)
                {
                    world.Control(fox, new WalkerInput { Toward = world.Stick(camera, 0.1f, 0), Jump = tick < 9 });
                    world.Step(Dt);
                    world.PosesOf(things, 0.5f, poses);
                    seen += world.Events().Length * world.Movers().Length * world.Blades(floor, Vector3.Zero, 2).Length;
                    Holds(world.CastRay(Vector3.One, -Vector3.UnitY, filter: new Filter { GroundOnly = true })?.Thing == floor);
                }
            }
            Play();
            long before = GC.GetAllocatedBytesForCurrentThread();
            Play();
            Holds(GC.GetAllocatedBytesForCurrentThread() == before && seen > 0);
        }

        public static void CutGrassAndAThrownRockComeBackFromASave()
        {
            using World first = Yard(out Handle floor), second = Yard(out Handle twin);
            first.Act(first.AddProp(Vector3.UnitY, name: "rock"), Push.Launch, new Vector3(0, 9.81f, 2));
            Holds(first.Cut(Vector3.Zero, 3).Blades > 0);
            Run(first, 30);
            using (Snapshot taken = first.TakeSnapshot(), loaded = Snapshot.Load(taken.Save()))
            {
                Holds(second.Restore(loaded) == 0);
            }
            Run(second, 30);
            Near(second.PoseOf(second.Find("rock")).Position, new Vector3(0, 1 + 9.81f / 2, 2));
            Holds(second.GrassHeight(twin, Vector3.Zero, 1) < 0.5f * first.GrassHeight(floor, new Vector3(9, 0, 0), 1));
        }

        public static void ShipsLapALevelThatWasGivenAsBytes()
        {
            const string Level = "track = [{ points = [[60, 0, 0], [0, 0, 60], [-60, 0, 0], [0, 0, -60]] }]\nrace = { grid = true, laps = 1 }";
            using World world = World.Open("oval.toml", Encoding.UTF8.GetBytes(Level + "\nracer = [{}]"), axes: Axes.Unity);
            Handle ship = world.AddRacer(Vector3.Zero, new RacerSettings { TopSpeed = 50 });
            world.Remove(world.Find("racer1"));
            world.SetDriver(ship, new DriverSettings());
            Run(world, 15 * 60);
            Holds(world.RaceState().Over && world.Standings()[0].Racer == ship && world.Standings()[0].FinishTime > 0);
            Near(world.DeckAt(10).Up, Vector3.UnitY);
        }

        public static void APeerThatAppliesTheEditsKeepsInStep()
        {
            using World host = Yard(out _), peer = new World(Axes.Unreal);
            Handle fox = host.AddWalker(Vector3.Zero, name: "fox");
            Handle coin = host.Add(new WorldObject { Pose = new Vector3(0, 1, 4), Trigger = new TriggerSettings { Role = TriggerRole.Pickup } });
            host.Overrule(fox, new WalkerInput { Forward = 1 });
            Holds(host.ReachedBy(coin) == null);
            for (int tick = 0; tick < 60; tick++)
            {
                host.Step(Dt);
                Array.ForEach(host.Edits(), edit => peer.Apply(edit));
                peer.Step(Dt);
            }
            Holds(peer.Hash() == host.Hash() && peer.PoseOf(peer.Find("fox")).Position.X > 400 && host.ReachedBy(coin)?.Mover == fox);
        }

        public static void ATickWithNoEditsNeedsNoNewBuffer()
        {
            using World world = Yard(out _);
            world.Step(Dt);
            Holds(world.Edits().Length == 1);
            world.Step(Dt);
            Holds(world.Edits().Length == 0);
            long before = GC.GetAllocatedBytesForCurrentThread();
            Holds(world.Edits().Length == 0 && GC.GetAllocatedBytesForCurrentThread() == before);
        }

        public static void ASaveThatOutgrowsTheLastIsWhole()
        {
            using World first = Yard(out _), second = Yard(out _);
            foreach (int walkers in new[] { 1, 20 })
            {
                Array.ForEach(Enumerable.Range(0, walkers).ToArray(), it => first.AddWalker(new Vector3(it, 0, walkers)));
                using Snapshot taken = first.TakeSnapshot(), loaded = Snapshot.Load(taken.Save());
                Holds(second.Restore(loaded) == 0 && second.Hash() == first.Hash());
            }
        }

        public static void ATorusPullsAsFarAsItsRangeFromItsTube()
        {
            using var world = new World(Axes.Unity);
            world.Add(new WorldObject { Gravity = Gravity.Torus, GravityRadius = 20, GravityTubeRadius = 4 }, new FieldSettings { Strength = 10, Range = 6 });
            Near(world.GravityAt(new Vector3(20, 9.5f, 0)), new Vector3(0, -10, 0));
            Near(world.GravityAt(new Vector3(20, 10.5f, 0)), Vector3.Zero);
        }

        public static void AViewShowsTheBladesThatASwingCut()
        {
            using World world = Yard(out Handle floor);
            using LawnView view = LawnView.Create();
            world.Swing(world.AddWalker(Vector3.Zero), 3, 90);
            world.Step(Dt);
            world.Update(view, floor, stackalloc[] { Vector3.UnitY }, 4);
            BladeBend[] bends = view.Bends.ToArray();
            BladeInstance[] cut = view.Instances.ToArray().Where((it, place) => it.Length > 0 && bends[place].Grown < 0.9f).ToArray();
            Holds(view.Replaced.Length * LawnView.Tile == bends.Length && cut.Length > 0 && cut.All(it => it.Root.Z > 0 && it.Root.Length() < 3.1f));
        }

        private static World Yard(out Handle floor)
        {
            var world = new World(Axes.Unity);
            Vector3[] corners = { new Vector3(-40, 0, -40), new Vector3(0, 0, 60), new Vector3(40, 0, -40) };
            using Shape sheet = world.Mesh(corners, stackalloc[] { 0, 1, 2 });
            floor = world.Add(new WorldObject { Shape = sheet, Grass = new GrassSettings { Density = 10 } });
            return world;
        }

        private static void Run(World world, int ticks)
        {
            while (ticks-- > 0)
            {
                world.Step(Dt);
            }
        }

        private static Exception Refusal(Action call)
        {
            try
            {
                call();
            }
            catch (Exception refusal)
            {
                return refusal;
            }
            throw new InvalidOperationException("the call was not refused");
        }

        private static void Near(Vector3 found, Vector3 right) => Holds(Vector3.Distance(found, right) < 0.01f, $"{found} is not {right}");

        private static void Holds(bool holds, string otherwise = "it does not hold")
        {
            if (!holds)
            {
                throw new InvalidOperationException(otherwise);
            }
        }
    }
}
