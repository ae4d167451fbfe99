package codelang.fuzz;

/**
 * A variable or a part of one. In its path, {@link #ANY_INDEX} is a hole for an index, which is
 * filled anew at each use.
 */
record Place(String path, Type type, boolean writable) {
  static final String ANY_INDEX = "#";

  Place part(String step, Type partType) {
    return new Place(path + step, partType, writable);
  }

  /** Whether a splice can name it. */
  boolean isDotted() {
    return !path.contains("[");
  }
}
