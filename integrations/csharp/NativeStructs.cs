// The structs of coverbake.h. Each is blittable, so a truth is a uint, and an array's items are fields of their own.
using System;
using System.Runtime.InteropServices;

namespace Coverbake.Runtime
{
    static partial class Native
    {
        /// <summary>A pointer and a count, which is how every struct holds an array.</summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct Items
        {
            public IntPtr First;
            public UIntPtr Count;

            public int Length => (int)Count.ToUInt32();

            public T Read<T>(int index) where T : struct => Blittable<T>.Read(First + index * Blittable<T>.Size);
            public void Write<T>(int index, T value) where T : struct => Blittable<T>.Write(First + index * Blittable<T>.Size, value);

            public void CopyTo<T>(Results<T> results) where T : struct
            {
                T[] items = results.Resize(Length);
                for (int i = 0; i < Length; ++i) items[i] = Read<T>(i);
            }

            public void CopyTo(Results<Vec3> results, Axes axes)
            {
                Vec3[] places = results.Resize(Length);
                for (int i = 0; i < Length; ++i) places[i] = axes.Convert(Read<Vec3>(i));
            }
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Link
        {
            public Vec3 From, To;
            public float Cost;
            public uint OneWay;

            public static Link Of(Runtime.Link link, Axes axes) =>
                new Link { From = axes.Convert(link.From), To = axes.Convert(link.To), Cost = link.Cost, OneWay = link.OneWay ? 1u : 0 };

            public Runtime.Link In(Axes axes) => axes.Convert(new Runtime.Link { From = From, To = To, Cost = Cost, OneWay = OneWay != 0 });
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Situation
        {
            public uint Size, Body;
            public ulong Npc;
            public Vec3 From;
            public uint MaxSteps;
            public IntPtr Battle;
            public Items Threats, Boxes, Capsules, Dangers, LockedDoors, LockedLinks;
            public uint BoxesHide, Dig;
            public float SightCost;
            public IntPtr Blocked, User;
            public Items OpenDoors;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Point
        {
            public ulong Id, Line, Tags, LeftNeighbour, RightNeighbour;
            public IntPtr Object, Material, Surface;
            public Vec3 Position, Facing, LeftMuzzle, RightMuzzle, OverMuzzle;
            public uint Sides;
            public CoverType Type;
            public uint Body, Island, Actions;
            public float Height, Thickness, Protection, Health, Drop, Favour, Shelter, Width, ArcRight, ArcLeft;
            public float OpenLeft, OpenRight, OpenStanding, OpenCrouched;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Choice
        {
            public ulong Id;
            public Vec3 Position, Facing, Muzzle;
            public uint Action, Actions, Target;
            public ulong Tags;
            public uint High, Body;
            public float Score, PathLength, Protection, Health;
            public IntPtr Object;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Pick
        {
            public Choice Choice;
            public IntPtr Point;
            public Items Terms;
            public Refuge Refuge;
            public Side Side;
            public uint Confirmed, Compromised;
            public float Hidden, Shot, Exposed;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Answer
        {
            public IntPtr Status;
            public Items Picks, Rejected;
            public uint Limited;
            public uint Steps;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Crossing
        {
            public CrossingKind Kind;
            public uint Corner;
            public Vec3 Enter, Exit;
            public IntPtr Object;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Route
        {
            public IntPtr Status;
            public float Length;
            public Items Corners, Crossings;
            public float Exposed;
            public uint Reached, Limited;
            public uint Steps;
            public IntPtr Links;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct LinkDetail
        {
            public Link Link;
            public Vec3 HalfWidth;
            public IntPtr Kind;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct LinePlace
        {
            public ulong Line, NextLeft, NextRight;
            public IntPtr Vertices, Heights;
            public UIntPtr VertexCount;
            public Vec3 Position, Facing;
            public float Along, Length, Height;
            public Side End;
            public CoverType Type;
            public uint Closed;
            public LineEndKind LeftKind, RightKind;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Term
        {
            public IntPtr Name;
            public float Score;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct DigSettings
        {
            public uint Size, Body;
            public float CheckSeconds, MinProgress, Reach, DigSeconds;
            public IntPtr Trace, Dig, User;
        }
    }
}
