using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace AnyUp
{
    /// <summary>The value of a setting. A number, a bool, a vector and a word each convert to one.</summary>
    public readonly struct Value
    {
        private Value(ValueKind kind, double number = 0, Vector3 vector = default, string? word = null) =>
            (Kind, Number, Vector, Word) = (kind, number, vector, word);

        internal unsafe Value(RawValue raw) : this(raw.Kind, raw.Number, raw.Vector, Marshal.PtrToStringUTF8((IntPtr)raw.Word)) { }

        /// <summary>That of an optional setting that is not given.</summary>
        public static Value Unset => new Value(ValueKind.Unset);

        public ValueKind Kind { get; }

        public double Number { get; }

        public Vector3 Vector { get; }

        public string? Word { get; }

        public static implicit operator Value(double number) => new Value(ValueKind.Number, number);

        public static implicit operator Value(bool yes) => new Value(ValueKind.Number, yes ? 1 : 0);

        public static implicit operator Value(Vector3 vector) => new Value(ValueKind.Vector, vector: vector);

        public static implicit operator Value(string word) => new Value(ValueKind.Word, word: word);

        public static explicit operator float(Value value) => (float)value.Number;

        public static explicit operator long(Value value) => (long)value.Number;

        public static explicit operator uint(Value value) => (uint)value.Number;

        public static explicit operator bool(Value value) => value.Number != 0;

        public static explicit operator Vector3(Value value) => value.Vector;
    }
}
