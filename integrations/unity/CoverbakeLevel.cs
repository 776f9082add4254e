// The cover points and lines of one level. Written by `coverbake export --format unity`, which replaces any edit.
using System;
using UnityEngine;

namespace Coverbake
{
    /// <summary>In Unity's world space, in metres. The field names are those of the exported file.</summary>
    [Serializable]
    public class CoverPoint
    {
        public string id;
        public string body;
        public Vector3 position;
        public Vector3 facing;
        public string type;
        public float height;
        public string material;
        public string surface;
        public string @object;
        public float health; // -1: indestructible.
        public float thickness;
        public float protection;
        public float openness_left;
        public float openness_right;
        public float openness_standing;
        public float openness_crouched;
        public bool has_fire_left;
        public Vector3 fire_left;
        public bool has_fire_right;
        public Vector3 fire_right;
        public bool has_fire_over;
        public Vector3 fire_over;
        public string[] actions;
        public string[] tags;
        public int island;
        public float drop;
        public float favour;
        public string link_left;
        public string link_right;
        public float shelter;
        public float width;
        public float arc_right; // Degrees. It is negative to the right of the facing.
        public float arc_left;
        public string line;
    }

    /// <summary>Where the feet go along cover, from the character's left to its right.</summary>
    [Serializable]
    public class CoverLine
    {
        public string id;
        public string body;
        public string type;
        public bool closed;
        public string end_left;
        public string next_left;
        public string end_right;
        public string next_right;
        public Vector3[] vertices;
        public float[] heights;
    }

    public class CoverbakeLevel : MonoBehaviour
    {
        public CoverPoint[] points = new CoverPoint[0];
        public CoverLine[] lines = new CoverLine[0];

        [Serializable]
        private class Exported
        {
            public string format = "";
            public int version = 0;
            public CoverPoint[] points = null;
            public CoverLine[] lines = new CoverLine[0];
        }

        /// <summary>Reads the points from the text of an exported file, such as that of a TextAsset.</summary>
        public static CoverPoint[] Parse(string json)
        {
            return Read(json).points;
        }

        /// <summary>Reads the lines from the same text.</summary>
        public static CoverLine[] ParseLines(string json)
        {
            return Read(json).lines;
        }

        private static Exported Read(string json)
        {
            var file = JsonUtility.FromJson<Exported>(json);
            if (file == null || file.format != "coverbake-unity" || file.version != 1)
                throw new FormatException("This is not a file from `coverbake export --format unity`, version 1.");
            return file;
        }

        private void OnDrawGizmosSelected()
        {
            Gizmos.color = Color.white;
            foreach (var line in lines)
            {
                var count = line.vertices.Length;
                for (var i = line.closed ? 0 : 1; i < count; i++)
                    Gizmos.DrawLine(line.vertices[(i + count - 1) % count], line.vertices[i]);
            }
            foreach (var point in points)
            {
                var top = point.position + Vector3.up * point.height;
                Gizmos.color = point.type == "low" ? Color.green : point.type == "high" ? Color.cyan : Color.magenta;
                Gizmos.DrawLine(point.position, top);
                Gizmos.DrawRay(top, point.facing * 0.3f);
                Gizmos.color = Color.yellow;
                if (point.has_fire_left) Gizmos.DrawRay(point.fire_left, point.facing);
                if (point.has_fire_right) Gizmos.DrawRay(point.fire_right, point.facing);
                if (point.has_fire_over) Gizmos.DrawRay(point.fire_over, point.facing);
            }
        }
    }
}
