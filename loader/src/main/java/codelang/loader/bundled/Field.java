package codelang.loader.bundled;

/**
 * A field that a particle reads.
 *
 * @param type what it accepts; bounds on a Number or a String are checked as well
 * @param typeName the same in words, with those bounds
 * @param defaultText the default as Code source, or "" if it has none
 */
public record Field(
    String name, Promise type, String typeName, Presence presence, String defaultText) {

  /** What happens when the field is not sent. */
  public enum Presence {
    /** The particle fails. */
    NEED,
    /** The particle does without. */
    OPTIONAL,
    /** It takes its default. */
    DEFAULT,
    /** It takes its default, as it also does when sent with the wrong type. */
    LENIENT
  }
}
