using System;
using System.Numerics;
using static AnyUp.AnyUpException;

namespace AnyUp
{
    public sealed unsafe partial class World
    {
        private readonly Buffer<Mover> _movers = new Buffer<Mover>();

        /// <summary>Adds a walker with its feet at a pose. Add its ground and fields first.</summary>
        public Handle AddWalker(Pose pose, WalkerSettings? settings = null, string? name = null, float speed = 0)
        {
            using var arena = new Arena(settings);
            Handle result;
            Check(Native.anyup_add_walker(_world, new RawStart { Pose = pose, Speed = speed, Name = arena.Text(name) }, arena.Settings, arena.SettingCount, &result));
            return result;
        }

        /// <summary>Adds a racer. If there is a race, it enters that.</summary>
        public Handle AddRacer(Pose pose, RacerSettings? settings = null, string? name = null, float speed = 0)
        {
            using var arena = new Arena(settings);
            Handle result;
            Check(Native.anyup_add_racer(_world, new RawStart { Pose = pose, Speed = speed, Name = arena.Text(name) }, arena.Settings, arena.SettingCount, &result));
            return result;
        }

        /// <summary>Adds a rock, a shell, a coin or a missile.</summary>
        public Handle AddProp(Pose pose, PropSettings? settings = null, string? name = null, float speed = 0)
        {
            using var arena = new Arena(settings);
            Handle result;
            Check(Native.anyup_add_prop(_world, new RawStart { Pose = pose, Speed = speed, Name = arena.Text(name) }, arena.Settings, arena.SettingCount, &result));
            return result;
        }

        /// <summary>Sets a walker's sticks and buttons. They hold until they are changed.</summary>
        public void Control(Handle walker, WalkerInput input) => Check(Native.anyup_control_walker(_world, walker, input));

        /// <summary>Sets a racer's sticks, triggers and buttons. They hold until they are changed.</summary>
        public void Control(Handle racer, RacerInput input) => Check(Native.anyup_control_racer(_world, racer, input));

        /// <summary>Holds an input that takes the place of the game's and of a walker's errand, until <see cref="HandBack"/>.</summary>
        public void Overrule(Handle walker, WalkerInput input) => Check(Native.anyup_overrule_walker(_world, walker, input));

        /// <summary>Holds an input that takes the place of the game's and of a racer's driver, until <see cref="HandBack"/>.</summary>
        public void Overrule(Handle racer, RacerInput input) => Check(Native.anyup_overrule_racer(_world, racer, input));

        /// <summary>Ends the overruling of a walker or a racer.</summary>
        public void HandBack(Handle mover) => Check(Native.anyup_hand_back(_world, mover));

        /// <summary>Puts a mover where a server or a recording says that it is. Its camera does not cut.</summary>
        public void Pin(Handle mover, Pose pose, Vector3 velocity) => Check(Native.anyup_pin(_world, mover, pose, velocity));

        /// <summary>Has a mover cut the grass in front of it in the next tick.</summary>
        public void Swing(Handle mover, float radius, float degrees) => Check(Native.anyup_swing(_world, mover, radius, degrees));

        /// <summary>Does something to a mover just before its next step.</summary>
        public void Act(Handle mover, Push push, Vector3 vector) => Check(Native.anyup_act(_world, mover, (int)push, vector));

        /// <summary>Throws a mover just before its next step, and takes away its control for a while.</summary>
        public void KnockBack(Handle mover, Vector3 velocity, float seconds) => Check(Native.anyup_knock_back(_world, mover, velocity, seconds));

        /// <summary>Turns a mover at once, with the velocity that it has.</summary>
        public void Face(Handle mover, Quaternion rotation) => Check(Native.anyup_face(_world, mover, rotation));

        /// <summary>Moves a mover and changes nothing else. The move is not swept.</summary>
        public void Shift(Handle mover, Vector3 offset) => Check(Native.anyup_shift(_world, mover, offset));

        /// <summary>Gives a walker an errand. For one that goes by points, a target is what they ride on.</summary>
        public void SetErrand(Handle walker, Errand errand, Handle target = default, ReadOnlySpan<Vector3> points = default, float radius = 0)
        {
            fixed (Vector3* first = points)
            {
                Check(Native.anyup_set_errand(_world, walker, (int)errand, target, first, (nuint)points.Length, radius));
            }
        }

        /// <summary>One mover's state.</summary>
        public Mover StateOf(Handle mover)
        {
            Mover result;
            Check(Native.anyup_mover(_world, mover, &result));
            return result;
        }

        /// <summary>Every mover's state, from the oldest on.</summary>
        public ReadOnlySpan<Mover> Movers()
        {
            nuint count = 0;
            while (_movers.Retry(Native.anyup_movers(_world, _movers.First, _movers.Capacity, &count), count)) { }
            return _movers.Items;
        }
    }
}
