package codelang.codegen.ir;

/**
 * A field of a class of particle. If a host sends an Array of Numbers in it, that is read where it
 * is and not copied.
 */
public record Loan(String className, String field) {
  @Override
  public String toString() {
    return "lent";
  }
}
