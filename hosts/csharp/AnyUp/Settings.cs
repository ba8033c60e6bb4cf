using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace AnyUp
{
    /// <summary>
    /// Some settings, by the names that a scene file gives them, in the world's own units.
    /// Each group has a typed class, such as <see cref="WalkerSettings"/>.
    /// </summary>
    public class Settings
    {
        internal Dictionary<string, Value> Values { get; } = new Dictionary<string, Value>();

        /// <summary>A setting, or null for one that is left as it is.</summary>
        public Value? this[string name]
        {
            get => Values.TryGetValue(name, out Value value) ? value : (Value?)null;
            set
            {
                Values.Remove(name);
                if (value is Value given)
                {
                    Values.Add(name, given);
                }
            }
        }

        private protected int? Choice(string name, params string[] words) =>
            this[name]?.Word is string word ? Array.IndexOf(words, word) : (int?)null;

        private protected void Choose(string name, int? choice, params string[] words) =>
            this[name] = choice is int index ? words[index] : (Value?)null;
    }

    /// <summary>The description of one setting, for an editor.</summary>
    public sealed class SettingInfo
    {
        internal unsafe SettingInfo(RawSettingInfo raw)
        {
            static string Text(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text) ?? "";
            (Group, Name, Help, Unit) = (Text(raw.Group), Text(raw.Name), Text(raw.Help), Text(raw.Unit));
            Choices = Text(raw.Choices).Split(',', StringSplitOptions.RemoveEmptyEntries);
            (Kind, Optional, Least, Most, Default) = (raw.Kind, raw.Optional, raw.Least, raw.Most, new Value(raw.DefaultValue));
        }

        public string Group { get; }

        public string Name { get; }

        public string Help { get; }

        /// <summary>Such as "m/s", or nothing.</summary>
        public string Unit { get; }

        public IReadOnlyList<string> Choices { get; }

        public SettingKind Kind { get; }

        /// <summary>Whether it can be <see cref="Value.Unset"/>.</summary>
        public bool Optional { get; }

        public double Least { get; }

        public double Most { get; }

        public Value Default { get; }
    }
}
