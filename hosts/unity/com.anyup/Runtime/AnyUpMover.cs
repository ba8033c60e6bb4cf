using UnityEngine;

namespace AnyUp.Components
{
    /// <summary>A walker or a racer. It writes its own transform in each frame, and its camera's.</summary>
    public abstract class AnyUpMover : AnyUpThing
    {
        [Tooltip("A camera that follows it, if any.")]
        public Camera follower;

        /// <summary>The anyup camera that moves <see cref="follower"/>.</summary>
        public Handle CameraHandle { get; private set; }

        protected abstract Handle AddMover(World world);

        protected sealed override Handle AddTo(World world)
        {
            Handle mover = AddMover(world);
            if (world.Contains(CameraHandle))
            {
                world.SetTarget(CameraHandle, mover);
            }
            else if (follower != null)
            {
                CameraHandle = world.AddCamera(mover);
            }
            return mover;
        }

        protected void LateUpdate()
        {
            if (!IsPresent)
            {
                return;
            }
            transform.WritePose(Host.World.PoseOf(Handle, Host.Share));
            if (follower != null && !CameraHandle.IsNone)
            {
                View view = Host.World.ViewOf(CameraHandle, Host.Share);
                follower.transform.WritePose(view.Pose);
                follower.fieldOfView = view.Fov;
            }
        }

        protected void OnDestroy()
        {
            if (Host != null && Host.IsOpen && Host.World.Contains(CameraHandle))
            {
                Host.World.Remove(CameraHandle);
            }
        }
    }
}
