using System;
using UnityEngine;

namespace AnyUp.Components
{
    /// <summary>Gives an object a gravity field. Each kind of gravity says which of the sizes it reads.</summary>
    [RequireComponent(typeof(AnyUpGround))]
    public sealed class AnyUpField : MonoBehaviour
    {
        public Gravity gravity = Gravity.Point;
        public Vector3 size;
        public float radius;

        [Tooltip("From tip to tip.")]
        public float height;

        public float tubeRadius;
        public Vector3[] points = Array.Empty<Vector3>();

        [Tooltip("Such as gravity_strength and gravity_range.")]
        public NamedSetting[] settings = Array.Empty<NamedSetting>();

        internal void Describe(WorldObject thing, Settings all)
        {
            (thing.Gravity, thing.GravitySize, thing.GravityRadius, thing.GravityHeight) = (gravity, size.ToAnyUp(), radius, height);
            thing.GravityTubeRadius = tubeRadius;
            thing.GravityPoints = Array.ConvertAll(points, it => it.ToAnyUp());
            NamedSetting.Fill(all, settings);
        }
    }
}
