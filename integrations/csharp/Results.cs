// The lists in an answer.
using System;
using System.Collections;
using System.Collections.Generic;

namespace Coverbake.Runtime
{
    /// <summary>It keeps its room and its items when it is filled again, and so makes no garbage.</summary>
    public sealed class Results<T> : IReadOnlyList<T>
    {
        T[] items = new T[0];

        public int Length { get; private set; }
        int IReadOnlyCollection<T>.Count => Length;

        public T this[int index] => index < Length ? items[index] : throw new IndexOutOfRangeException();

        /// <summary>Makes a new array.</summary>
        public static implicit operator T[](Results<T> results)
        {
            var copy = new T[results.Length];
            Array.Copy(results.items, copy, copy.Length);
            return copy;
        }

        public Enumerator GetEnumerator() => new Enumerator(this);
        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        /// <summary>Gives the array to fill. It holds what it held before, and may be longer than was asked.</summary>
        internal T[] Resize(int length)
        {
            if (length > items.Length) Array.Resize(ref items, Math.Max(length, 2 * items.Length));
            Length = length;
            return items;
        }

        public struct Enumerator : IEnumerator<T>
        {
            readonly Results<T> results;
            int index;

            internal Enumerator(Results<T> results) { this.results = results; index = -1; }

            public T Current => results[index];
            object IEnumerator.Current => Current;
            public bool MoveNext() => ++index < results.Length;
            public void Reset() => index = -1;
            public void Dispose() { }
        }
    }
}
