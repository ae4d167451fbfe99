#include "code_abi.h"

#include <iostream>
#include <memory>
#include <string>

static std::string emit(const std::string &particle) {
    std::unique_ptr<char, void (*)(char *)> answer(code_module_dispatch_json(particle.c_str()),
                                                   code_module_free);
    return answer.get();
}

int main() {
    std::cout << "C++: " << emit(R"({"_class": "Total", "items": [{"price": 2.5, "count": 3}]})")
              << '\n';
}
