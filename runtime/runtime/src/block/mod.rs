//! Blocks, as clang's "Block Implementation Specification" lays them out.

mod byref;
mod classes;
pub mod imp;

use std::ffi::{c_int, c_void};
use std::ptr::{self, NonNull};
use std::sync::atomic::Ordering::{Acquire, Relaxed};
use std::sync::atomic::{AtomicPtr, AtomicU32};

use abi::block as flag;
use abi::branch::{likely, unlikely};
use abi::declare::Declared;
use abi::records;

use self::byref::Byref;
use crate::entry::{objc_release, objc_retain};
use crate::object::{Id, Object, lifecycle};
use crate::sync::bias;
use crate::text::Text;
use crate::trace;

/// The flags of a block or a `__block` variable, with the count of one that is on the heap.
#[repr(transparent)]
struct Flags(AtomicU32);

impl Flags {
    #[inline(always)]
    fn get(&self) -> u32 {
        self.0.load(Acquire)
    }

    #[inline(always)]
    fn has(&self, flags: u32) -> bool {
        self.get() & flags != 0
    }

    fn count(&self) -> usize {
        ((self.0.load(Relaxed) & flag::COUNT) / flag::ONE) as usize
    }

    /// The flags of a new heap copy that has `count` references.
    #[inline(always)]
    fn for_copy(&self, count: u32) -> Flags {
        let kept =
            self.0.load(Relaxed) & !(flag::COUNT | flag::DEALLOCATING | flag::IN_SIDE_TABLES);
        Flags(AtomicU32::new(kept | flag::ON_HEAP | (count * flag::ONE)))
    }

    /// Fails once the count has reached 0.
    fn retain(&self) -> bool {
        let (Ok(old) | Err(old)) = bias::update(&self.0, incremented);
        old & flag::COUNT != 0
    }

    /// Returns whether that was the last reference.
    fn release(&self) -> bool {
        bias::update(&self.0, |flags| decremented(flags).or_else(|| ended(flags)))
            .is_ok_and(|old| old & flag::COUNT == flag::ONE)
    }

    /// Changes the flags, if they are still `old` and that takes no call. It fails in a traced program.
    #[inline(always)]
    fn update_at_once(&self, old: u32, change: impl FnOnce(u32) -> Option<u32>) -> bool {
        change(old).is_some_and(|new| likely(bias::try_swap(&self.0, old, new)))
    }
}

/// One more, if the count is neither 0 nor stuck at its limit.
#[inline(always)]
fn incremented(flags: u32) -> Option<u32> {
    likely((flag::ONE..flag::COUNT).contains(&(flags & flag::COUNT))).then(|| flags + flag::ONE)
}

/// One less, if that leaves some.
#[inline(always)]
fn decremented(flags: u32) -> Option<u32> {
    (2 * flag::ONE..flag::COUNT).contains(&(flags & flag::COUNT)).then(|| flags - flag::ONE)
}

/// One less, if that leaves none.
#[inline(always)]
fn ended(flags: u32) -> Option<u32> {
    (flags & flag::COUNT == flag::ONE).then(|| flags - flag::ONE + flag::DEALLOCATING)
}

#[repr(C)]
pub struct Literal {
    isa: AtomicPtr<records::Class>,
    flags: Flags,
    reserved: u32,
    pub invoke: crate::message::Imp,
    descriptor: NonNull<Descriptor>,
}

/// Followed by [`Helpers`] and then a signature, each only if the flags say so.
#[repr(C)]
struct Descriptor {
    reserved: usize,
    size: usize,
}

