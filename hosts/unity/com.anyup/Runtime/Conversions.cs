using UnityEngine;
using Numerics = System.Numerics;

namespace AnyUp.Components
{
    /// <summary>Between Unity's types and System.Numerics'. The world is in Unity's axes, so no number changes.</summary>
    public static class Conversions
    {
        public static Numerics.Vector3 ToAnyUp(this Vector3 it) => new Numerics.Vector3(it.x, it.y, it.z);

        public static Vector3 ToUnity(this Numerics.Vector3 it) => new Vector3(it.X, it.Y, it.Z);

        public static Quaternion ToUnity(this Numerics.Quaternion it) => new Quaternion(it.X, it.Y, it.Z, it.W);

        public static AnyUp.Pose ReadPose(this Transform transform)
        {
            Quaternion it = transform.rotation;
            return new AnyUp.Pose(transform.position.ToAnyUp(), new Numerics.Quaternion(it.x, it.y, it.z, it.w));
        }

        public static void WritePose(this Transform transform, AnyUp.Pose pose) =>
            transform.SetPositionAndRotation(pose.Position.ToUnity(), pose.Rotation.ToUnity());
    }
}
