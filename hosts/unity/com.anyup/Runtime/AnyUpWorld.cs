using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace AnyUp.Components
{
    /// <summary>Steps the world of the anyup components below it, after the game's own FixedUpdate.</summary>
    [DefaultExecutionOrder(1000)]
    public sealed class AnyUpWorld : MonoBehaviour
    {
        private readonly List<AnyUpThing> _waiting = new List<AnyUpThing>();
        private World _world;

        /// <summary>Raised for each thing that happened, after each tick.</summary>
        public event Action<AnyUp.Event> Happened;

        /// <summary>Raised before each tick, once new things have been added.</summary>
        internal event Action Stepping;

        public World World => _world ??= new World(Axes.Unity);

        /// <summary>How far this frame is past the last tick, as a share of a tick. It is 1 while the world is disabled.</summary>
        public float Share => isActiveAndEnabled ? Mathf.Clamp01((float)(Time.timeAsDouble - Time.fixedTimeAsDouble) / Time.fixedDeltaTime) : 1;

        internal bool IsOpen => _world != null;

        internal void Admit(AnyUpThing thing) => _waiting.Add(thing);

        private void FixedUpdate()
        {
            if (_waiting.Count > 0)
            {
                // Ground and fields go in first, so that movers stand up on them.
                AnyUpThing[] things = _waiting.Where(it => it != null && it.Host == this).OrderBy(it => it is AnyUpMover).ToArray();
                _waiting.Clear();
                Array.ForEach(things, it => it.Enter());
            }
            Stepping?.Invoke();
            World.Step(Time.fixedDeltaTime);
            foreach (AnyUp.Event happened in World.Events())
            {
                Happened?.Invoke(happened);
            }
        }

        private void OnDestroy()
        {
            _world?.Dispose();
            _world = null;
        }
    }
}
