using System;
using Microsoft.Win32.SafeHandles;
using static AnyUp.AnyUpException;

namespace AnyUp
{
    /// <summary>A sphere, a capsule, a box or a mesh. It can be disposed of as soon as its objects have it.</summary>
    public sealed class Shape : SafeHandleZeroOrMinusOneIsInvalid
    {
        /// <summary>For the runtime, which fills it in.</summary>
        public Shape() : base(true) { }

        protected override unsafe bool ReleaseHandle()
        {
            Native.anyup_shape_destroy((void*)handle);
            return true;
        }
    }

    /// <summary>All that the later ticks of a world depend on, for rollback and for saved games.</summary>
    public sealed class Snapshot : SafeHandleZeroOrMinusOneIsInvalid
    {
        // A save that does not fit its buffer is made twice, so each is given the room that the last one took.
        private static int s_lastSaveSize = 1 << 16;

        /// <summary>For the runtime, which fills it in.</summary>
        public Snapshot() : base(true) { }

        /// <summary>Reads what <see cref="Save"/> gave.</summary>
        public static unsafe Snapshot Load(ReadOnlySpan<byte> save)
        {
            fixed (byte* bytes = save)
            {
                Check(Native.anyup_snapshot_load(bytes, (nuint)save.Length, out Snapshot snapshot));
                return snapshot;
            }
        }

        /// <summary>It as bytes, which every later version of anyup can load.</summary>
        public unsafe byte[] Save()
        {
            using var bytes = new Buffer<byte>();
            bytes.Reserve(s_lastSaveSize);
            nuint count = 0;
            while (bytes.Retry(Native.anyup_snapshot_save(this, bytes.First, bytes.Capacity, &count), count)) { }
            s_lastSaveSize = (int)count;
            return bytes.Items.ToArray();
        }

        protected override unsafe bool ReleaseHandle()
        {
            Native.anyup_snapshot_destroy((void*)handle);
            return true;
        }
    }

    internal sealed class WorldPointer : SafeHandleZeroOrMinusOneIsInvalid
    {
        public WorldPointer() : base(true) { }

        protected override unsafe bool ReleaseHandle()
        {
            Native.anyup_world_destroy((void*)handle);
            return true;
        }
    }
}
