package codelang.oracle;

import java.util.Optional;

/**
 * What a program did.
 *
 * @param output its standard output
 * @param failure the message of the top-level failure that ended it
 * @param reached how many of its statements ran at least once
 * @param steps how many statements ran, repeats included
 */
public record Outcome(String output, Optional<String> failure, int reached, long steps) {}
