//! Finds shader code that works on lavapipe, but that SPIR-V, Metal or HLSL leave undefined or
//! inexact.

#![expect(clippy::disallowed_methods, reason = "every shader in the folder is to be checked")]

use std::{fs, path::Path};

use wgpu::naga::{
    BinaryOperator, Expression, Function, Handle, Literal, MathFunction, Module, front::wgsl,
};

/// The value of a constant expression. Naga has already folded any arithmetic in it.
fn constant(module: &Module, expression: &Expression) -> Option<f32> {
    match *expression {
        Expression::Literal(Literal::F32(number)) => Some(number),
        Expression::Constant(name) => {
            constant(module, &module.global_expressions[module.constants[name].init])
        }
        _ => None,
    }
}

fn hazard(module: &Module, function: &Function, expression: &Expression) -> Option<&'static str> {
    let &Expression::Math { fun, arg, arg1, .. } = expression else { return None };
    let value = |handle: Handle<Expression>| constant(module, &function.expressions[handle]);
    let is_quotient =
        matches!(function.expressions[arg], Expression::Binary { op: BinaryOperator::Divide, .. });
    match fun {
        MathFunction::SmoothStep => match value(arg).zip(arg1.and_then(value)) {
            Some((low, high)) if low < high => None,
            Some(_) | None => Some("smoothstep needs constant edges, the lower first"),
        },
        MathFunction::Floor | MathFunction::Ceil | MathFunction::Trunc if is_quotient => {
            Some("a quotient may be 2.5 ULP off, so rounding it down needs integers")
        }
        _ => None,
    }
}

/// Describes each hazard in `source`, with its line number.
fn hazards(source: &str) -> Vec<String> {
    let module = wgsl::parse_str(source).expect("it is WGSL");
    let entry_points = module.entry_points.iter().map(|entry| &entry.function);
    let mut hazards = Vec::new();
    for function in module.functions.iter().map(|(_, function)| function).chain(entry_points) {
        for (handle, expression) in function.expressions.iter() {
            if let Some(hazard) = hazard(&module, function, expression) {
                let line = function.expressions.get_span(handle).location(source).line_number;
                hazards.push(format!("{line}: {hazard}"));
            }
        }
    }
    hazards
}

#[test]
fn no_shader_has_a_reversed_smoothstep_or_needs_exact_division() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("shaders");
    let shared = ["frame.wgsl", "atlas.wgsl", "display.wgsl"]
        .map(|name| fs::read_to_string(folder.join(name)).unwrap());
    let mut checked = 0;
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "wgsl") {
            let own = fs::read_to_string(&path).unwrap();
            // The shared parts go last, so that the line numbers are the file's own.
            let others = shared.iter().filter(|part| **part != own);
            let source = others.fold(own.clone(), |source, part| source + part);
            assert_eq!(hazards(&source), [""; 0], "{}", path.display());
            checked += 1;
        }
    }
    assert!(checked >= 10);
}

#[test]
fn the_check_finds_each_kind_of_hazard() {
    let count =
        |body| hazards(&format!("const A = 1.4; fn f(x: f32) -> f32 {{ return {body}; }}")).len();
    for body in ["smoothstep(A, 1.0, x)", "smoothstep(x, 1.0, 0.5)", "x - A * floor(x / A)"] {
        assert_eq!(count(body), 1, "{body}");
    }
    assert_eq!(count("smoothstep(-0.1, A + 0.2, floor(x * A))"), 0);
}
