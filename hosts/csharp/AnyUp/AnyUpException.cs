using System;
using System.Runtime.InteropServices;

namespace AnyUp
{
    /// <summary>A call was refused. Unless its status is <see cref="Status.Panic"/>, the world is as it was.</summary>
    public sealed class AnyUpException : Exception
    {
        private AnyUpException(Status status, string? message) : base(message) => Status = status;

        /// <summary>The kind of fault. The message names the cause.</summary>
        public Status Status { get; }

        internal static unsafe void Check(Status status)
        {
            if (status != Status.Ok)
            {
                throw new AnyUpException(status, Marshal.PtrToStringUTF8((IntPtr)Native.anyup_last_error()));
            }
        }
    }
}
