using System;
using System.Numerics;
using static AnyUp.AnyUpException;

namespace AnyUp
{
    public sealed unsafe partial class World
    {
        private readonly Buffer<Blade> _blades = new Buffer<Blade>();
        private readonly Buffer<Clipping> _clippings = new Buffer<Clipping>();

        /// <summary>The blades of an object's lawn whose roots are near a point.</summary>
        public ReadOnlySpan<Blade> Blades(Handle lawn, Vector3 center, float radius)
        {
            nuint count = 0;
            while (_blades.Retry(Native.anyup_blades(_world, lawn, center, radius, _blades.First, _blades.Capacity, &count), count)) { }
            return _blades.Items;
        }

        /// <summary>Has a view follow an object's lawn, as cameras at these places see it. Every blade is drawn within the detail distance of one.</summary>
        public void Update(LawnView view, Handle lawn, ReadOnlySpan<Vector3> eyes, float detailDistance, float ahead = 0)
        {
            RawLawnArrays arrays;
            fixed (Vector3* first = eyes)
            {
                Check(Native.anyup_lawn_view_update(view, _world, lawn, first, (nuint)eyes.Length, detailDistance, ahead, &arrays));
            }
            view.Arrays = arrays;
        }

        /// <summary>The mean length of the blades of an object's lawn near a point, or 0.</summary>
        public float GrassHeight(Handle lawn, Vector3 point, float radius)
        {
            float result;
            Check(Native.anyup_grass_height(_world, lawn, point, radius, &result));
            return result;
        }

        /// <summary>Cuts every lawn with a ball.</summary>
        public Harvest Cut(Vector3 center, float radius)
        {
            Harvest result;
            Check(Native.anyup_cut_sphere(_world, center, radius, &result));
            return result;
        }

        /// <summary>Cuts every lawn with a sword's swing.</summary>
        public Harvest Cut(Vector3 center, Vector3 up, Vector3 facing, float radius, float degrees)
        {
            Harvest result;
            Check(Native.anyup_cut_arc(_world, center, up, facing, radius, degrees, &result));
            return result;
        }

        /// <summary>Blows on the grass along a direction, or with none outward as a blast does.</summary>
        public void Blow(Vector3 center, float radius, Vector3 direction = default, float seconds = 1) => Check(Native.anyup_blow(_world, center, direction, radius, seconds));

        /// <summary>The tops of the blades that were cut in the last tick, or since.</summary>
        public ReadOnlySpan<Clipping> Clippings()
        {
            nuint count = 0;
            while (_clippings.Retry(Native.anyup_clippings(_world, _clippings.First, _clippings.Capacity, &count), count)) { }
            return _clippings.Items;
        }
    }
}
