using System;
using System.Numerics;
using static AnyUp.AnyUpException;

namespace AnyUp
{
    public sealed unsafe partial class World
    {
        /// <summary>Adds a camera on a walker, with follow camera settings, or on a racer, with chase camera settings.</summary>
        public Handle AddCamera(Handle target, Settings? settings = null)
        {
            using var arena = new Arena(settings);
            Handle result;
            Check(Native.anyup_add_camera(_world, target, arena.Settings, arena.SettingCount, &result));
            return result;
        }

        /// <summary>The mover that a camera follows, unless that has been removed.</summary>
        public Handle TargetOf(Handle camera)
        {
            Handle result;
            Check(Native.anyup_camera_target(_world, camera, &result));
            return result;
        }

        /// <summary>Has a camera blend over to another mover of the same kind.</summary>
        public void SetTarget(Handle camera, Handle target) => Check(Native.anyup_set_target(_world, camera, target));

        /// <summary>Turns a walker's camera to the right and upward, in degrees.</summary>
        public void Look(Handle camera, float yaw, float pitch) => Check(Native.anyup_look(_world, camera, yaw, pitch));

        /// <summary>The way on the ground that a stick points on a camera's screen, for <see cref="WalkerInput.Toward"/>. Call it before every tick.</summary>
        public Vector3 Stick(Handle camera, float right, float up)
        {
            Vector3 result;
            Check(Native.anyup_stick(_world, camera, right, up, &result));
            return result;
        }

        /// <summary>What a camera shows, a share (0 to 1) of the way through the last tick.</summary>
        public View ViewOf(Handle camera, float share = 1)
        {
            View result;
            Check(Native.anyup_view(_world, camera, share, &result));
            return result;
        }
    }
}
