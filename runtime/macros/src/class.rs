//! Classes and categories.

use abi::records::class_flags::{HAS_CXX_STRUCTORS, META, ROOT};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use crate::method::{Methods, plain_signature};
use crate::options::Options;
use crate::records::{Mode, c_string};
use crate::source::Block;

pub fn class(
    mode: Mode,
    options: proc_macro::TokenStream,
    item: proc_macro::TokenStream,
) -> syn::Result<TokenStream> {
    let (options, block): (Options, Block) = (syn::parse(options)?, syn::parse(item)?);
    let Block { attributes, name, plain, .. } = &block;
    let Some(superclass) = &options.subject else {
        return Err(syn::Error::new(name.span(), "name the superclass, or say `root`"));
    };
    let (abi, is_root) = (mode.abi(), options.subject_is("root"));
    let (mut methods, definition) = match mode {
        Mode::Raw => (Methods::raw(&block), quote!(#(#attributes)* pub enum #name {})),
        Mode::Safe => {
            let parent = if is_root { quote!(::objc::Object) } else { quote!(#superclass) };
            let definition = quote!(::objc::object_type!(#(#attributes)* pub #name: #parent););
            (Methods::safe(&block, is_root)?, definition)
        }
    };

    let inherited = quote!(<#superclass as #abi::declare::Declared>);
    let (start, parent, meta_parent, root_meta) = if is_root {
        let null = quote!(::core::ptr::null_mut());
        (
            quote!(0),
            null,
            quote!((&raw const CLASS).cast_mut()),
            quote!((&raw const META).cast_mut()),
        )
    } else {
        let part = |part| quote!(#inherited::#part);
        (part(quote!(SIZE)), part(quote!(CLASS)), part(quote!(META)), part(quote!(ROOT_META)))
    };
    let (ivars, mut end) = ivars(mode, &options, is_root, &start);
    let root_flag = if is_root { ROOT } else { 0 };
    let (mut flags, meta_flags) = (root_flag, root_flag | META);
    let mut stateful = TokenStream::new();
    if let Some(state) = &options.state {
        let is_private = options.name.as_ref().is_some_and(|name| name.starts_with('_'));
        stateful = quote! {
            unsafe impl ::objc::Stateful for #name {
                type State = #state;
                const OFFSET: usize = #abi::declare::start_of::<#state>(#end);
                const IS_PRIVATE: bool = #is_private;
            }
        };
        end = quote!(#abi::declare::end_of::<#state>(#end));
        flags |= HAS_CXX_STRUCTORS;
        methods.instance_records.push(quote!(::objc::__private::constructor::<#name>()));
        methods.instance_records.push(quote!(::objc::__private::destructor::<#name>()));
        methods.instance_records.push(quote!(::objc::__private::guide::<#name>()));
        methods.instance_records.push(quote!(::objc::__private::revealer()));
    }

    let class_type = (mode == Mode::Safe).then(|| {
        quote! {
            unsafe impl ::objc::ClassType for #name {
                const RECORD: *mut #abi::records::Class = (&raw const CLASS).cast_mut();
            }
        }
    });
    let runtime_name = options.name.clone().unwrap_or_else(|| name.to_string());
    let symbol = options.symbol.clone().unwrap_or_else(|| format!("OBJC_CLASS_$_{runtime_name}"));
    let meta_symbol = format!("OBJC_METACLASS_$_{runtime_name}");
    let runtime_name = c_string(&runtime_name);
    let lists = mode.lists(&methods.instance_records, &options);
    let meta_options = Options { adopts: options.adopts.clone(), ..Options::default() };
    let meta_lists = mode.lists(&methods.class_records, &meta_options);
    let listing = mode.listing("objc_classlist", &quote!(CLASS));
    let eager = methods.has_load.then(|| mode.listing("objc_nlclslist", &quote!(CLASS)));
    let Methods { items, doors, .. } = methods;
    Ok(quote! {
        #definition
        impl #name { #items #plain }
        #[allow(clashing_extern_declarations, clippy::all)]
        const _: () = {
            #doors
            #class_type
            #stateful
            unsafe extern "C" { static _objc_empty_cache: u8; }
            impl #abi::declare::Declared for #name {
                const CLASS: *mut #abi::records::Class = (&raw const CLASS).cast_mut();
                const META: *mut #abi::records::Class = (&raw const META).cast_mut();
                const ROOT_META: *mut #abi::records::Class = #root_meta;
                const SIZE: usize = #end;
            }
            static RO: #abi::records::ClassRo =
                #abi::declare::class_ro(#runtime_name, #flags, (#start, #end), #ivars, #lists);
            static META_RO: #abi::records::ClassRo = #abi::declare::class_ro(
                #runtime_name,
                #meta_flags,
                (size_of::<#abi::records::Class>(), size_of::<#abi::records::Class>()),
                ::core::ptr::null(),
                #meta_lists,
            );
            #[unsafe(export_name = #symbol)]
            static CLASS: #abi::records::Class = #abi::declare::class(
                (&raw const META).cast_mut(), #parent, &raw const _objc_empty_cache, &raw const RO,
            );
            #[unsafe(export_name = #meta_symbol)]
            static META: #abi::records::Class = #abi::declare::class(
                #root_meta, #meta_parent, &raw const _objc_empty_cache, &raw const META_RO,
            );
            #listing
            #eager
        };
    })
}

/// The list of the ivars that follow `start`, and where they end. A root class has at least its isa.
fn ivars(
    mode: Mode,
    options: &Options,
    is_root: bool,
    start: &TokenStream,
) -> (TokenStream, TokenStream) {
    let mut declared: Vec<_> =
        options.ivars.iter().map(|(name, kind)| (name.to_string(), quote!(#kind))).collect();
    if is_root && mode == Mode::Safe {
        declared.insert(0, ("isa".into(), quote!(::objc::Class)));
    }
    let (abi, mut end, mut records) = (mode.abi(), start.clone(), Vec::new());
    for (name, kind) in declared {
        let name = c_string(&name);
        records.push(quote!({
            static OFFSET: #abi::records::IvarOffset =
                #abi::records::IvarOffset::new(#abi::declare::start_of::<#kind>(#end) as _);
            #abi::declare::ivar::<#kind>(#name, &OFFSET)
        }));
        end = quote!(#abi::declare::end_of::<#kind>(#end));
    }
    (mode.list(quote!(Ivar), &records), end)
}

pub fn category(
    options: proc_macro::TokenStream,
    item: proc_macro::TokenStream,
) -> syn::Result<TokenStream> {
    let (options, mut block): (Options, Block) = (syn::parse(options)?, syn::parse(item)?);
    let Some(title) = options.subject.as_ref().and_then(|subject| subject.get_ident()) else {
        return Err(syn::Error::new(block.name.span(), "name the category"));
    };
    if options.foreign {
        // Rust lets only a trait add functions to another crate's type.
        block.extension = Some(format_ident!("{title}Of{}", block.name));
        block.is_private = true;
    }
    let Block { attributes, name, plain, .. } = &block;
    let (mode, title) = (Mode::Safe, c_string(&title.to_string()));
    let Methods { items, declarations, doors, instance_records, class_records, has_load } =
        Methods::safe(&block, false)?;
    let definition = match &block.extension {
        None => quote!(#(#attributes)* impl #name { #items #plain }),
        Some(extension) if block.is_private => {
            let signatures = block.methods.iter().map(|function| &function.signature);
            let declared =
                signatures.chain(&block.plain_signatures).map(|it| plain_signature(it).0);
            quote! {
                #[allow(clippy::wrong_self_convention)]
                trait #extension: ::objc::ObjectType { #(#declared;)* }
                #(#attributes)* impl #extension for #name { #items #plain }
            }
        }
        Some(extension) => quote! {
            #(#attributes)*
            #[allow(clippy::missing_safety_doc)]
            pub trait #extension: ::objc::ObjectType { #declarations }
            impl #extension for #name { #items #plain }
        },
    };
    let (abi, lists) = (mode.abi(), mode.lists(&instance_records, &options));
    let class_methods = mode.methods(&class_records);
    let listing = mode.listing("objc_catlist", &quote!(CATEGORY));
    let eager = has_load.then(|| mode.listing("objc_nlcatlist", &quote!(CATEGORY)));
    Ok(quote! {
        #definition
        #[allow(clippy::all)]
        const _: () = {
            #doors
            static CATEGORY: #abi::records::Category = #abi::declare::category(
                #title, <#name as ::objc::ClassType>::RECORD, #lists, #class_methods,
            );
            #listing
            #eager
        };
    })
}
