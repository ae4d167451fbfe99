package codelang.oracle;

import codelang.oracle.Value.Obj;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import java.util.function.Function;

/** The particles that wait for a program's handlers. All must come through one link. */
final class Pushes {
  /** A native module's queue drops its oldest push past this. */
  private static final int CAPACITY = 256;

  /**
   * One push.
   *
   * @param from the alias of the link
   * @param timed whether the moment of its arrival is the clock's choice
   * @param reply is told what the program answered
   */
  record Push(String from, Obj particle, boolean timed, Consumer<Value> reply) {}

  private final Deque<Push> queue = new ArrayDeque<>();

  void add(Push push) {
    if (queue.size() == CAPACITY || !queue.stream().allMatch(p -> p.from().equals(push.from()))) {
      throw new NoVerdict("pushes overflow their queue, or race with those of another");
    }
    queue.add(push);
  }

  /**
   * Delivers every push, with those that arise meanwhile. Timed ones wait for the program's end.
   */
  void deliver(boolean ended, Function<Push, Value> handlers) {
    while (!queue.isEmpty() && (ended || !queue.element().timed())) {
      Push push = queue.remove();
      push.reply().accept(handlers.apply(push));
    }
  }

  /**
   * Is called before code outside any handler runs, which a timed push might or might not precede.
   */
  void requireNoRace() {
    if (!queue.isEmpty() && queue.element().timed()) {
      throw new NoVerdict("a delay races with the top level");
    }
  }
}
