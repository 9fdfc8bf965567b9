//! The functions and structs of the header, as C# declares them.

use super::temporary_file;
use crate::abi::{Abi, unwrapped};
use heck::ToUpperCamelCase;
use quote::format_ident;
use syn::{FnArg, Item, Type, parse_quote};

/// C#'s `bool` is four bytes to the marshaller, and would stop a struct from being pinned.
const FLAG: &str = "/// A `bool` of one byte, which converts both ways.
#[repr(C)] pub struct Flag { /** 0 is false. */ pub Byte: u8 }";

/// Names that `System` or an engine has too, which would be ambiguous in a program that uses both namespaces.
const RENAMED: [(&str, &str); 3] =
    [("ThrongAction", "OrderAction"), ("ThrongCue", "WaveCue"), ("ThrongScreen", "PlayerScreen")];

/// What safe code calls a type of the header.
pub(crate) fn safe_name(name: &str) -> String {
    RENAMED.iter().find(|(own, _)| *own == name).map_or_else(|| name.replace("Throng", ""), |it| it.1.into())
}

/// A type's name in the namespace. A definition's own name goes to the class that stands for it.
pub(crate) fn raw_name(abi: &Abi, name: &str) -> String {
    if abi.is_definition(name) { name.replace("Throng", "Raw") } else { safe_name(name) }
}

pub(crate) fn native(abi: &Abi) -> String {
    let is_object = |item: &Item| matches!(item, Item::Struct(it) if it.fields.is_empty());
    let mut items: Vec<Item> = abi.items.iter().filter(|item| !is_object(item)).cloned().collect();
    for item in &mut items {
        if let Item::Struct(it) = item {
            for name in it.fields.iter_mut().filter_map(|field| field.ident.as_mut()) {
                *name = format_ident!("{}", name.to_string().to_upper_camel_case());
            }
        }
        // As an argument a byte is widened, and a struct of one byte need not be.
        if let Item::Fn(it) = item {
            for input in &mut it.sig.inputs {
                if let FnArg::Typed(input) = input
                    && matches!(&*input.ty, Type::Path(it) if it.path.is_ident("Flag"))
                {
                    *input.ty = parse_quote!(bool);
                }
            }
        }
    }
    let mut source = unwrapped(&items, |_| "*mut c_void".into()) + FLAG;
    for name in abi.structs.iter().map(|item| &item.name).chain(abi.enums.iter().map(|item| &item.name)) {
        source = source.replace(&format!(" {name} "), &format!(" {} ", raw_name(abi, name)));
        for end in [',', ')'] {
            source = source.replace(&format!(" {name}{end}"), &format!(" {}{end}", raw_name(abi, name)));
        }
    }

    // Unity and Mono have neither `nint` nor function pointers. On iOS, Unity links libraries statically.
    let (source, out) = (temporary_file(&source), temporary_file(""));
    csbindgen::Builder::default()
        .input_extern_file(&source)
        .csharp_namespace("Throng")
        .csharp_class_name("Native")
        .csharp_class_accessibility("public")
        .csharp_dll_name("throng_c")
        .csharp_dll_name_if("UNITY_IOS && !UNITY_EDITOR", "__Internal")
        .csharp_use_nint_types(false)
        .csharp_use_function_pointer(false)
        .csharp_generate_const_filter(|_| true)
        .generate_csharp_file(&out)
        .expect("csbindgen reads the ABI");
    let text = std::fs::read_to_string(&out).expect("csbindgen wrote it");
    // These two name warnings of later C#, for things that are not here, and Mono warns that it does not know them.
    let lines = text.trim_end().lines().filter(|line| !line.starts_with("#pragma warning disable CS8"));
    lines.map(|line| line.trim_end().to_owned() + "\n").collect()
}
