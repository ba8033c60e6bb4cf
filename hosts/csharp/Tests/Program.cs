using System;
using System.Linq;
using System.Reflection;

namespace AnyUp.Tests
{
    /// <summary>With a scene, runs it and prints its hash as `anyup sim` does. With none, runs the tests.</summary>
    internal static class Program
    {
        private static int Main(string[] arguments) => arguments.Length > 0 ? Simulate(arguments[0]) : Test();

        private static int Simulate(string scene)
        {
            try
            {
                using World world = World.Open(scene);
                Clock clock = world.Clock;
                for (ulong tick = 0; tick < clock.SceneTicks; tick++)
                {
                    world.Step(clock.SceneDt);
                }
                Console.WriteLine($"state hash: {world.Hash():x16}");
                return 0;
            }
            catch (AnyUpException refusal)
            {
                Console.Error.WriteLine($"error: {refusal.Message}");
                return 2;
            }
        }

        private static int Test()
        {
            MethodInfo[] tests = typeof(Games).GetMethods(BindingFlags.Public | BindingFlags.Static);
            int failed = tests.Count(Fails);
            Console.WriteLine($"{tests.Length - failed} passed, {failed} failed");
            return failed;
        }

        private static bool Fails(MethodInfo test)
        {
            try
            {
                test.Invoke(null, null);
                return false;
            }
            catch (TargetInvocationException failure)
            {
                Console.WriteLine($"{test.Name}: {failure.InnerException}");
                return true;
            }
        }
    }
}
