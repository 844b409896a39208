//! The ways to make a collection from a list of objects, which arrays, sets and ordered sets share.

/// Every way ends in `initWithObjects:count:`, which is a subclass's primitive and the method that
/// programs swizzle to guard against nil.
macro_rules! creation {
    (
        $class:ident: $with_object:literal, $with_list:literal,
            $with_objects:literal, $with_array:literal;
        $mutable:ident: $with_capacity:literal
    ) => {
        #[objc::category(Creation)]
        impl $class {
            fn init_with(this: Retained<Self>, objects: Objects) -> Option<Retained<Self>> {
                let objects = Unretained::slice(&objects);
                // SAFETY: the count is the slice's own.
                unsafe { Self::init_with_objects(this, objects.into(), objects.len()) }
            }

            #[sel("initWithObjects:count:")]
            pub unsafe fn init_with_objects(
                this: Retained<Self>,
                _objects: Buffer<Unretained>,
                count: usize,
            ) -> Option<Retained<Self>> {
                if count > 0 {
                    abstract_initializer(this, sel!("initWithObjects:count:"));
                }
                Some(this)
            }

            #[sel("initWithObjects:", variadic)]
            unsafe fn init_with_list(
                this: Retained<Self>,
                first: Option<&Object>,
                rest: VaList,
            ) -> Option<Retained<Self>> {
                // SAFETY: the caller ends the list with nil.
                Self::init_with(this, unsafe { rest.objects(first) }.map(Object::retain).collect())
            }

            #[sel("initWithArray:")]
            pub fn init_with_array(
                this: Retained<Self>,
                array: Option<&NSArray>,
            ) -> Option<Retained<Self>> {
                let objects = Call(&this, "initWithArray:").array(array);
                Self::init_with(this, objects)
            }

            #[sel($with_object)]
            fn with_object(class: Class, object: Unretained) -> Option<Retained<Self>> {
                // SAFETY: the count is the slice's own.
                unsafe { Self::init_with_objects(Self::alloc_quickly(class), [object].as_slice().into(), 1) }
            }

            #[sel($with_objects)]
            unsafe fn with_objects(
                class: Class,
                objects: Buffer<Unretained>,
                count: usize,
            ) -> Option<Retained<Self>> {
                // SAFETY: the caller's promise is the same.
                unsafe { Self::init_with_objects(Self::alloc_quickly(class), objects, count) }
            }

            #[sel($with_list, variadic)]
            unsafe fn with_list(
                class: Class,
                first: Option<&Object>,
                rest: VaList,
            ) -> Option<Retained<Self>> {
                // SAFETY: the caller's promise is the same.
                unsafe { Self::init_with_list(Self::alloc_quickly(class), first, rest) }
            }

            #[sel($with_array)]
            fn with_array(class: Class, array: Option<&NSArray>) -> Option<Retained<Self>> {
                Self::init_with_array(Self::alloc_quickly(class), array)
            }
        }

        #[objc::category(Creation)]
        impl $mutable {
            #[sel("initWithCapacity:")]
            pub fn init_with_capacity(
                this: Retained<Self>,
                _capacity: usize,
            ) -> Option<Retained<Self>> {
                Some(this)
            }

            #[sel("initWithObjects:count:")]
            unsafe fn init_by_adding(
                this: Retained<Self>,
                objects: Buffer<Unretained>,
                count: usize,
            ) -> Option<Retained<Self>> {
                let objects =
                // SAFETY: the caller's buffer has that many elements.
                    Call(&this, "initWithObjects:count:").elements(unsafe { objects.slice(count) });
                let this = Self::init_with_capacity(this, count)?;
                objects.iter().for_each(|object| this.send_add(Unretained::from(&**object)));
                Some(this)
            }

            #[sel($with_capacity)]
            fn with_capacity(class: Class, capacity: usize) -> Option<Retained<Self>> {
                Self::init_with_capacity(class.alloc(), capacity)
            }
        }
    };
}
pub(super) use creation;

/// Declares a collection's placeholder, whose initializers end in the module's `immutable` or
/// `mutable` with some `$contents`.
macro_rules! collection_placeholder {
    ($placeholder:ident = $name:literal for $immutable:ident, $mutable:ident of $contents:ident) => {
        super::elements::placeholder!($placeholder for $immutable, $mutable);

        #[objc::class($mutable, name = $name)]
        impl $placeholder {
            pub(super) fn finish(&self, contents: $contents) -> Retained<$immutable> {
                if self.is_for_mutable() { mutable(contents).upcast() } else { immutable(contents) }
            }

            #[sel("init")]
            fn init_empty(this: Retained<Self>) -> Retained<$immutable> {
                this.leak().finish($contents::new())
            }

            /// A capacity is only a hint, so little is set aside on its word.
            #[sel("initWithCapacity:")]
            fn init_with_room(this: Retained<Self>, capacity: usize) -> Retained<$immutable> {
                const LARGEST_HINT: usize = 1 << 12;
                this.leak().finish($contents::with_capacity(capacity.min(LARGEST_HINT)))
            }
        }
    };
}
pub(super) use collection_placeholder;
