using System;
using System.Numerics;
using static AnyUp.AnyUpException;

namespace AnyUp
{
    public sealed unsafe partial class World
    {
        private readonly Buffer<Standing> _standings = new Buffer<Standing>();

        /// <summary>Begins the race along some points. With none, a route is found from the ground and the racers.</summary>
        public Handle AddRace(RaceSettings? settings = null, Vector3[]? points = null, bool open = false, Handle carrier = default, Vector3[][]? branches = null)
        {
            using var arena = new Arena(settings);
            points ??= Array.Empty<Vector3>();
            var route = new RawRoute { Points = arena.Pin(points), PointCount = (nuint)points.Length, Open = open, Carrier = carrier };
            RawBranch[] others = Array.ConvertAll(branches ?? Array.Empty<Vector3[]>(), it => new RawBranch { Points = arena.Pin(it), PointCount = (nuint)it.Length });
            route.Branches = arena.Pin(others);
            route.BranchCount = (nuint)others.Length;
            Handle result;
            Check(Native.anyup_add_race(_world, route, arena.Settings, arena.SettingCount, &result));
            return result;
        }

        /// <summary>The state of the race.</summary>
        public Race RaceState()
        {
            Race result;
            Check(Native.anyup_race(_world, &result));
            return result;
        }

        /// <summary>The points of the race's route.</summary>
        public Vector3[] Route()
        {
            using var points = new Buffer<Vector3>();
            nuint count = 0;
            while (points.Retry(Native.anyup_route(_world, points.First, points.Capacity, &count), count)) { }
            return points.Items.ToArray();
        }

        /// <summary>The deck at a distance along the race's route.</summary>
        public Deck DeckAt(float distance)
        {
            Deck result;
            Check(Native.anyup_deck_at(_world, distance, &result));
            return result;
        }

        /// <summary>Each ship's standing, from the leader down.</summary>
        public ReadOnlySpan<Standing> Standings()
        {
            nuint count = 0;
            while (_standings.Retry(Native.anyup_standings(_world, _standings.First, _standings.Capacity, &count), count)) { }
            return _standings.Items;
        }

        /// <summary>Has an AI drive a racer, or with null hands it back to the game.</summary>
        public void SetDriver(Handle racer, DriverSettings? settings)
        {
            using var arena = new Arena(settings);
            Check(settings == null ? Native.anyup_clear_driver(_world, racer) : Native.anyup_set_driver(_world, racer, arena.Settings, arena.SettingCount));
        }

        /// <summary>Takes a racer out of the race, or enters it again as a newcomer.</summary>
        public void SetRacing(Handle racer, bool racing) => Check(Native.anyup_set_racing(_world, racer, racing));

        /// <summary>Puts a racer back on the route in the next tick.</summary>
        public void Respawn(Handle racer) => Check(Native.anyup_respawn(_world, racer));

        /// <summary>Sets how many laps a racer has done.</summary>
        public void SetLaps(Handle racer, uint lapsDone) => Check(Native.anyup_set_laps(_world, racer, lapsDone));

        /// <summary>Puts a racer at rest on the route, this far along it over all laps.</summary>
        public void SetProgress(Handle racer, float progress) => Check(Native.anyup_set_progress(_world, racer, progress));

        /// <summary>Sets a racer's health, from 0 to 1. At 0 it is wrecked.</summary>
        public void SetHealth(Handle racer, float health) => Check(Native.anyup_set_health(_world, racer, health));

        /// <summary>Sets what is left in a racer's boost tank, from 0 to 1.</summary>
        public void SetBoostLeft(Handle racer, float share) => Check(Native.anyup_set_boost_left(_world, racer, share));

        /// <summary>Takes away a racer's control for a while.</summary>
        public void Stun(Handle racer, float seconds) => Check(Native.anyup_stun(_world, racer, seconds));

        /// <summary>Holds a racer to a speed, or with null frees it.</summary>
        public void SetSpeedLimit(Handle racer, float? speed) => Check(Native.anyup_set_speed_limit(_world, racer, speed ?? float.PositiveInfinity));
    }
}
