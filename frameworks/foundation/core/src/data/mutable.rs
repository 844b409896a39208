//! `NSMutableData`.

use std::borrow::Cow;
use std::ffi::c_void;
use std::ops::Range;

use objc::Writing;

use crate::prelude::*;
use crate::string::units::append;

#[objc::class(NSData)]
impl NSMutableData {
    pub fn from_vec(bytes: Vec<u8>) -> Retained<Self> {
        NSData::holding(ConcreteMutableData::class().create_instance(), bytes).cast()
    }

    /// The bytes, with room for `extra` more.
    #[inline(always)]
    fn with_room(&self, extra: usize) -> Writing<'_, Vec<u8>> {
        let mut bytes = self.state().owned.write();
        if bytes.try_reserve(extra).is_err() {
            drop(bytes);
            raise!(NSInvalidArgumentException, "*** {}: absurd length: {extra}", self.isa());
        }
        bytes
    }

    /// `bytes`, or a copy if they are our own, which a change would move.
    #[inline(always)]
    fn detached<'a>(&self, bytes: &'a [u8]) -> Cow<'a, [u8]> {
        // SAFETY: only the addresses are read.
        let is_ours =
            unsafe { self.state().owned.glance() }.as_ptr_range().contains(&bytes.as_ptr());
        if is_ours { bytes.to_vec().into() } else { bytes.into() }
    }

    /// A range that must start within the data, which grows to hold the rest.
    fn extended_to(&self, range: NSRange, selector: Sel) -> Range<usize> {
        let length = self.length();
        if range.location <= length && range.end() > length {
            self.set_length(range.end());
        }
        self.checked(range, self.length(), selector)
    }

    #[sel("+dataWithCapacity:")]
    fn with_capacity(class: Class, capacity: usize) -> Retained<Self> {
        Self::init_with_capacity(class.alloc(), capacity)
    }

    #[sel("initWithCapacity:")]
    fn init_with_capacity(this: Retained<Self>, capacity: usize) -> Retained<Self> {
        this.with_room(capacity);
        this
    }

    #[sel("+dataWithLength:")]
    fn with_length(class: Class, length: usize) -> Retained<Self> {
        Self::init_with_length(class.alloc(), length)
    }

    #[sel("initWithLength:")]
    fn init_with_length(this: Retained<Self>, length: usize) -> Retained<Self> {
        this.set_length(length);
        this
    }

    #[sel("mutableBytes")]
    pub fn mutable_bytes(&self) -> *mut c_void {
        // Threads may ask at once, to fill different parts.
        self.bytes().cast_mut()
    }

    #[sel("setLength:")]
    pub fn set_length(&self, length: usize) {
        self.with_room(length.saturating_sub(self.length())).resize(length, 0);
    }

    #[sel("increaseLengthBy:")]
    fn increase_length(&self, extra: usize) {
        self.set_length(self.length().saturating_add(extra));
    }

    #[sel("appendBytes:length:")]
    pub unsafe fn append_bytes(&self, bytes: Bytes, length: usize) {
        // SAFETY: the caller's buffer has that many elements.
        let bytes = self.detached(unsafe { bytes.slice(length) });
        append(&mut self.with_room(length), &bytes);
    }

    #[sel("appendData:")]
    fn append_data(&self, data: Option<&NSData>) {
        if let Some(bytes) = data.map(NSData::as_slice) {
            // SAFETY: the length is the slice's own.
            unsafe { self.append_bytes(bytes.into(), bytes.len()) };
        }
    }

    #[sel("replaceBytesInRange:withBytes:")]
    unsafe fn overwrite(&self, range: NSRange, bytes: Bytes) {
        // SAFETY: the caller's buffer has that many elements.
        let bytes = self.detached(unsafe { bytes.slice(range.length) });
        let indices = self.extended_to(range, sel!("replaceBytesInRange:withBytes:"));
        self.with_room(0)[indices].copy_from_slice(&bytes);
    }

    #[sel("replaceBytesInRange:withBytes:length:")]
    unsafe fn replace(&self, range: NSRange, bytes: Bytes, length: usize) {
        let indices =
            self.checked(range, self.length(), sel!("replaceBytesInRange:withBytes:length:"));
        if bytes.is_null() {
            self.with_room(length).splice(indices, std::iter::repeat_n(0, length));
        } else {
            // SAFETY: the caller's buffer has that many elements.
            let bytes = self.detached(unsafe { bytes.slice(length) });
            self.with_room(length.saturating_sub(range.length))
                .splice(indices, bytes.iter().copied());
        }
    }

    #[sel("resetBytesInRange:")]
    fn reset(&self, range: NSRange) {
        let indices = self.extended_to(range, sel!("resetBytesInRange:"));
        self.with_room(0)[indices].fill(0);
    }

    #[sel("setData:")]
    fn set_data(&self, data: Option<&NSData>) {
        self.state().owned.set(data.map(|data| data.as_slice().to_vec()).unwrap_or_default());
    }
}

#[objc::class(NSMutableData, name = "NSConcreteMutableData")]
impl ConcreteMutableData {}
