//! The x86_64 side of [`super`].

use std::arch::naked_asm;
use std::sync::atomic::{AtomicU8, Ordering};

use abi::branch::likely;

use super::{BLOCK_INVOKE, ReturnAddress, TRAMPOLINE_DISTANCE, TRAMPOLINE_SIZE};
use crate::inlined::IMP;
use crate::message::{Imp, forward, lookup};

/// Whether a detour saves the upper parts of the vector registers, where 256- and 512-bit arguments lie.
static WIDE_VECTORS: AtomicU8 = AtomicU8::new(NEVER);
const NEVER: u8 = 0;
const ALWAYS: u8 = 1;
/// The processor can say when they are all zero, as they nearly always are.
const IF_IN_USE: u8 = 2;
/// Those parts, as `xsave` and `xgetbv` name them.
const UPPER_PARTS: u32 = 1 << 2 | 1 << 6;
/// The room that `xsave` needs for all parts up to AVX-512's, and where its header lies.
const XSAVE_SIZE: usize = 2688;
const XSAVE_HEADER: usize = 512;

/// Asks glibc what it has learnt of the processor, as `cpuid` is slow in a virtual machine.
pub fn start() {
    #[repr(C)]
    struct Leaf {
        present: [u32; 4],
        active: [u32; 4],
    }
    unsafe extern "C" {
        safe fn __x86_get_cpuid_feature_leaf(index: u32) -> &'static Leaf;
    }
    // The numbers of `<sys/platform/x86.h>`: a leaf, a register and a bit.
    const AVX: u32 = 64 + 28;
    const XGETBV_ECX_1: u32 = 3 * 128 + 2;
    let has = |feature: u32| {
        let leaf = __x86_get_cpuid_feature_leaf(feature / 128);
        leaf.active[(feature % 128 / 32) as usize] >> (feature % 32) & 1 == 1
    };
    if has(AVX) {
        WIDE_VECTORS.store(if has(XGETBV_ECX_1) { IF_IN_USE } else { ALWAYS }, Ordering::Relaxed);
    }
}

