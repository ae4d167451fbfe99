package codelang.codegen.pass;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Shares work among the machine's cores. */
public final class Workers {
  /** The passes recurse over trees as deep as the parser allows. Untouched pages cost nothing. */
  private static final long STACK_BYTES = 128L << 20;

  /** Fewer items than this are not worth another thread. */
  private static final int ITEMS_PER_THREAD = 24;

  private Workers() {}

  /** Returns a thread with enough stack to walk a program. */
  public static Thread deepThread(Runnable task) {
    return new Thread(null, task, "code", STACK_BYTES);
  }

  /** Does the same to each item, in no order, and throws what that threw for any. */
  public static <T> void forEach(List<T> items, Consumer<T> action) {
    var next = new AtomicInteger();
    Runnable share =
        () -> {
          for (int i = next.getAndIncrement(); i < items.size(); i = next.getAndIncrement()) {
            action.accept(items.get(i));
          }
        };
    int threads =
        Math.min(Runtime.getRuntime().availableProcessors(), items.size() / ITEMS_PER_THREAD);
    var others = new ArrayList<CompletableFuture<Void>>();
    for (int i = 1; i < threads; i++) {
      others.add(CompletableFuture.runAsync(share, task -> deepThread(task).start()));
    }
    share.run();
    others.forEach(Workers::await);
  }

  /** Does a task on a {@link #deepThread}, and returns or throws what it did. */
  public static <T> T onDeepStack(Supplier<T> task) {
    return await(CompletableFuture.supplyAsync(task, work -> deepThread(work).start()));
  }

  private static <T> T await(CompletableFuture<T> task) {
    try {
      return task.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error cause) {
        throw cause;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }
}
