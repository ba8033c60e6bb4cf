using System;
using System.Numerics;

namespace AnyUp
{
    public partial struct Handle : IEquatable<Handle>
    {
        /// <summary>Whether it names nothing, as after a query that missed.</summary>
        public readonly bool IsNone => Bits == 0;

        public static bool operator ==(Handle left, Handle right) => left.Equals(right);

        public static bool operator !=(Handle left, Handle right) => !left.Equals(right);

        public readonly bool Equals(Handle other) => Bits == other.Bits;

        public override readonly bool Equals(object? obj) => obj is Handle other && Equals(other);

        public override readonly int GetHashCode() => Bits.GetHashCode();
    }

    public partial struct Pose
    {
        public Pose(Vector3 position, Quaternion rotation) => (Position, Rotation) = (position, rotation);

        /// <summary>At a position, unturned.</summary>
        public static implicit operator Pose(Vector3 position) => new Pose(position, Quaternion.Identity);
    }
}
