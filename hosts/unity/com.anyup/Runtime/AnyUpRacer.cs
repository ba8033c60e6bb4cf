namespace AnyUp.Components
{
    /// <summary>A hovering ship, with its origin at its centre.</summary>
    public sealed class AnyUpRacer : AnyUpMover
    {
        private RacerInput _input;

        /// <summary>Sets its input. Call it in each frame: a tap between two ticks still counts.</summary>
        public void Control(RacerInput input)
        {
            _input = input;
            if (IsPresent)
            {
                Steer();
            }
        }

        protected override Handle AddTo(World world) => world.AddRacer(transform.ReadPose(), NamedSetting.Fill(new RacerSettings(), settings));

        protected override void Steer() => Host.World.Control(Handle, _input);
    }
}
