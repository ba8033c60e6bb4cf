using System;
using UnityEngine;

namespace AnyUp.Components
{
    /// <summary>Grows grass on an object, and draws the blades that are near a viewer.</summary>
    [RequireComponent(typeof(AnyUpGround))]
    public sealed class AnyUpLawn : MonoBehaviour
    {
        /// <summary>The most instances that Unity draws in one call.</summary>
        private const int Batch = 1023;

        [Tooltip("Such as grass_density and grass_height.")]
        public NamedSetting[] settings = Array.Empty<NamedSetting>();

        [Tooltip("One blade, 1 m tall along +Y from its origin.")]
        public Mesh blade;

        [Tooltip("It must have instancing enabled.")]
        public Material material;

        public Transform viewer;
        public float drawDistance = 8;

        private readonly Matrix4x4[] _matrices = new Matrix4x4[Batch];

        private void LateUpdate()
        {
            if (blade == null || material == null || viewer == null || !TryGetComponent(out AnyUpGround ground) || !ground.IsPresent)
            {
                return;
            }
            ReadOnlySpan<Blade> blades = ground.Host.World.Blades(ground.Handle, viewer.position.ToAnyUp(), drawDistance);
            for (int first = 0; first < blades.Length; first += Batch)
            {
                int count = Math.Min(Batch, blades.Length - first);
                for (int index = 0; index < count; index++)
                {
                    Blade it = blades[first + index];
                    Quaternion lean = Quaternion.FromToRotation(Vector3.up, it.Direction.ToUnity());
                    _matrices[index] = Matrix4x4.TRS(it.Root.ToUnity(), lean, new Vector3(1, it.Height, 1));
                }
                Graphics.DrawMeshInstanced(blade, 0, material, _matrices, count);
            }
        }
    }
}
