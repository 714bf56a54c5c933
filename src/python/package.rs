//! The Python files that are embedded in the binary, by their paths under `package/`.

macro_rules! embed {
    ($($path:literal,)*) => { &[$(($path, include_str!(concat!("package/", $path)))),*] };
}

pub static FILES: &[(&str, &str)] = embed![
    "vendor/cloudpickle/__init__.py",
    "vendor/cloudpickle/cloudpickle.py",
    "vendor/cloudpickle/cloudpickle_fast.py",
];
