//! Gives the editor the help of each property, for its tooltips and its class reference.

use godot::sys;

use super::{Property, Schema};

pub(crate) fn register_help(schema: &Schema) {
    let member = |Property { name, help, .. }: &Property| {
        format!(r#"<member name="{name}" type="Variant">{}</member>"#, markup(help))
    };
    let members: String = schema.properties.iter().map(member).collect();
    let (class, about) = (schema.class, markup(schema.about));
    let xml = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?><class name="{class}" inherits="Node3D">
        <brief_description>{about}</brief_description>
        <members>{members}</members></class>"#
    );
    // SAFETY: the editor is running, so it has this function. The text is UTF-8 of that length.
    unsafe {
        let load = sys::get_interface().editor_help_load_xml_from_utf8_chars_and_len;
        load(xml.as_ptr().cast(), xml.len() as i64);
    }
}

/// Help with `code` in backticks, as BBCode within XML.
fn markup(help: &str) -> String {
    let words = help.split_whitespace().collect::<Vec<_>>().join(" ");
    let escaped = words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let piece = |(index, piece): (usize, &str)| match index % 2 {
        0 => piece.replace('[', "[lb]"),
        _ => format!("[code]{piece}[/code]"),
    };
    escaped.split('`').enumerate().map(piece).collect()
}
