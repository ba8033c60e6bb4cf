//! Runs each call in the default floating-point mode. Engines turn on flush-to-zero, which would
//! change the simulation's bits.

/// The caller's mode, which comes back when this is dropped.
pub(crate) struct CallersMode(register::Mode);

impl CallersMode {
    /// Switches to the default mode: round to nearest, keep subnormals, and trap nothing.
    pub(crate) fn set_aside() -> Self {
        let callers = register::read();
        register::write(register::DEFAULT);
        Self(callers)
    }
}

impl Drop for CallersMode {
    fn drop(&mut self) {
        register::write(self.0);
    }
}

#[cfg(any(target_arch = "x86_64", target_arch = "x86"))]
mod register {
    use std::arch::asm;

    pub(super) type Mode = u32;
    pub(super) const DEFAULT: Mode = 0x1F80;

    pub(super) fn read() -> Mode {
        let mut mode = 0;
        // SAFETY: it stores four bytes to a live local.
        unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut mode, options(nostack)) };
        mode
    }

    pub(super) fn write(mode: Mode) {
        // SAFETY: the mode is the default or one that was read, and Rust code runs only in the default.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const mode, options(nostack)) };
    }
}

#[cfg(target_arch = "aarch64")]
mod register {
    use std::arch::asm;

    pub(super) type Mode = u64;
    pub(super) const DEFAULT: Mode = 0;

    pub(super) fn read() -> Mode {
        let mode;
        // SAFETY: it only reads a register.
        unsafe { asm!("mrs {}, fpcr", out(reg) mode, options(nostack)) };
        mode
    }

    pub(super) fn write(mode: Mode) {
        // SAFETY: the mode is the default or one that was read, and Rust code runs only in the default.
        unsafe { asm!("msr fpcr, {}", in(reg) mode, options(nostack)) };
    }
}

/// Elsewhere, such as in WebAssembly, there is no mode to set.
#[cfg(not(any(target_arch = "x86_64", target_arch = "x86", target_arch = "aarch64")))]
mod register {
    pub(super) type Mode = u8;
    pub(super) const DEFAULT: Mode = 0;

    pub(super) fn read() -> Mode {
        DEFAULT
    }

    pub(super) fn write(_: Mode) {}
}
