//! `bind MODULE FOLDER NAME` writes a module's JavaScript side. Being in this workspace, it has the
//! same version of wasm-bindgen as the module.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [module, folder, name] = <[String; 3]>::try_from(Vec::from_iter(std::env::args().skip(1)))
        .map_err(|_| "usage: bind MODULE FOLDER NAME")?;
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name(&name).web(true)?.typescript(true);
    bindgen.omit_default_module_path(true).remove_name_section(name != "studio");
    Ok(bindgen.generate(folder)?)
}
