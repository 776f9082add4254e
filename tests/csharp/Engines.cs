// Stand-ins for the engines, with just what the binding and the Unity package use. Each has the signature that the
// engine's own reference gives.
using System;
using System.Collections.Generic;

namespace AOT
{
    [AttributeUsage(AttributeTargets.Method)]
    public sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }
}

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public float this[int index] => index == 0 ? x : index == 1 ? y : z;

        public static float Distance(Vector3 a, Vector3 b) =>
            (float)Math.Sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z));

        public static Vector3 MoveTowards(Vector3 current, Vector3 target, float maxDistanceDelta)
        {
            float share = maxDistanceDelta / Distance(current, target);
            if (share >= 1) return target;
            return new Vector3(current.x + (target.x - current.x) * share, current.y + (target.y - current.y) * share, current.z + (target.z - current.z) * share);
        }

        public static bool operator ==(Vector3 a, Vector3 b) => Distance(a, b) < 1e-5f;
        public static bool operator !=(Vector3 a, Vector3 b) => !(a == b);
        public override bool Equals(object other) => other is Vector3 v && this == v;
        public override int GetHashCode() => 0;
    }

    public class Object { }
    public class Transform : Object { public Vector3 position { get; set; } public Vector3 forward { get; set; } }
    public class MonoBehaviour : Object { public Transform transform { get; } = new Transform(); }
    public class ScriptableObject : Object { public static T CreateInstance<T>() where T : ScriptableObject => Activator.CreateInstance<T>(); }
    public static class Time { public static float deltaTime => 0.02f; }
    public sealed class SerializeField : Attribute { }
    public sealed class HideInInspector : Attribute { }
    public sealed class PreferBinarySerialization : Attribute { }
}

namespace UnityEditor.AssetImporters
{
    public sealed class ScriptedImporterAttribute : Attribute
    {
        public ScriptedImporterAttribute(int version, string ext) { }
    }

    public abstract class ScriptedImporter
    {
        public abstract void OnImportAsset(AssetImportContext ctx);
    }

    public class AssetImportContext
    {
        public readonly List<string> Errors = new List<string>();

        public string assetPath { get; set; }
        public UnityEngine.Object mainObject { get; private set; }
        public void AddObjectToAsset(string identifier, UnityEngine.Object obj) { }
        public void SetMainObject(UnityEngine.Object obj) => mainObject = obj;
        public void LogImportError(string msg, UnityEngine.Object obj) => Errors.Add(msg);
    }
}

namespace Godot
{
    public struct Vector3
    {
        readonly double[] parts;
        public Vector3(double x, double y, double z) { parts = new[] { x, y, z }; }
        public double this[int index] => parts[index];
    }
}
