//! `NSData`.

mod base64;
mod core_foundation;
mod foreign;
mod mutable;

use std::ffi::c_void;
use std::fmt::Write;
use std::ops::Range;

use memchr::memmem;

use foreign::{Deallocator, Disposal, ForeignBytes};
pub use mutable::NSMutableData;

use crate::prelude::*;

const SEARCH_BACKWARDS: usize = 1 << 0;
const SEARCH_ANCHORED: usize = 1 << 1;

#[derive(Default, Owner)]
pub struct Contents {
    #[owner(loose)]
    owned: Mutable<Vec<u8>>,
    /// Stands in for `owned`, in immutable data alone.
    foreign: std::cell::OnceCell<Box<ForeignBytes>>,
}

#[objc::class(NSObject, state = Contents, adopts(NSCopying, NSMutableCopying, NSSecureCoding))]
impl NSData {
    pub fn from_vec(bytes: Vec<u8>) -> Retained<Self> {
        Self::holding(ConcreteData::class().create_instance(), bytes)
    }

    pub fn holding(this: Retained<Self>, bytes: Vec<u8>) -> Retained<Self> {
        this.state().owned.set(bytes);
        this
    }

    /// The bytes of any data object. As in Objective-C, they last until it is next changed.
    #[inline]
    pub fn as_slice(&self) -> &[u8] {
        if let Some(data) = self.exactly::<ConcreteData>() {
            let Contents { owned, foreign } = data.state();
            // SAFETY: immutable data changes only when it is initialized.
            return foreign
                .get()
                .map_or_else(|| &unsafe { owned.glance() }[..], |foreign| foreign.as_slice());
        }
        // SAFETY: `bytes` answers with a pointer.
        let bytes: Bytes = unsafe { send!(self, "bytes") };
        // SAFETY: the caller's buffer has that many elements.
        unsafe { bytes.slice(self.length()) }
    }

    /// The bytes in `range`, or an exception in the name of `selector`.
    #[inline(always)]
    fn part(&self, range: NSRange, selector: Sel) -> &[u8] {
        let bytes = self.as_slice();
        &bytes[self.checked(range, bytes.len(), selector)]
    }

    #[inline(always)]
    fn checked(&self, range: NSRange, length: usize, selector: Sel) -> Range<usize> {
        range.within(length).unwrap_or_else(|| {
            raise!(
                NSRangeException,
                "*** -[{} {selector}]: range {range} exceeds data length {length}",
                self.isa()
            )
        })
    }

    #[sel("+allocWithZone:")]
    fn alloc_with_zone(class: Class, _: Zone) -> Retained<Self> {
        match class {
            _ if class == Self::class() => ConcreteData::class(),
            _ if class == NSMutableData::class() => mutable::ConcreteMutableData::class(),
            _ => class,
        }
        .create_instance()
    }

    #[sel("length")]
    pub fn length(&self) -> usize {
        let Contents { owned, foreign } = self.state();
        // SAFETY: only the length is read.
        foreign
            .get()
            .map_or_else(|| unsafe { owned.glance() }.len(), |foreign| foreign.as_slice().len())
    }

    #[sel("bytes")]
    pub fn bytes(&self) -> *const c_void {
        let Contents { owned, foreign } = self.state();
        // SAFETY: only the address is read.
        let owned = unsafe { owned.glance() };
        match foreign.get() {
            Some(foreign) => foreign.as_slice().as_ptr().cast(),
            None if owned.capacity() == 0 => std::ptr::null(),
            None => owned.as_ptr().cast(),
        }
    }

    #[sel("+data")]
    fn empty(class: Class) -> Retained<Self> {
        class.alloc_init()
    }

    #[sel("+dataWithBytes:length:")]
    unsafe fn with_bytes(class: Class, bytes: Bytes, length: usize) -> Retained<Self> {
        // SAFETY: the caller's promise is the same.
        unsafe { Self::init_with_bytes(class.alloc(), bytes, length) }
    }

    #[sel("initWithBytes:length:")]
    pub unsafe fn init_with_bytes(
        this: Retained<Self>,
        bytes: Bytes,
        length: usize,
    ) -> Retained<Self> {
        // SAFETY: the caller's buffer has that many elements.
        Self::holding(this, unsafe { bytes.slice(length) }.to_vec())
    }

