package codelang.codegen;

import codelang.codegen.ir.Tier;

/** One C file, to be compiled on its own with the effort that its tier is worth. */
public record CUnit(String name, String text, Tier tier) {}