/// Defines a function that saves the arguments, calls `decide(arguments, r10, stret)`, and jumps
/// to the result.
macro_rules! detour {
    ($(#[$attribute:meta])* $name:ident, $decide:path, $stret:literal) => {
        /// # Safety
        /// It is jumped to with a message's arguments.
        $(#[$attribute])*
        #[unsafe(naked)]
        pub unsafe extern "C-unwind" fn $name() {
            naked_asm!(
                ".cfi_startproc",
                "push rbp",
                ".cfi_def_cfa_offset 16",
                ".cfi_offset rbp, -16",
                "mov rbp, rsp",
                ".cfi_def_cfa_register rbp",
                "sub rsp, 192",
                ".irp n, 0, 1, 2, 3, 4, 5, 6, 7",
                "movaps [rsp + \\n * 16], xmm\\n",
                ".endr",
                "mov [rbp - 64], rdi; mov [rbp - 56], rsi; mov [rbp - 48], rdx; mov [rbp - 40], rcx",
                "mov [rbp - 32], r8; mov [rbp - 24], r9; mov [rbp - 16], rax",
                "cmp byte ptr [rip + {wide}], {always}",
                "jb 3f",
                "je 2f",
                "mov ecx, 1; xgetbv",
                "test eax, {upper}",
                "jz 3f",
                "2: sub rsp, {size}; and rsp, -64",
                "xor edx, edx",
                ".irp n, 0, 1, 2, 3, 4, 5, 6, 7",
                "mov [rsp + {header} + \\n * 8], rdx",
                ".endr",
                "mov eax, {upper}; xsave [rsp]",
                "3: lea rdi, [rbp - 64]",
                "mov rsi, r10",
                "mov edx, {stret}",
                "call {decide}",
                "mov r11, rax",
                // The stack pointer says whether they were saved.
                "lea r10, [rbp - 192]",
                "cmp r10, rsp",
                "je 4f",
                "mov eax, {upper}; xor edx, edx; xrstor [rsp]",
                "4:",
                ".irp n, 0, 1, 2, 3, 4, 5, 6, 7",
                "movaps xmm\\n, [r10 + \\n * 16]",
                ".endr",
                "mov rdi, [rbp - 64]; mov rsi, [rbp - 56]; mov rdx, [rbp - 48]; mov rcx, [rbp - 40]",
                "mov r8, [rbp - 32]; mov r9, [rbp - 24]; mov rax, [rbp - 16]",
                "leave",
                ".cfi_def_cfa rsp, 8",
                ".cfi_restore rbp",
                "jmp r11",
                ".cfi_endproc",
                wide = sym WIDE_VECTORS,
                always = const ALWAYS,
                upper = const UPPER_PARTS,
                size = const XSAVE_SIZE,
                header = const XSAVE_HEADER,
                decide = sym $decide,
                stret = const $stret as u8,
            )
        }
    };
}

detour!(
    #[unsafe(export_name = "_russet_cacheMiss")]
    miss,
    lookup::after_cache_miss,
    false
);
detour!(
    #[unsafe(export_name = "_russet_cacheMiss_stret")]
    miss_stret,
    lookup::after_cache_miss,
    true
);
detour!(
    #[unsafe(no_mangle)]
    _objc_msgForward,
    forward::destination,
    false
);
detour!(
    #[unsafe(no_mangle)]
    _objc_msgForward_stret,
    forward::destination,
    true
);

leaf!(
    /// What a cache holds for a selector that its class does not answer.
    #[unsafe(export_name = "_russet_forwardFromCache")]
    forward_from_cache, ["jc {stret}@PLT", "jmp {plain}@PLT"],
    plain = sym _objc_msgForward, stret = sym _objc_msgForward_stret
);

leaf!(
    /// What a cache holds for a selector that must be looked up although it has a bucket.
    #[unsafe(export_name = "_russet_lookAgain")]
    look_again, ["jc {stret}@PLT", "jmp {plain}@PLT"], plain = sym miss, stret = sym miss_stret
);

leaf!(#[unsafe(no_mangle)] method_invoke, ["mov r11, [rsi + {imp}]", "mov rsi, [rsi]", "jmp r11"], imp = const IMP);
leaf!(#[unsafe(no_mangle)] method_invoke_stret, ["mov r11, [rdx + {imp}]", "mov rdx, [rdx]", "jmp r11"], imp = const IMP);

/// The most by which the return address of a claim follows that of the call whose result it claims.
pub const CLAIM_DISTANCE: usize = 9;

impl ReturnAddress {
    /// Whether the code here passes the result straight to another call.
    #[inline(always)]
    pub fn may_claim(self) -> bool {
        /// `mov rdi, rax` is these two bytes and then [`RDI_RAX`].
        const MOV: [u8; 2] = [0x48, 0x89];
        const RDI_RAX: u8 = 0xc7;
        const CALL: u8 = 0xe8;
        /// How other calls start: indirect, through `r8` to `r15`, or made direct by the linker.
        const OTHER_CALLS: [u8; 3] = [0xff, 0x41, 0x67];
        // SAFETY: code follows a call that returns, and a `mov` is neither so short nor the last of it.
        let read = |offset| unsafe { self.0.add(offset).cast::<[u8; 2]>().read() };
        read(0) == MOV
            && (likely(read(2) == [RDI_RAX, CALL])
                || OTHER_CALLS.iter().any(|&call| read(2) == [RDI_RAX, call]))
    }

    /// Whether that call is known to be a claim that keeps nothing, directly or through a PLT entry
    /// that is bound.
    #[inline]
    pub fn will_discard(self) -> bool {
        const CALL: &[u8] = &[0xe8];
        const CALL_INDIRECT: &[u8] = &[0xff, 0x15];
        const JUMP_INDIRECT: &[u8] = &[0xff, 0x25];
        const ENDBR64: &[u8] = &[0xf3, 0x0f, 0x1e, 0xfa];
        // SAFETY: each read is of an instruction that the caller is about to run, or of its operand.
        unsafe {
            let after = |code: *const u8, opcode: &[u8]| {
                opcode
                    .iter()
                    .enumerate()
                    .all(|(index, &byte)| code.add(index).read() == byte)
                    .then(|| code.add(opcode.len()))
            };
            let target = |operand: *const u8| {
                operand.add(4).offset(operand.cast::<i32>().read_unaligned() as isize)
            };
            let through_plt = |call| {
                let entry = target(after(call, CALL)?);
                after(after(entry, ENDBR64).unwrap_or(entry), JUMP_INDIRECT)
            };
            let call = self.may_claim().then(|| self.0.add(3));
            let operand =
                call.and_then(|call| after(call, CALL_INDIRECT).or_else(|| through_plt(call)));
            let claim = Imp::of(super::objc_unsafeClaimAutoreleasedReturnValue);
            operand.is_some_and(|operand| target(operand).cast::<Imp>().read() == claim)
        }
    }
}

/// Two trampolines, plain and `stret`, to be copied. Each puts the receiver in the selector's
/// place and a block in the receiver's, and jumps to the block.
#[unsafe(naked)]
pub unsafe extern "C-unwind" fn block_trampolines() {
    naked_asm!(
        "2: mov rsi, rdi",
        "mov rdi, [rip + 2b + {distance}]",
        "jmp [rdi + {invoke}]",
        ".org 2b + {size}",
        "3: mov rdx, rsi",
        "mov rsi, [rip + 3b + {distance}]",
        "jmp [rsi + {invoke}]",
        ".org 3b + {size}",
        distance = const TRAMPOLINE_DISTANCE,
        invoke = const BLOCK_INVOKE,
        size = const TRAMPOLINE_SIZE,
    )
}
