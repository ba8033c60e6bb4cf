//! The functions that the module exports.

use std::cell::RefCell;

use crate::failure::{Failure, Result};
use crate::host::Host;
use crate::wire::{Input, Output, Put};

/// Exports functions that take the [`Host`] and then the named arguments.
macro_rules! export {
    ($($name:ident($($argument:ident),*);)+) => {$(
        const _: () = {
            #[unsafe(export_name = stringify!($name))]
            extern "C" fn export() -> *const f64 {
                $crate::call::call(|host, _input, output| {
                    $(let $argument = _input.take(stringify!($argument))?;)*
                    $crate::wire::Put::put($name(host, $($argument),*)?, output);
                    Ok(())
                })
            }
        };
    )+};
}
pub(crate) use export;

/// The same for functions that are in the part of a subsystem, and are refused until that is linked.
macro_rules! export_in_part {
    ($subsystem:ident: $($name:ident($($argument:ident),*);)+) => {$(
        const _: () = {
            use $crate::{failure::Result, host::Host, wire};

            #[inline(never)]
            fn entry(host: &mut Host, input: &mut wire::Input, output: &mut wire::Output) -> Result {
                $(let $argument = input.take(stringify!($argument))?;)*
                wire::Put::put($name(host, $($argument),*)?, output);
                Ok(())
            }

            #[unsafe(export_name = stringify!($name))]
            extern "C" fn export() -> *const f64 {
                $crate::call::call(|host, input, output| {
                    $crate::subsystems::require(host, &[anyup::world::Subsystem::$subsystem])?;
                    entry(host, input, output)
                })
            }
        };
    )+};
}
pub(crate) use export_in_part;

/// Exports functions that read their own arguments and write their own result. A call that comes
/// in every frame then needs no list in between.
macro_rules! export_direct {
    ($($name:ident;)+) => {$(
        const _: () = {
            #[unsafe(export_name = stringify!($name))]
            extern "C" fn export() -> *const f64 {
                $crate::call::call($name)
            }
        };
    )+};
}
pub(crate) use export_direct;

#[derive(Default)]
struct State {
    host: Host,
    input: Input,
    output: Output,
}

thread_local! {
    static STATE: RefCell<State> = RefCell::default();
}

/// Runs a call, and gives the address of its result, or one more than the address of its failure.
#[inline(never)]
pub(crate) fn call(body: fn(&mut Host, &mut Input, &mut Output) -> Result) -> *const f64 {
    STATE.with_borrow_mut(|State { host, input, output }| {
        output.clear();
        let outcome = body(host, input, output);
        input.rewind();
        match outcome {
            Ok(()) => output.start(),
            Err(failure) => report(failure, output),
        }
    })
}

#[cold]
#[inline(never)]
fn report(failure: Failure, output: &mut Output) -> *const f64 {
    output.clear();
    failure.put(output);
    output.start().wrapping_byte_add(1)
}

#[unsafe(no_mangle)]
extern "C" fn reserve_numbers(count: usize) -> *mut f64 {
    STATE.with_borrow_mut(|state| state.input.reserve_numbers(count))
}

/// Gives null if there is no room.
#[unsafe(no_mangle)]
extern "C" fn reserve_bytes(count: usize) -> *mut u8 {
    STATE.with_borrow_mut(|state| state.input.reserve_bytes(count))
}

#[unsafe(no_mangle)]
extern "C" fn learn_word() -> usize {
    STATE.with_borrow_mut(|state| state.input.learn_word())
}

/// Has a panic throw its message.
#[unsafe(no_mangle)]
extern "C" fn report_panics() {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        safe fn panicked(message: *const u8, length: usize);
    }
    std::panic::set_hook(Box::new(|panic| {
        let message = panic.to_string();
        panicked(message.as_ptr(), message.len());
    }));
}
