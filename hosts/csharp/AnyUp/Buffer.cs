using System;
using System.Runtime.InteropServices;

namespace AnyUp
{
    /// <summary>An array that the library fills. It only grows, so a warm tick makes no garbage.</summary>
    internal sealed unsafe class Buffer<T> : IDisposable where T : unmanaged
    {
        private T[] _array = Array.Empty<T>();
        private GCHandle _pin;
        private int _count;

        ~Buffer() => Unpin();

        public T* First => _pin.IsAllocated ? (T*)_pin.AddrOfPinnedObject() : null;

        public nuint Capacity => _pin.IsAllocated ? (nuint)_array.Length : 0;

        public ReadOnlySpan<T> Items => _array.AsSpan(0, _count);

        /// <summary>Takes the outcome of a call, and says whether to make it again, now that there is room.</summary>
        public bool Retry(Status status, nuint count)
        {
            if (status != Status.ShortBuffer)
            {
                AnyUpException.Check(status);
                _count = (int)count;
                return false;
            }
            Reserve((int)count);
            return true;
        }

        /// <summary>Starts again with room for this many items, and some to spare.</summary>
        public void Reserve(int count)
        {
            Unpin();
            _array = new T[checked(count + count / 2 + 16)];
            _pin = GCHandle.Alloc(_array, GCHandleType.Pinned);
        }

        public void Dispose()
        {
            Unpin();
            GC.SuppressFinalize(this);
        }

        private void Unpin()
        {
            if (_pin.IsAllocated)
            {
                _pin.Free();
            }
        }
    }
}
