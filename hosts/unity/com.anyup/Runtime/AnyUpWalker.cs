using UnityEngine;

namespace AnyUp.Components
{
    /// <summary>A character, with its origin at its feet.</summary>
    public sealed class AnyUpWalker : AnyUpMover
    {
        private WalkerInput _input;
        private Vector2 _stick;

        /// <summary>Sets its input, and a stick on its camera's screen. Call it in each frame: a tap between two ticks still counts.</summary>
        public void Control(WalkerInput input, Vector2 stick = default)
        {
            (_input, _stick) = (input, stick);
            if (IsPresent)
            {
                Host.World.Control(Handle, input);
            }
        }

        protected override Handle AddTo(World world) => world.AddWalker(transform.ReadPose(), NamedSetting.Fill(new WalkerSettings(), settings));

        protected override void Steer()
        {
            WalkerInput input = _input;
            if (Holds(CameraHandle))
            {
                input.Toward += Host.World.Stick(CameraHandle, _stick.x, _stick.y);
            }
            Host.World.Control(Handle, input);
        }
    }
}
