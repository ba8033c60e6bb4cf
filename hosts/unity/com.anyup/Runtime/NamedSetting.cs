using System;
using UnityEngine;

namespace AnyUp.Components
{
    /// <summary>One setting in the inspector, by the name that a scene file gives it.</summary>
    [Serializable]
    public struct NamedSetting
    {
        public string name;

        [Tooltip("Which of the fields below counts. A number also serves as 0 or 1 for no or yes.")]
        public ValueKind kind;

        public double number;
        public Vector3 vector;
        public string word;

        /// <summary>Adds each of a list to some settings, and returns those.</summary>
        public static T Fill<T>(T settings, NamedSetting[] list) where T : Settings
        {
            foreach (NamedSetting it in list)
            {
                settings[it.name] = it.kind switch
                {
                    ValueKind.Number => (Value)it.number,
                    ValueKind.Vector => (Value)it.vector.ToAnyUp(),
                    ValueKind.Word => (Value)it.word,
                    _ => Value.Unset,
                };
            }
            return settings;
        }
    }
}
