//! Turns the protocol's schema into a method for each command, and a signal or a name for each event.

use serde_json::Value;

use crate::csharp::{indent, pascal, summary};

const BANNER: &str =
    "Generated from the protocol's schema by the tests of tradepost-ffi: do not edit.";

/// Godot's signals for these events have only their main fields. Any other has all of them.
const SIGNALS: [(&str, &str); 7] = [
    ("entered", "vendor visit"),
    ("bought", "item quantity total"),
    ("sold", "item quantity total"),
    ("bought_back", "item quantity total"),
    ("refilled", "shelf slot"),
    ("locked", "shelf slot on"),
    ("rerolled", "shelf price"),
];

/// A command or an event.
struct Variant<'a> {
    name: &'a str,
    about: String,
    /// Those that must be given first, and flags last.
    fields: Vec<Field<'a>>,
}

struct Field<'a> {
    name: &'a str,
    /// Its type in GDScript, and in C#.
    types: [&'static str; 2],
    default: Option<String>,
    /// Whether 0 or an empty text stands for leaving it out.
    is_nullable: bool,
}

fn field<'a>(name: &'a str, schema: &Value) -> Field<'a> {
    let says = |word: &str| {
        let shape = ["type", "format", "$ref", "anyOf", "items"].map(|key| &schema[key]);
        shape.iter().any(|it| !it.is_null() && it.to_string().contains(word))
    };
    let kinds = [
        ("Command", ["Array[Dictionary]", "params Command[]"]),
        ("/Trait", ["Array[Dictionary]", "params (string Name, object Value)[]"]),
        ("array", ["Array[int]", "params ulong[]"]),
        ("boolean", ["bool", "bool"]),
        ("uint64", ["int", "ulong"]),
        ("InstanceId", ["int", "ulong"]),
        ("uint", ["int", "uint"]),
        ("integer", ["int", "long"]),
        ("string", ["String", "string"]),
        ("OfferId", ["String", "string"]),
    ];
    let (_, types) = kinds.into_iter().find(|(word, _)| says(word)).expect("a type in the list");
    let (is_nullable, unset) = (says("null"), if types[0] == "int" { "0" } else { "\"\"" });
    let default =
        if is_nullable { Some(unset.into()) } else { schema.get("default").map(Value::to_string) };
    Field { name, types, default, is_nullable }
}

fn variants<'a>(schema: &'a Value, of: &str) -> Vec<Variant<'a>> {
    let tag = of.to_lowercase();
    let variant = |variant: &'a Value| {
        let (all, required) = (variant["properties"].as_object()?, variant["required"].as_array()?);
        let mut fields = Vec::from_iter(
            all.iter()
                .filter(|(name, _)| ![&*tag, "at", "confirm"].contains(&name.as_str()))
                .map(|(name, it)| field(name, it)),
        );
        let place = |it: &Field| required.iter().position(|name| name == it.name).unwrap_or(99);
        fields
            .sort_by_key(|it| (place(it), it.types[0].starts_with("Array"), it.types[0] == "bool"));
        let about = variant["description"].as_str()?.replace('\n', " ");
        Some(Variant { name: all[&tag]["const"].as_str()?, about, fields })
    };
    schema["$defs"][of]["oneOf"].as_array().unwrap().iter().map(|it| variant(it).unwrap()).collect()
}

fn list(fields: &[Field], show: impl Fn(&Field) -> String) -> String {
    Vec::from_iter(fields.iter().map(show)).join(", ")
}

pub(crate) fn gdscript(schema: &Value) -> String {
    let mut out = format!(
        "# {BANNER}\nclass_name TradepostCommands\nextends Node\n\
         ## The commands and events of a [TradepostShop].\n##\n\
         ## With [code]seen_total[/code], a command is refused at any other total. [code]confirm[/code] accepts\n\
         ## the loss of what would pass the money's cap. 0 or an empty text leaves an optional argument out.\n\n"
    );
    for Variant { name, about, mut fields } in variants(schema, "Event") {
        let main =
            SIGNALS.iter().find(|(signal, _)| *signal == name).map(|(_, main)| main.split(' '));
        fields.retain(|it| main.clone().is_none_or(|mut main| main.any(|name| name == it.name)));
        let fields = list(&fields, |it| format!("{}: {}", it.name, it.types[0]));
        out += &format!("## {about}\nsignal {name}({fields})\n");
    }
    for Variant { name, about, fields } in variants(schema, "Command") {
        let parameters = String::from_iter(fields.iter().map(|it| {
            let default = it.default.as_ref().map(|it| format!(" = {it}")).unwrap_or_default();
            format!("{}: {}{default}, ", it.name, it.types[0])
        }));
        let values = list(&fields, |Field { name, is_nullable, .. }| match is_nullable {
            true => format!("\"{name}\": {name} as Variant if {name} else null"),
            false => format!("\"{name}\": {name}"),
        });
        let shadows = fields.iter().any(|it| it.name == name);
        let ignore = if shadows { "@warning_ignore(\"shadowed_variable\")\n" } else { "" };
        out += &format!(
            "\n## {about}\n{ignore}func {name}({parameters}seen_total: int = -1, confirm: bool = false) -> bool:\n\
             \treturn _do(\"{name}\", {{{values}}}, seen_total, confirm)\n"
        );
    }
    out + "\nfunc _do(verb: String, fields: Dictionary, seen_total: int, confirm: bool) -> bool:\n\
           \tvar at: Variant = seen_total as Variant if seen_total != -1 else null\n\
           \treturn call(&\"execute\", fields.merged({\"command\": verb, \"at\": at, \"confirm\": confirm}))\n"
}

pub(crate) fn csharp(schema: &Value) -> String {
    let events = variants(schema, "Event").into_iter();
    let events = events.map(|it| format!("{}\n{},\n", summary(&it.about), pascal(it.name)));
    // A basket's lines can name offers in the wrapper's own way.
    let commands = variants(schema, "Command").into_iter().filter(|it| it.name != "basket");
    let commands = commands.map(|Variant { name, about, fields }| {
        let parameters = list(&fields, |it| {
            let default = it.default.as_ref().filter(|it| *it != "[]").map(|it| format!(" = {it}"));
            format!(
                "{} {}{}",
                it.types[1],
                it.name,
                default.unwrap_or_default().replace("\"\"", "null")
            )
        });
        let values =
            String::from_iter(fields.iter().map(
                |Field { name, is_nullable, .. }| match is_nullable {
                    true => format!(", \"{name}\", OrNull({name})"),
                    false => format!(", \"{name}\", {name}"),
                },
            ));
        let method = format!(
            "public static Command {}({parameters}) => Of(\"{name}\"{values});",
            pascal(name)
        );
        format!("{}\n{method}\n", summary(&about))
    });
    format!(
        r#"// {BANNER}
namespace Tradepost
{{
    /// <summary>What an event tells of.</summary>
    public enum EventKind
    {{
        /// <summary>A kind that a later library has added.</summary>
        Unknown = 0,
{}    }}

    public sealed partial class Command
    {{
{}    }}
}}
"#,
        indent(&String::from_iter(events), 8),
        indent(&String::from_iter(commands), 8)
    )
}