#[repr(C)]
struct Helpers<T> {
    copy: extern "C-unwind" fn(T, T),
    dispose: extern "C-unwind" fn(T),
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Block(NonNull<Literal>);

abi::encode!(Block = "@");

// SAFETY: blocks belong to no thread.
unsafe impl Send for Block {}

/// A heap copy of the `size` bytes at `original`.
///
/// # Safety
/// That many bytes are readable there.
#[inline(always)]
unsafe fn copy_to_heap<T>(original: NonNull<T>, size: usize) -> NonNull<T> {
    const PIECE: usize = size_of::<Literal>();
    let copy = NonNull::new(malloc::alloc_object(size.next_multiple_of(16)))
        .unwrap_or_else(|| fatal!("out of memory"));
    // SAFETY: the caller's promise, and the new block is large enough.
    unsafe {
        let piece = |offset, length| {
            copy.add(offset).copy_from_nonoverlapping(original.cast().add(offset), length)
        };
        // Two overlapping pieces of a fixed length cost less than a call to `memcpy`.
        if likely((PIECE..=2 * PIECE).contains(&size)) {
            piece(0, PIECE);
            piece(size - PIECE, PIECE);
        } else {
            piece(0, size);
        }
    }
    copy.cast()
}

impl Block {
    #[inline(always)]
    pub fn literal<'a>(self) -> &'a Literal {
        // SAFETY: the handle is to a live block.
        unsafe { self.0.as_ref() }
    }

    #[inline(always)]
    fn as_object(self) -> Object {
        Object::at(self.0)
    }

    #[inline(always)]
    fn flags<'a>(self) -> &'a Flags {
        &self.literal().flags
    }

    #[inline(always)]
    fn size(self) -> usize {
        // SAFETY: every block has a descriptor.
        unsafe { self.literal().descriptor.as_ref() }.size
    }

    #[inline(always)]
    fn helpers<'a>(self) -> Option<&'a Helpers<Block>> {
        // SAFETY: with the flag, the helpers follow the descriptor.
        self.flags()
            .has(flag::HAS_HELPERS)
            .then(|| unsafe { self.literal().descriptor.add(1).cast().as_ref() })
    }

    fn signature(self) -> Option<Text> {
        let skipped = size_of::<Descriptor>() + self.helpers().map_or(0, size_of_val);
        // SAFETY: with the flag, the signature follows the descriptor and any helpers.
        let read = || unsafe { self.literal().descriptor.byte_add(skipped).cast().read() };
        self.flags().has(flag::HAS_SIGNATURE).then(read).flatten()
    }

    pub fn is_stret(self) -> bool {
        self.flags().has(flag::STRET) && self.flags().has(flag::HAS_SIGNATURE)
    }

    #[inline(always)]
    fn copy(self) -> Block {
        if self.flags().has(flag::ON_HEAP | flag::GLOBAL) {
            self.retain()
        } else {
            self.move_to_heap()
        }
    }

    #[inline(never)]
    extern "C-unwind" fn move_to_heap(self) -> Block {
        // SAFETY: the descriptor gives the block's size, and the copy is ours alone.
        let copy = unsafe {
            let copy = copy_to_heap(self.0, self.size());
            (*copy.as_ptr()).flags = self.flags().for_copy(1);
            (*copy.as_ptr()).isa = AtomicPtr::new(classes::MallocBlock::CLASS);
            Block(copy)
        };
        trace!(BlockCopy, copy.as_object(); first: self.size(), second: self.as_object(), origin: self.literal().invoke);
        if let Some(helpers) = self.helpers() {
            (helpers.copy)(copy, self);
        }
        copy
    }

    #[inline(always)]
    fn retain(self) -> Block {
        #[cold]
        #[inline(never)]
        extern "C-unwind" fn slowly(block: Block) -> Block {
            block.try_retain();
            // Were the result known, the caller would keep it in a frame instead of jumping here.
            std::hint::black_box(block)
        }
        let flags = self.flags().get();
        let is_done = flags & flag::ON_HEAP == 0 || self.flags().update_at_once(flags, incremented);
        if is_done { self } else { slowly(self) }
    }

