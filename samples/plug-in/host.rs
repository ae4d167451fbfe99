use std::ffi::{CStr, CString};
use std::os::raw::c_char;

#[link(name = "cart")]
extern "C" {
    fn code_module_dispatch_json(particle: *const c_char) -> *mut c_char;
    fn code_module_free(answer: *mut c_char);
}

fn emit(particle: &str) -> String {
    let particle = CString::new(particle).expect("JSON holds no NUL");
    // SAFETY: the answer is never null, and is not used after it is freed.
    unsafe {
        let answer = code_module_dispatch_json(particle.as_ptr());
        let text = CStr::from_ptr(answer).to_string_lossy().into_owned();
        code_module_free(answer);
        text
    }
}

fn main() {
    let particle = r#"{"_class": "Total", "items": [{"price": 2.5, "count": 3}]}"#;
    println!("Rust: {}", emit(particle));
}