    #[sel("+dataWithBytesNoCopy:length:")]
    unsafe fn adopting(class: Class, bytes: Bytes, length: usize) -> Retained<Self> {
        // SAFETY: the caller's promise is the same.
        unsafe { Self::init_without_copy(class.alloc(), bytes, length, true) }
    }

    #[sel("+dataWithBytesNoCopy:length:freeWhenDone:")]
    unsafe fn without_copy(
        class: Class,
        bytes: Bytes,
        length: usize,
        free: bool,
    ) -> Retained<Self> {
        // SAFETY: the caller's promise is the same.
        unsafe { Self::init_without_copy(class.alloc(), bytes, length, free) }
    }

    #[sel("initWithBytesNoCopy:length:")]
    unsafe fn init_adopting(this: Retained<Self>, bytes: Bytes, length: usize) -> Retained<Self> {
        // SAFETY: the caller's promise is the same.
        unsafe { Self::init_without_copy(this, bytes, length, true) }
    }

    #[sel("initWithBytesNoCopy:length:freeWhenDone:")]
    pub unsafe fn init_without_copy(
        this: Retained<Self>,
        bytes: Bytes,
        length: usize,
        free: bool,
    ) -> Retained<Self> {
        let disposal = if free { Disposal::Free } else { Disposal::None };
        // SAFETY: the caller's promise is the same.
        Self::adopt(this, unsafe { ForeignBytes::new(bytes, length, disposal) })
    }

    #[sel("initWithBytesNoCopy:length:deallocator:")]
    unsafe fn init_with_deallocator(
        this: Retained<Self>,
        bytes: Bytes,
        length: usize,
        deallocator: Option<&Deallocator>,
    ) -> Retained<Self> {
        let disposal = deallocator.map_or(Disposal::None, |block| Disposal::Block(block.copy()));
        // SAFETY: the caller's promise is the same.
        Self::adopt(this, unsafe { ForeignBytes::new(bytes, length, disposal) })
    }

    fn adopt(this: Retained<Self>, foreign: ForeignBytes) -> Retained<Self> {
        if this.downcast::<NSMutableData>().is_some() {
            return Self::holding(this, foreign.as_slice().to_vec());
        }
        this.state().foreign.get_or_init(|| foreign.into());
        this
    }

    #[sel("+dataWithData:")]
    fn with_data(class: Class, data: Option<&NSData>) -> Retained<Self> {
        Self::init_with_data(class.alloc(), data)
    }

