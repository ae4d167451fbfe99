import ctypes
import json

cart = ctypes.CDLL("build/libcart.so")
cart.code_module_dispatch_json.restype = ctypes.POINTER(ctypes.c_char)


def emit(particle: dict) -> dict:
    answer = cart.code_module_dispatch_json(json.dumps(particle).encode())
    text = ctypes.string_at(answer)
    cart.code_module_free(answer)
    return json.loads(text)


print("Python:", emit({"_class": "Total", "items": [{"price": 2.5, "count": 3}]})["total"])
