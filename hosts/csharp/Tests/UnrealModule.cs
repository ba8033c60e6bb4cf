using System.Collections.Generic;

namespace AnyUp.Tests
{
    internal enum UnrealTargetPlatform { Linux, Win64 }

    /// <summary>A stand-in for the members of Unreal's ModuleRules that the manual's sample uses, so that it compiles.</summary>
    internal sealed partial class UnrealModule
    {
        private string ModuleDirectory { get; } = "Game";

        private (UnrealTargetPlatform Platform, string Name) Target { get; } = (UnrealTargetPlatform.Linux, "Game");

        private List<string> PublicSystemIncludePaths { get; } = new List<string>();

        private List<string> PublicAdditionalLibraries { get; } = new List<string>();

        private List<string> PublicSystemLibraries { get; } = new List<string>();
    }
}
