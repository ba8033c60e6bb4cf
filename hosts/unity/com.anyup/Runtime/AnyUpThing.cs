using System;
using UnityEngine;

namespace AnyUp.Components
{
    /// <summary>Something that is in the world of the nearest <see cref="AnyUpWorld"/> above it, while it is enabled.</summary>
    public abstract class AnyUpThing : MonoBehaviour
    {
        [Tooltip("The settings that differ from their defaults. They are read as it enters the world.")]
        public NamedSetting[] settings = Array.Empty<NamedSetting>();

        public AnyUpWorld Host { get; private set; }

        /// <summary>It names nothing until its first tick.</summary>
        public Handle Handle { get; private set; }

        /// <summary>Whether it is in its world now.</summary>
        public bool IsPresent => Host != null && Host.IsOpen && Host.World.Contains(Handle);

        protected abstract Handle AddTo(World world);

        /// <summary>Runs before each tick.</summary>
        protected abstract void BeforeStep();

        internal void Enter()
        {
            if (!isActiveAndEnabled || IsPresent)
            {
                return;
            }
            try
            {
                Handle = AddTo(Host.World);
            }
            catch (AnyUpException refusal)
            {
                Debug.LogError($"{name}: {refusal.Message}", this);
            }
        }

        protected void OnEnable()
        {
            Host = GetComponentInParent<AnyUpWorld>();
            if (Host == null)
            {
                Debug.LogError($"{name} needs an AnyUpWorld on one of its parents", this);
                return;
            }
            Host.Admit(this);
            Host.Stepping += Step;
        }

        protected void OnDisable()
        {
            if (IsPresent)
            {
                Host.World.Remove(Handle);
            }
            if (Host != null)
            {
                Host.Stepping -= Step;
            }
        }

        private void Step()
        {
            if (IsPresent)
            {
                BeforeStep();
            }
        }
    }
}
