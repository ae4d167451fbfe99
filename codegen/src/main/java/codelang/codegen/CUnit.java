package codelang.codegen;

import codelang.codegen.ir.Tier;

/** One C file, to be compiled on its own with the effort that its tier is worth. */
public record CUnit(String name, String text, Tier tier) {
  /** A unit of glue, which gets either full effort or none. */
  public CUnit(String name, String text, boolean isHot) {
    this(name, text, isHot ? Tier.SPECULATED : Tier.COLD);
  }
}
