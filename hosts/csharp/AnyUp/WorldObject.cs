using System;
using System.Numerics;

namespace AnyUp
{
    /// <summary>One rigid thing: ground, a field, a lawn, a trigger, or any mix of them.</summary>
    public sealed class WorldObject
    {
        /// <summary>What a save knows it by.</summary>
        public string? Name { get; set; }

        /// <summary>The mover or the object that it hangs from, if any. Its pose is then in that one's frame.</summary>
        public Handle Parent { get; set; }

        public Pose Pose { get; set; } = Vector3.Zero;

        /// <summary>Its ground.</summary>
        public Shape? Shape { get; set; }

        /// <summary>What its field pulls toward. Each kind says which of the sizes it reads.</summary>
        public Gravity Gravity { get; set; }

        public Vector3 GravitySize { get; set; }

        public float GravityRadius { get; set; }

        public float GravityHeight { get; set; }

        public float GravityTubeRadius { get; set; }

        public Vector3[] GravityPoints { get; set; } = Array.Empty<Vector3>();

        /// <summary>With these, grass grows on its shape.</summary>
        public GrassSettings? Grass { get; set; }

        /// <summary>How well that grows at each vertex of a mesh. With none, equally everywhere.</summary>
        public Growth[] Paint { get; set; } = Array.Empty<Growth>();

        /// <summary>With these, it reports the movers that come into a volume.</summary>
        public TriggerSettings? Trigger { get; set; }
    }
}
