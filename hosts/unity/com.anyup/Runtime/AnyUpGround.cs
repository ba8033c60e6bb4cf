using System;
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
        [Tooltip("With a radius, it is an exact sphere of that many metres, whatever its scale.")]
        public float sphereRadius;

        [Tooltip("Otherwise it is this mesh, or with none its MeshFilter's. It must have Read/Write enabled.")]
        public Mesh mesh;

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
            Mesh source = mesh != null ? mesh : DrawnMesh();
            if (source == null)
            {
                return null;
            }
            if (!source.isReadable)
            {
                throw new InvalidOperationException($"the mesh {source.name} needs Read/Write enabled");
            }
            Vector3 scale = transform.lossyScale;
            int[] indices = source.triangles;
            if (scale.x * scale.y * scale.z < 0)
            {
                // A mirror turns each triangle over.
                Array.Reverse(indices);
            }
            return world.Mesh(Array.ConvertAll(source.vertices, it => Vector3.Scale(it, scale).ToAnyUp()), indices);
        }

        private Mesh DrawnMesh()
        {
            if (TryGetComponent(out Renderer drawn) && drawn.isPartOfStaticBatch)
            {
                throw new InvalidOperationException("static batching has merged its MeshFilter's mesh with others, so set the mesh of its AnyUpGround");
            }
            return TryGetComponent(out MeshFilter filter) ? filter.sharedMesh : null;
        }
    }
}
