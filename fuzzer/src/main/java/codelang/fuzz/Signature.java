package codelang.fuzz;

/**
 * A generated handler. Handlers call those before them freely, and the others only while a {@link
 * #FUEL} field counts down, so recursion ends.
 */
record Signature(int position, Type.Struct request, Type.Struct answer) {
  static final String FUEL = "fuel";
}