    /// For a block on the heap.
    fn try_retain(self) -> bool {
        let _order = trace::in_order();
        let is_retained = self.flags().retain();
        if is_retained {
            trace!(Retain, self.as_object(); first: self.flags().count(), second: self.flags().count());
        }
        is_retained
    }

    #[inline(always)]
    fn release(self) {
        let flags = self.flags().get();
        if flags & flag::ON_HEAP == 0 || self.flags().update_at_once(flags, decremented) {
            return;
        }
        if self.flags().update_at_once(flags, ended) {
            self.destroy()
        } else {
            self.release_slowly()
        }
    }

    #[cold]
    #[inline(never)]
    extern "C-unwind" fn release_slowly(self) {
        let order = trace::in_order();
        let was_last = self.flags().release();
        trace!(Release, self.as_object(); first: self.flags().count(), second: self.flags().count());
        drop(order);
        if was_last {
            self.destroy();
        }
    }

    /// What follows the last release.
    #[inline(never)]
    extern "C-unwind" fn destroy(self) {
        if let Some(helpers) = self.helpers() {
            (helpers.dispose)(self);
        }
        if unlikely(self.flags().has(flag::IN_SIDE_TABLES)) {
            lifecycle::forget(self.as_object());
        }
        trace!(Free, self.as_object());
        // SAFETY: `move_to_heap` allocated the block, and its last reference is gone.
        unsafe { malloc::free_object(self.0.as_ptr().cast()) };
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _Block_copy(block: Option<Block>) -> Option<Block> {
    block.map(Block::copy)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_retainBlock(block: Option<Block>) -> Option<Block> {
    _Block_copy(block)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _Block_release(block: Option<Block>) {
    if let Some(block) = block {
        block.release();
    }
}

#[unsafe(no_mangle)]
extern "C" fn _Block_signature(block: Block) -> Option<Text> {
    block.signature()
}

#[unsafe(no_mangle)]
extern "C" fn _Block_has_signature(block: Block) -> bool {
    block.signature().is_some()
}

#[unsafe(no_mangle)]
extern "C" fn Block_size(block: Block) -> usize {
    block.size()
}

/// What a copy or dispose helper passes: a pointer, and a number that says what it points to.
enum Captured {
    Object(Id),
    Block(Option<Block>),
    Variable(Byref),
    /// The content of a `__block` variable, which does not own it without ARC.
    Unretained,
}

impl Captured {
    #[inline(always)]
    fn new(pointer: *mut c_void, kind: c_int) -> Captured {
        const OBJECT: c_int = 3;
        const BLOCK: c_int = 7;
        const VARIABLE: c_int = 8;
        const WEAK: c_int = 16;
        if likely(kind == OBJECT) {
            return Captured::Object(NonNull::new(pointer).map(Object::at));
        }
        match (kind & !WEAK, NonNull::new(pointer)) {
            (OBJECT, pointer) => Captured::Object(pointer.map(Object::at)),
            (BLOCK, pointer) => Captured::Block(pointer.map(|pointer| Block(pointer.cast()))),
            (VARIABLE, Some(pointer)) => Captured::Variable(Byref(pointer.cast())),
            _ => Captured::Unretained,
        }
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _Block_object_assign(
    destination: &mut *mut c_void,
    pointer: *mut c_void,
    kind: c_int,
) {
    *destination = pointer;
    match Captured::new(pointer, kind) {
        Captured::Object(object) => _ = objc_retain(object),
        Captured::Block(block) => {
            *destination = _Block_copy(block).map_or(ptr::null_mut(), |copy| copy.0.as_ptr().cast())
        }
        Captured::Variable(variable) => *destination = variable.copy().0.as_ptr().cast(),
        Captured::Unretained => {}
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _Block_object_dispose(pointer: *mut c_void, kind: c_int) {
    match Captured::new(pointer, kind) {
        Captured::Object(object) => objc_release(object),
        Captured::Block(block) => _Block_release(block),
        Captured::Variable(variable) => variable.release(),
        Captured::Unretained => {}
    }
}
