using System;
using Microsoft.Win32.SafeHandles;
using static AnyUp.AnyUpException;

namespace AnyUp
{
    /// <summary>
    /// The blades of a lawn of any size that are near some cameras, as arrays for instancing. Its spans
    /// are good until the next <see cref="World.Update"/> of it, while it is kept and not disposed of.
    /// </summary>
    public sealed unsafe class LawnView : SafeHandleZeroOrMinusOneIsInvalid
    {
        /// <summary>The places in one tile of the arrays.</summary>
        public const int Tile = 1024;

        /// <summary>For the runtime, which fills it in. Use <see cref="Create"/>.</summary>
        public LawnView() : base(true) { }

        /// <summary>The blades at rest, in their object's frame.</summary>
        public ReadOnlySpan<BladeInstance> Instances => new ReadOnlySpan<BladeInstance>(Arrays.Instances, (int)Arrays.Count);

        /// <summary>How each of them is bent and cut.</summary>
        public ReadOnlySpan<BladeBend> Bends => new ReadOnlySpan<BladeBend>(Arrays.Bends, (int)Arrays.Count);

        /// <summary>The tiles whose instances changed in the last update.</summary>
        public ReadOnlySpan<nuint> Replaced => new ReadOnlySpan<nuint>(Arrays.Replaced, (int)Arrays.ReplacedCount);

        /// <summary>The tiles whose bends changed in the last update.</summary>
        public ReadOnlySpan<nuint> Bent => new ReadOnlySpan<nuint>(Arrays.Bent, (int)Arrays.BentCount);

        /// <summary>For the shader. On a large lawn it may be less than was asked for.</summary>
        public float DetailDistance => Arrays.DetailDistance;

        internal RawLawnArrays Arrays { get; set; }

        /// <summary>A view with no blades yet. Keep one for each lawn.</summary>
        public static LawnView Create()
        {
            Check(Native.anyup_lawn_view_create(out LawnView view));
            return view;
        }

        protected override bool ReleaseHandle()
        {
            Arrays = default;
            Native.anyup_lawn_view_destroy((void*)handle);
            return true;
        }
    }
}
