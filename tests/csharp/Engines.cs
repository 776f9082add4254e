// Stand-ins for the engines' vectors, with just what the binding's conversions use.
namespace UnityEngine
{
    public struct Vector3
    {
        readonly float[] parts;
        public Vector3(float x, float y, float z) { parts = new[] { x, y, z }; }
        public float this[int index] => parts[index];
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
