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

        /// <summary>Gives the world its input for the next tick.</summary>
        protected abstract void Steer();

        protected sealed override void BeforeStep()
        {
            if (follower != null && !Holds(CameraHandle))
            {
                CameraHandle = Host.World.AddCamera(Handle);
            }
            Steer();
        }

        protected sealed override void OnLeave()
        {
            if (Holds(CameraHandle))
            {
                Host.World.Remove(CameraHandle);
            }
            CameraHandle = default;
        }

        protected void LateUpdate()
        {
            if (!IsPresent)
            {
                return;
            }
            transform.WritePose(Host.World.PoseOf(Handle, Host.Share));
            if (follower != null && Holds(CameraHandle))
            {
                View view = Host.World.ViewOf(CameraHandle, Host.Share);
                follower.transform.WritePose(view.Pose);
                follower.fieldOfView = view.Fov;
            }
        }
    }
}
