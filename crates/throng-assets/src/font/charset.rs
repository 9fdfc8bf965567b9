//! Fonts whose ids are in one of Windows' code pages.

use bmfont_rs::Font;
use encoding_rs::Encoding;

/// By the names that BMFont gives them.
const CODE_PAGES: [(&str, &Encoding); 11] = [
    ("ANSI", encoding_rs::WINDOWS_1252),
    ("ARABIC", encoding_rs::WINDOWS_1256),
    ("BALTIC", encoding_rs::WINDOWS_1257),
    ("EASTEUROPE", encoding_rs::WINDOWS_1250),
    ("GREEK", encoding_rs::WINDOWS_1253),
    ("HEBREW", encoding_rs::WINDOWS_1255),
    ("MAC", encoding_rs::MACINTOSH),
    ("RUSSIAN", encoding_rs::WINDOWS_1251),
    ("THAI", encoding_rs::WINDOWS_874),
    ("TURKISH", encoding_rs::WINDOWS_1254),
    ("VIETNAMESE", encoding_rs::WINDOWS_1258),
];

/// Turns an id of `font` into a Unicode code point. Some generators write `unicode=0` over ids that are Unicode, so it
/// counts only with the name of a code page, and only for ids of one byte.
pub(super) fn decoder(font: &Font) -> impl Fn(u32) -> u32 + use<> {
    let name = font.info.charset.to_string();
    let page = CODE_PAGES.iter().find(|page| !font.info.unicode && page.0 == name).map(|page| page.1);
    move |id| {
        let decode = |(page, byte): (&'static Encoding, u8)| {
            page.decode_without_bom_handling_and_without_replacement(&[byte])?.chars().next()
        };
        page.zip(u8::try_from(id).ok()).and_then(decode).map_or(id, u32::from)
    }
}
