package codelang.codegen.ir;

/**
 * A function of the runtime that deals with the world outside the program. Its operands are
 * borrowed, and its result, if it has one, is of any kind.
 *
 * @param link the top-level link that is its first argument, or -1
 * @param reenters whether any handler may run before it returns
 */
public record Service(String symbol, int link, boolean reenters) {
  @Override
  public String toString() {
    return link < 0 ? symbol : symbol + " " + link;
  }
}
