// The plain values that go to the runtime and come back, and the engines' axes.
using System.Runtime.InteropServices;

namespace Coverbake.Runtime
{
    /// <summary>A world takes and gives everything in the axes that it was loaded with, in metres.</summary>
    public enum Axes
    {
        /// <summary>Right-handed with Y up, as the baked file is.</summary>
        Godot,
        /// <summary>Left-handed with Y up. X changes sign, and a character's left stays its left.</summary>
        Unity,
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Vec3
    {
        public float X, Y, Z;

        public Vec3(float x, float y, float z) { X = x; Y = y; Z = z; }

#if UNITY_5_3_OR_NEWER
        public static implicit operator Vec3(UnityEngine.Vector3 v) => new Vec3(v[0], v[1], v[2]);
        public static implicit operator UnityEngine.Vector3(Vec3 v) => new UnityEngine.Vector3(v.X, v.Y, v.Z);
#endif
#if GODOT
        public static implicit operator Vec3(Godot.Vector3 v) => new Vec3((float)v[0], (float)v[1], (float)v[2]);
        public static implicit operator Godot.Vector3(Vec3 v) => new Godot.Vector3(v.X, v.Y, v.Z);
#endif
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Region
    {
        public Vec3 Min, Max;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Box
    {
        public Vec3 Center, Size;
        /// <summary>Degrees about Y, as the engine's own transform has them.</summary>
        public float Yaw;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Capsule
    {
        public Vec3 A, B;
        public float Radius;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Danger
    {
        public Vec3 Center;
        public float Radius;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Link
    {
        public Vec3 From, To;
        public float Cost;
        public bool OneWay;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Threat
    {
        public Vec3 Eye;
        public float Weight, Doubt;

        public Threat(Vec3 eye, float weight = 1, float doubt = 0) { Eye = eye; Weight = weight; Doubt = doubt; }
    }

    /// <summary>Converts between an engine's axes and the file's. Each conversion is its own inverse.</summary>
    public static class AxesConversion
    {
        public static Vec3 Convert(this Axes axes, Vec3 v) => axes == Axes.Unity ? new Vec3(-v.X, v.Y, v.Z) : v;

        public static Region Convert(this Axes axes, Region region)
        {
            if (axes != Axes.Unity) return region;
            return new Region
            {
                Min = new Vec3(-region.Max.X, region.Min.Y, region.Min.Z),
                Max = new Vec3(-region.Min.X, region.Max.Y, region.Max.Z),
            };
        }

        public static Box Convert(this Axes axes, Box box) =>
            new Box { Center = axes.Convert(box.Center), Size = box.Size, Yaw = axes == Axes.Unity ? -box.Yaw : box.Yaw };

        public static Capsule Convert(this Axes axes, Capsule capsule) =>
            new Capsule { A = axes.Convert(capsule.A), B = axes.Convert(capsule.B), Radius = capsule.Radius };

        public static Danger Convert(this Axes axes, Danger danger) =>
            new Danger { Center = axes.Convert(danger.Center), Radius = danger.Radius };

        public static Link Convert(this Axes axes, Link link) =>
            new Link { From = axes.Convert(link.From), To = axes.Convert(link.To), Cost = link.Cost, OneWay = link.OneWay };

        public static Threat Convert(this Axes axes, Threat threat) =>
            new Threat(axes.Convert(threat.Eye), threat.Weight, threat.Doubt);
    }
}
