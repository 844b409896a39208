//! The System V calling convention leaves a messenger `r10` and `r11`; `rax` counts vector arguments.

use core::arch::naked_asm;

use crate::inlined::*;

/// Jumps to `{function}` with the return address as its second or its sixth argument.
macro_rules! pass_return_address {
    (2) => {
        "mov rsi, [rsp]; jmp {function}"
    };
    (6) => {
        "mov r9, [rsp]; jmp {function}"
    };
}

/// Jumps to the method in the bucket at `r11`. A value of 0 is a vacant bucket's, which a null
/// selector finds.
macro_rules! hit {
    ($mark:expr) => {
        concat!("mov r11, [r11 + 8]; test r11, r11; jz 8f; xor r11, r10\n", $mark, "\njmp r11\n")
    };
}

/// Probes the cache of the class in `r10`, and jumps to the method or to `miss`. A taken branch costs
/// more than the bytes of a second hit.
macro_rules! probe {
    ($selector:literal, $mark:expr) => {
        concat!(
            "mov r11d, [r10 + {mask}]\n",
            concat!("and r11, ", $selector, "\n"),
            "shl r11d, 4\n",
            "add r11, [r10 + {buckets}]\n",
            concat!("2: cmp ", $selector, ", [r11]\n"),
            "jne 3f\n",
            hit!($mark),
            "3: cmp qword ptr [r11], 1\n",
            "jbe 7f\n",
            "add r11, 16\n",
            concat!("cmp ", $selector, ", [r11]\n"),
            "jne 3b\n",
            hit!($mark),
            "7: jb 8f\n",
            "mov r11, [r11 + 8]\n",
            "jmp 2b\n",
            "8: jmp [rip + {miss}@GOTPCREL]\n",
        )
    };
}

/// Defines a function that uses [`probe`].
macro_rules! probing {
    ($name:ident, $miss:ident, [$($line:expr),+ $(,)?] $($operands:tt)*) => {
        #[unsafe(no_mangle)]
        #[unsafe(naked)]
        pub unsafe extern "C-unwind" fn $name() {
            naked_asm!(
                ".p2align 6", ".cfi_startproc", $($line,)+ ".cfi_endproc",
                mask = const MASK,
                buckets = const BUCKETS, miss = sym $miss $($operands)*
            )
        }
    };
}

/// The entries that are not methods tell a `stret` message by the carry flag, which `xor` clears.
macro_rules! mark {
    (miss) => {
        ""
    };
    (miss_stret) => {
        "stc"
    };
}

macro_rules! messenger {
    ($name:ident, $receiver:literal, $low_byte:literal, $selector:literal, $miss:ident, $nil:literal) => {
        probing!($name, $miss, [
            concat!("test ", $receiver, ", ", $receiver),
            "jz 5f",
            concat!("test ", $low_byte, ", 1"),
            "jnz 6f",
            "movabs r10, {class_mask}",
            concat!("and r10, [", $receiver, "]"),
            "4:",
            probe!($selector, mark!($miss)),
            "5:",
            $nil,
            "ret",
            // A tagged pointer's low four bits index the classes, or lead on to the extended ones.
            concat!("6: movzx r10d, ", $low_byte),
            "and r10d, 15",
            "mov r11, [rip + {classes}@GOTPCREL]",
            "mov r10, [r11 + r10 * 8]",
            "mov r11, [rip + {extended}@GOTPCREL]",
            "cmp r10, [r11]",
            "je 9f",
            probe!($selector, mark!($miss)),
            concat!("9: mov r10, ", $receiver),
            "shr r10d, 4",
            "movzx r10d, r10b",
            "mov r11, [rip + {extended_classes}@GOTPCREL]",
            "mov r10, [r11 + r10 * 8]",
            "jmp 4b",
        ], class_mask = const CLASS_MASK, classes = sym TAGGED_CLASSES,
           extended = sym EXTENDED_MARKER, extended_classes = sym EXTENDED_CLASSES);
    };
}

messenger!(
    objc_msgSend,
    "rdi",
    "dil",
    "rsi",
    miss,
    "xor eax, eax; xor edx, edx; xorps xmm0, xmm0; xorps xmm1, xmm1"
);
messenger!(objc_msgSend_fpret, "rdi", "dil", "rsi", miss, "fldz");
messenger!(objc_msgSend_fp2ret, "rdi", "dil", "rsi", miss, "fldz; fldz");
messenger!(objc_msgSend_stret, "rsi", "sil", "rdx", miss_stret, "mov rax, rdi");

/// `objc_super` holds the receiver and a class: the first to search or, for the compiler's
/// `Super2` forms, the one below it.
macro_rules! super_messenger {
    ($name:ident, $pair:literal, $selector:literal, $miss:ident, $step:literal $($operands:tt)*) => {
        probing!($name, $miss, [
            concat!("mov r10, [", $pair, " + 8]"),
            $step,
            concat!("mov ", $pair, ", [", $pair, "]"),
            probe!($selector, mark!($miss)),
        ] $($operands)*);
    };
}

super_messenger!(objc_msgSendSuper, "rdi", "rsi", miss, "");
super_messenger!(objc_msgSendSuper_stret, "rsi", "rdx", miss_stret, "");
super_messenger!(objc_msgSendSuper2, "rdi", "rsi", miss, "mov r10, [r10 + {up}]", up = const SUPERCLASS);
super_messenger!(objc_msgSendSuper2_stret, "rsi", "rdx", miss_stret, "mov r10, [r10 + {up}]", up = const SUPERCLASS);
