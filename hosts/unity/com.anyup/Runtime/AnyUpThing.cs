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

        /// <summary>It names nothing until its first tick, and is a new one each time that it is enabled.</summary>
        public Handle Handle { get; private set; }

        /// <summary>Whether it is in its world now.</summary>
        public bool IsPresent => Holds(Handle);

        protected abstract Handle AddTo(World world);

        /// <summary>Runs before each tick.</summary>
        protected abstract void BeforeStep();

        /// <summary>Runs as it leaves its world, to remove and forget whatever else it added.</summary>
        protected virtual void OnLeave() { }

        /// <summary>Whether a handle names something in its world.</summary>
        protected bool Holds(Handle thing) => Host != null && Host.IsOpen && Host.World.Contains(thing);

        internal void Enter()
        {
            if (IsPresent)
            {
                return;
            }
            try
            {
                Handle = AddTo(Host.World);
            }
            catch (Exception refusal)
            {
                Debug.LogError($"{name}: {refusal.Message}", this);
            }
        }

        protected void OnEnable()
        {
            Host = GetComponentInParent<AnyUpWorld>();
            if (Host != null)
            {
                Host.Admit(this);
                Host.Stepping += Step;
            }
        }

        // OnEnable is too early to complain: it runs within Instantiate, before a parent can be set.
        protected void Start()
        {
            if (Host == null)
            {
                Debug.LogError($"{name} needs an AnyUpWorld on one of its parents", this);
            }
        }

        protected void OnTransformParentChanged()
        {
            if (isActiveAndEnabled && Host != GetComponentInParent<AnyUpWorld>())
            {
                OnDisable();
                OnEnable();
            }
        }

        protected void OnDisable()
        {
            OnLeave();
            if (IsPresent)
            {
                Host.World.Remove(Handle);
            }
            if (Host != null)
            {
                Host.Stepping -= Step;
            }
            // In another world, the old handle could name some other thing.
            (Host, Handle) = (null, default);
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
