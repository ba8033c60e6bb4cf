using System;
using System.Numerics;
using static AnyUp.AnyUpException;

namespace AnyUp
{
    public sealed unsafe partial class World
    {
        private readonly Buffer<Hit> _contacts = new Buffer<Hit>();

        /// <summary>Puts a walker in a mode of the game's own. Move it once after each step, with the methods that begin with Motor.</summary>
        public void BeginMove(Handle walker, uint mode) => Check(Native.anyup_begin_move(_world, walker, mode));

        /// <summary>Has a walker walk again.</summary>
        public void EndMove(Handle walker) => Check(Native.anyup_end_move(_world, walker));

        /// <summary>Keeps some numbers in a walker, so that every snapshot holds the state of the game's move.</summary>
        public void Remember(Handle walker, int first, ReadOnlySpan<float> numbers)
        {
            fixed (float* start = numbers)
            {
                Check(Native.anyup_remember(_world, walker, (nuint)first, start, (nuint)numbers.Length));
            }
        }

        /// <summary>Gives back numbers that a walker remembers.</summary>
        public void Recall(Handle walker, int first, Span<float> numbers)
        {
            fixed (float* start = numbers)
            {
                Check(Native.anyup_recall(_world, walker, (nuint)first, start, (nuint)numbers.Length));
            }
        }

        /// <summary>The state of a walker's motor.</summary>
        public Motor MotorOf(Handle walker)
        {
            Motor result;
            Check(Native.anyup_motor(_world, walker, &result));
            return result;
        }

        /// <summary>Sets its velocity now. In a ballistic flight it flies as a stone does.</summary>
        public void MotorSetVelocity(Handle walker, Vector3 velocity, bool ballistic = false) => Check(Native.anyup_motor_set_velocity(_world, walker, velocity, ballistic));

        /// <summary>Runs or falls at its velocity for one whole tick.</summary>
        public void MotorTravel(Handle walker, float gravityScale = 1) => Check(Native.anyup_motor_travel(_world, walker, gravityScale));

        /// <summary>Runs or falls at its velocity for a part of the tick.</summary>
        public void MotorAdvance(Handle walker, float seconds, float gravityScale = 1) => Check(Native.anyup_motor_advance(_world, walker, gravityScale, seconds));

        /// <summary>Moves at its velocity with no weight.</summary>
        public void MotorFloat(Handle walker, float seconds) => Check(Native.anyup_motor_float(_world, walker, seconds));

        /// <summary>Leaves the ground and slides along what it meets. It returns how far it went.</summary>
        public Vector3 MotorSlide(Handle walker, Vector3 travel)
        {
            Vector3 result;
            Check(Native.anyup_motor_slide(_world, walker, travel, &result));
            return result;
        }

        /// <summary>Lands on ground that is within reach below its feet, and says whether there was any.</summary>
        public bool MotorSnap(Handle walker, float reach)
        {
            bool result;
            Check(Native.anyup_motor_snap(_world, walker, reach, &result));
            return result;
        }

        /// <summary>Stands along an up, or with none against gravity.</summary>
        public void MotorStand(Handle walker, Vector3 up = default) => Check(Native.anyup_motor_stand(_world, walker, up));

        /// <summary>Goes down, or stands up if there is room.</summary>
        public void MotorCrouch(Handle walker, bool down) => Check(Native.anyup_motor_crouch(_world, walker, down));

        /// <summary>Holds on to what a query hit, which carries it from now on. With null, it lets go.</summary>
        public void MotorHold(Handle walker, Hit? hit)
        {
            Hit given = hit.GetValueOrDefault();
            Check(Native.anyup_motor_hold(_world, walker, hit.HasValue ? &given : null));
        }

        /// <summary>What would first stop its capsule on a move.</summary>
        public Hit? MotorSweep(Handle walker, Vector3 travel, Vector3 offset = default)
        {
            Hit result;
            Check(Native.anyup_motor_sweep(_world, walker, offset, travel, &result));
            return result.Thing.IsNone ? (Hit?)null : result;
        }

        /// <summary>All that is within reach of its capsule, nearest first.</summary>
        public ReadOnlySpan<Hit> MotorContacts(Handle walker, float reach)
        {
            nuint count = 0;
            while (_contacts.Retry(Native.anyup_motor_contacts(_world, walker, reach, _contacts.First, _contacts.Capacity, &count), count)) { }
            return _contacts.Items;
        }
    }
}
