using System.Linq;
using UnityEngine;

namespace AnyUp.Components
{
    /// <summary>
    /// One rigid object: the ground of its mesh, with the field and the lawn that are beside it. Move its
    /// transform in FixedUpdate, and it carries its riders.
    /// </summary>
    [DisallowMultipleComponent]
    public sealed class AnyUpGround : AnyUpThing
    {
        [Tooltip("With a radius, it is an exact sphere. Otherwise it is its MeshFilter's mesh, which must be readable.")]
        public float sphereRadius;

        private AnyUp.Pose _sent;

        protected override Handle AddTo(World world)
        {
            using Shape shape = MakeShape(world);
            var thing = new WorldObject { Name = name, Pose = _sent = transform.ReadPose(), Shape = shape };
            var all = NamedSetting.Fill(new Settings(), settings);
            if (TryGetComponent(out AnyUpField field))
            {
                field.Describe(thing, all);
            }
            if (TryGetComponent(out AnyUpLawn lawn))
            {
                thing.Grass = NamedSetting.Fill(new GrassSettings(), lawn.settings);
            }
            return world.Add(thing, all);
        }

        protected override void BeforeStep()
        {
            AnyUp.Pose pose = transform.ReadPose();
            if (pose.Position != _sent.Position || pose.Rotation != _sent.Rotation)
            {
                Host.World.MoveTo(Handle, _sent = pose);
            }
        }

        private Shape MakeShape(World world)
        {
            if (sphereRadius > 0)
            {
                return world.Sphere(sphereRadius);
            }
            if (!TryGetComponent(out MeshFilter filter) || filter.sharedMesh == null)
            {
                return null;
            }
            Vector3 scale = transform.lossyScale;
            int[] indices = filter.sharedMesh.triangles;
            // A mirror turns each triangle over.
            bool mirrored = scale.x * scale.y * scale.z < 0;
            var vertices = filter.sharedMesh.vertices.Select(it => Vector3.Scale(it, scale).ToAnyUp()).ToArray();
            return world.Mesh(vertices, mirrored ? indices.Reverse().ToArray() : indices);
        }
    }
}
