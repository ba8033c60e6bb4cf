# shellcheck shell=bash disable=SC2154
# The C# library, on .NET and on Mono.

csharp="$checkout/hosts/csharp"
program="$csharp/Tests/bin/Release/netstandard2.1/Tests.dll"

# shellcheck source=samples.sh
source "$checkout/scripts/hosts/samples.sh"

prepare_host() {
    # Later SDKs fetch netstandard2.1 from the network.
    if ! dotnet --version 2>/dev/null | grep -q '^8\.'; then
        need_conda dotnet dotnet-sdk=8.0.408
        export DOTNET_ROOT="$tools/dotnet/lib/dotnet"
        export PATH="$DOTNET_ROOT:$PATH"
    fi
    export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
    export LD_LIBRARY_PATH="$built${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
    build_native
    [ -z "${ANYUP_UPDATE:-}" ] || check_generated
    write_samples >"$work/Samples.cs"
    dotnet build --verbosity quiet --configuration Release --disable-build-servers \
        -p:Samples="$work/Samples.cs" "$csharp/Tests"
}

run_scene() {
    dotnet "$program" "$1"
}

test_host() {
    # Debian's Mono is built without read-only references, which spans need.
    need_conda mono mono=6.12
    local mono="$tools/mono/bin/mono"
    check_generated
    (cd "$csharp/generate" && "$tools/python/bin/ruff" format --check && "$tools/python/bin/ruff" check &&
        "$tools/python/bin/mypy" .)
    dotnet format whitespace "$checkout/hosts" --folder --verify-no-changes --exclude '**/obj' '**/bin'
    dotnet "$program"
    "$mono" "$program"
    [ "$("$mono" "$program" tour)" = "$(run_scene tour)" ]
}

# The manual's sample is one more test. Unreal's is only compiled.
write_samples() {
    echo 'using System; using System.IO; using System.Numerics; namespace AnyUp.Tests {'
    echo 'internal static partial class Games { public static void TheManualsSampleRuns() {'
    samples csharp c.md | grep -v '^using [A-Za-z.]*;$'
    echo '} } internal sealed partial class UnrealModule { public void Link() {'
    samples csharp unity-and-unreal.md
    echo '} } }'
}

check_generated() {
    if [ ! -x "$tools/python/bin/mypy" ]; then
        python3 -c 'import ensurepip' 2>/dev/null || need_packages python3-venv
        python3 -m venv "$tools/python"
        "$tools/python/bin/pip" install --quiet pycparser==3.12 ruff==0.17.8 mypy==2.5.0
    fi
    "$tools/python/bin/python" "$csharp/generate/main.py" "$checkout/crates/anyup_c/include/anyup.h" \
        "$built/libanyup_c.so" "$work/generated"
    local file
    for file in Native.g.cs Settings.g.cs; do
        check_current "$work/generated/$file" "$csharp/AnyUp/Generated/$file"
    done
}
