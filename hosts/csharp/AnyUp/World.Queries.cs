using System;
using System.Numerics;
using static AnyUp.AnyUpException;

namespace AnyUp
{
    public sealed unsafe partial class World
    {
        private readonly Buffer<Handle> _handles = new Buffer<Handle>();

        /// <summary>The first thing that a ray meets.</summary>
        public Hit? CastRay(Vector3 origin, Vector3 direction, float length = float.PositiveInfinity, Filter filter = default)
        {
            Hit result;
            Check(Native.anyup_cast_ray(_world, origin, direction, length, filter, &result));
            return result.Thing.IsNone ? (Hit?)null : result;
        }

        /// <summary>The first thing that a capsule touches as it moves.</summary>
        public Hit? Sweep(Capsule capsule, Vector3 travel, Filter filter = default)
        {
            Hit result;
            Check(Native.anyup_sweep(_world, capsule, travel, filter, &result));
            return result.Thing.IsNone ? (Hit?)null : result;
        }

        /// <summary>The nearest point of anything within reach.</summary>
        public Hit? Nearest(Vector3 point, float reach = float.PositiveInfinity, Filter filter = default)
        {
            Hit result;
            Check(Native.anyup_nearest(_world, point, reach, filter, &result));
            return result.Thing.IsNone ? (Hit?)null : result;
        }

        /// <summary>All that a capsule touches or lies in.</summary>
        public ReadOnlySpan<Handle> Overlapping(Capsule capsule, Filter filter = default)
        {
            nuint count = 0;
            while (_handles.Retry(Native.anyup_overlapping(_world, capsule, filter, _handles.First, _handles.Capacity, &count), count)) { }
            return _handles.Items;
        }

        /// <summary>The movers that were in a trigger during the last tick. It shares its span with <see cref="Overlapping"/>.</summary>
        public ReadOnlySpan<Handle> Inside(Handle trigger)
        {
            nuint count = 0;
            while (_handles.Retry(Native.anyup_inside(_world, trigger, _handles.First, _handles.Capacity, &count), count)) { }
            return _handles.Items;
        }

        /// <summary>Who took a pickup or first reached a goal, and when.</summary>
        public Touch? ReachedBy(Handle trigger)
        {
            Touch result;
            Check(Native.anyup_reached_by(_world, trigger, &result));
            return result.Seconds < 0 ? (Touch?)null : result;
        }

        /// <summary>The acceleration at a point. Up is against it.</summary>
        public Vector3 GravityAt(Vector3 point)
        {
            Vector3 result;
            Check(Native.anyup_gravity(_world, point, &result));
            return result;
        }
    }
}
