using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;

namespace AnyUp
{
    /// <summary>Keeps the texts and the arrays of one call in place until it is over.</summary>
    internal sealed unsafe class Arena : IDisposable
    {
        private readonly List<GCHandle> _pins = new List<GCHandle>();

        public Arena(params Settings?[] groups)
        {
            RawSetting[] all = groups.OfType<Settings>().SelectMany(group => group.Values).Select(Setting).ToArray();
            Settings = Pin(all);
            SettingCount = (nuint)all.Length;
        }

        /// <summary>The settings of all the groups that it was made with.</summary>
        public RawSetting* Settings { get; }

        public nuint SettingCount { get; }

        public T* Pin<T>(T[] array) where T : unmanaged
        {
            _pins.Add(GCHandle.Alloc(array, GCHandleType.Pinned));
            return (T*)_pins[_pins.Count - 1].AddrOfPinnedObject();
        }

        public byte* Text(string? text) => text == null ? null : Pin(Encoding.UTF8.GetBytes(text + '\0'));

        public void Dispose() => _pins.ForEach(pin => pin.Free());

        private RawSetting Setting(KeyValuePair<string, Value> setting)
        {
            Value value = setting.Value;
            var raw = new RawValue { Kind = value.Kind, Number = value.Number, Vector = value.Vector, Word = Text(value.Word) };
            return new RawSetting { Name = Text(setting.Key), Value = raw };
        }
    }
}
