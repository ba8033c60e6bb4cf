using AnyUp;
using AnyUp.Components;
using UnityEngine;

/// <summary>Put this on an empty object at the origin of a new scene. The arrows walk, and Space jumps.</summary>
public sealed class PlanetSample : MonoBehaviour
{
    private AnyUpWalker _fox;

    private void Start()
    {
        gameObject.AddComponent<AnyUpWorld>();
        GameObject planet = Primitive(PrimitiveType.Sphere, transform, Vector3.zero, Vector3.one * 20);
        planet.AddComponent<AnyUpGround>().sphereRadius = 10;
        planet.AddComponent<AnyUpField>();

        var fox = new GameObject("Fox");
        fox.transform.SetParent(transform, false);
        fox.transform.localPosition = Vector3.up * 10;
        Primitive(PrimitiveType.Capsule, fox.transform, Vector3.up * 0.9f, new Vector3(0.8f, 0.9f, 0.8f));
        _fox = fox.AddComponent<AnyUpWalker>();
        _fox.follower = Camera.main;

        AnyUpLawn lawn = planet.AddComponent<AnyUpLawn>();
        lawn.viewer = fox.transform;
        // A thin spike shows from every side.
        lawn.blade = new Mesh { vertices = new[] { Vector3.up, Vector3.left * 0.03f, Vector3.right * 0.03f, Vector3.forward * 0.04f } };
        lawn.blade.triangles = new[] { 1, 0, 2, 2, 0, 3, 3, 0, 1 };
        lawn.blade.normals = new[] { Vector3.up, Vector3.up, Vector3.up, Vector3.up };
        lawn.material = new Material(planet.GetComponent<Renderer>().sharedMaterial) { color = Color.green, enableInstancing = true };
    }

    private void Update()
    {
        var stick = new Vector2(Input.GetAxis("Horizontal"), Input.GetAxis("Vertical"));
        _fox.Control(new WalkerInput { Jump = Input.GetKey(KeyCode.Space) }, stick);
    }

    private static GameObject Primitive(PrimitiveType type, Transform parent, Vector3 position, Vector3 scale)
    {
        GameObject made = GameObject.CreatePrimitive(type);
        made.transform.SetParent(parent, false);
        (made.transform.localPosition, made.transform.localScale) = (position, scale);
        return made;
    }
}
