package codelang.harness;

import static org.assertj.core.api.Assertions.assertThat;

/** How a command ended, and what it wrote. */
public record Outcome(int status, String out, String err) {
  /** Asserts status 0. */
  public Outcome succeeds() {
    assertThat(status).as("status of a command that wrote:%n%s%s", out, err).isZero();
    return this;
  }

  /** Asserts status 0, exactly this output, and nothing on standard error. */
  public Outcome prints(String expected) {
    assertThat(succeeds().err).as("standard error").isEmpty();
    assertThat(out).isEqualTo(expected);
    return this;
  }

  /** Asserts status 0, and that these are the messages of all its warnings. */
  public Outcome warns(String... messages) {
    assertThat(succeeds().err.lines().filter(line -> line.startsWith("warning: ")))
        .map(line -> line.substring("warning: ".length()))
        .containsExactly(messages);
    return this;
  }

  /** Asserts status 1, with each of these texts on standard error and no sign of a crash. */
  public Outcome failsWith(String... texts) {
    assertThat(status).as("status of a command that wrote:%n%s%s", out, err).isEqualTo(1);
    assertThat(err).contains(texts).doesNotContain("internal error", "\tat ", "Sanitizer");
    return this;
  }
}
