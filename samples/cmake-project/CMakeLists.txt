cmake_minimum_required(VERSION 3.20)
project(shop C)

find_package(codelang REQUIRED)

code_add_executable(report report.code)
code_add_library(prices SHARED prices.code)
code_add_library(prices_static STATIC prices.code PREFIX prices)

add_executable(till till.c)
target_link_libraries(till PRIVATE prices)

add_executable(till_static till.c)
target_link_libraries(till_static PRIVATE prices_static)
