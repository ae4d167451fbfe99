package codelang.fuzz;

/**
 * A variable or a part of one. In its path, {@link #ANY_INDEX} is a hole for an index and {@link
 * #ANY_KEY} for a key. Each is filled anew at each use.
 */
record Place(String path, Type type, boolean writable) {
  static final String ANY_INDEX = "#";
  static final String ANY_KEY = "@";

  Place part(String step, Type partType) {
    return new Place(path + step, partType, writable);
  }

  /** About how many fields and elements lie between the variable and the place. */
  long steps() {
    return path.chars().filter(c -> c == '.' || c == '[').count();
  }

  /** Whether a splice can name it. */
  boolean isDotted() {
    return !path.contains("[");
  }
}