    #[sel("initWithData:")]
    pub fn init_with_data(this: Retained<Self>, data: Option<&NSData>) -> Retained<Self> {
        let bytes = data.map_or(&[][..], NSData::as_slice);
        // SAFETY: the length is the slice's own.
        unsafe { Self::init_with_bytes(this, bytes.into(), bytes.len()) }
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Retained<Self> {
        let is_lent = |foreign: &ForeignBytes| matches!(foreign.disposal, Disposal::None);
        match self.exactly::<ConcreteData>() {
            Some(_) if !self.state().foreign.get().is_some_and(|it| is_lent(it)) => self.retain(),
            _ => Self::from_vec(self.as_slice().to_vec()),
        }
    }

    #[sel("mutableCopyWithZone:")]
    fn mutable_copy_with_zone(&self, _: Zone) -> Retained<NSMutableData> {
        NSMutableData::from_vec(self.as_slice().to_vec())
    }

    #[sel("isEqual:")]
    #[sel("isEqualToData:")]
    fn equals(&self, other: Option<&Object>) -> bool {
        other
            .and_then(Object::downcast::<Self>)
            .is_some_and(|other| self.as_slice() == other.as_slice())
    }

    /// Core Foundation's: the ELF hash of the first 80 bytes.
    #[sel("hash")]
    fn hash(&self) -> usize {
        let step = |hash: u32, &byte: &u8| {
            let hash = (hash << 4).wrapping_add(byte.into());
            (hash ^ (hash >> 24 & 0xF0)) & 0x0FFF_FFFF
        };
        self.as_slice().iter().take(80).fold(0, step) as usize
    }

    #[sel("description")]
    fn description(&self) -> Retained<NSString> {
        let bytes = self.as_slice();
        let length = bytes.len();
        let shown = match length {
            ..=24 => hexadecimal(bytes, ""),
            _ => format!(
                "{} ... {} ",
                hexadecimal(&bytes[..16], " "),
                hexadecimal(&bytes[length - 8..], " ")
            ),
        };
        NSString::from_str(&format!("{{length = {length}, bytes = 0x{shown}}}"))
    }

    #[sel("debugDescription")]
    fn debug_description(&self) -> Retained<NSString> {
        NSString::from_str(&format!("<{}>", hexadecimal(self.as_slice(), " ")))
    }

    #[sel("getBytes:")]
    unsafe fn get_all(&self, buffer: BytesMut) {
        // SAFETY: the caller's promise is the same.
        unsafe { self.get_prefix(buffer, usize::MAX) };
    }

    #[sel("getBytes:length:")]
    unsafe fn get_prefix(&self, buffer: BytesMut, length: usize) {
        // SAFETY: the caller's promise is the same.
        unsafe { self.get_range(buffer, NSRange::new(0, length.min(self.length()))) };
    }

    #[sel("getBytes:range:")]
    unsafe fn get_range(&self, buffer: BytesMut, range: NSRange) {
        let bytes = self.part(range, sel!("getBytes:range:"));
        // SAFETY: the caller's buffer has that many elements.
        crate::string::units::copy(bytes, unsafe { buffer.slice(bytes.len()) });
    }

    #[sel("subdataWithRange:")]
    fn subdata(&self, range: NSRange) -> Retained<Self> {
        Self::from_vec(self.part(range, sel!("subdataWithRange:")).to_vec())
    }

    #[sel("rangeOfData:options:range:")]
    fn range_of(&self, sought: &NSData, options: usize, range: NSRange) -> NSRange {
        let bytes = self.part(range, sel!("rangeOfData:options:range:"));
        let sought = sought.as_slice();
        let found = match (options & SEARCH_BACKWARDS != 0, options & SEARCH_ANCHORED != 0) {
            _ if sought.is_empty() => None,
            (false, false) => memmem::find(bytes, sought),
            (true, false) => memmem::rfind(bytes, sought),
            (false, true) => bytes.starts_with(sought).then_some(0),
            (true, true) => bytes.strip_suffix(sought).map(<[u8]>::len),
        };
        found.map_or(NSRange::NOT_FOUND, |at| NSRange::new(range.location + at, sought.len()))
    }

    #[sel("enumerateByteRangesUsingBlock:")]
    unsafe fn enumerate_ranges(&self, block: &Block<fn(Bytes, NSRange, &mut bool)>) {
        let bytes = self.as_slice();
        if !bytes.is_empty() {
            // SAFETY: the range is that of the bytes.
            unsafe {
                block.call_unchecked((Bytes::from(bytes), NSRange::new(0, bytes.len()), &mut false))
            };
        }
    }

    #[sel("initWithBase64EncodedString:options:")]
    fn init_with_base64_string(
        this: Retained<Self>,
        text: &NSString,
        options: usize,
    ) -> Option<Retained<Self>> {
        Some(Self::holding(this, base64::decode(text.text().as_bytes(), options)?))
    }

    #[sel("initWithBase64EncodedData:options:")]
    fn init_with_base64_data(
        this: Retained<Self>,
        text: &NSData,
        options: usize,
    ) -> Option<Retained<Self>> {
        Some(Self::holding(this, base64::decode(text.as_slice(), options)?))
    }

    #[sel("base64EncodedStringWithOptions:")]
    fn base64_string(&self, options: usize) -> Retained<NSString> {
        crate::string::Builder::from(base64::encode(self.as_slice(), options)).finish()
    }

    #[sel("initWithBase64Encoding:")]
    fn init_with_any_base64(this: Retained<Self>, text: &NSString) -> Option<Retained<Self>> {
        Self::init_with_base64_string(this, text, base64::IGNORE_UNKNOWN)
    }

    #[sel("base64Encoding")]
    fn plain_base64(&self) -> Retained<NSString> {
        self.base64_string(0)
    }

    #[sel("base64EncodedDataWithOptions:")]
    fn base64_data(&self, options: usize) -> Retained<Self> {
        Self::from_vec(base64::encode(self.as_slice(), options).into_bytes())
    }
}

#[objc::class(NSData, name = "NSConcreteData")]
impl ConcreteData {}

/// Two digits to a byte, with `gap` after every fourth.
pub fn hexadecimal(bytes: &[u8], gap: &str) -> String {
    let mut text = String::new();
    for (index, byte) in bytes.iter().enumerate() {
        _ = write!(text, "{}{byte:02x}", if index % 4 == 0 && index > 0 { gap } else { "" });
    }
    text
}
