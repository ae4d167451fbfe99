package codelang.compiler.driver;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/** Runs tasks a few at a time, and hands back their results in the order they were added. */
public final class Jobs<T> implements AutoCloseable {

  private final ExecutorService pool;
  private final List<Future<T>> results = new ArrayList<>();

  public Jobs(int atOnce, ThreadFactory threads) {
    pool = Executors.newFixedThreadPool(atOnce, threads);
  }

  public void add(Callable<T> task) {
    results.add(pool.submit(task));
  }

  public int size() {
    return results.size();
  }

  public T get(int index) throws IOException {
    return await(results.get(index));
  }

  /** Starts one task that nobody has to wait for. */
  public static <R> Future<R> inBackground(ThreadFactory threads, Callable<R> task) {
    var result = new FutureTask<>(task);
    Thread thread = threads.newThread(result);
    thread.setDaemon(true);
    thread.start();
    return result;
  }

  /** Waits for a task, and returns or throws what it did. */
  static <R> R await(Future<R> result) throws IOException {
    try {
      return result.get();
    } catch (InterruptedException e) {
      throw interrupted();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof IOException cause) {
        throw cause;
      }
      if (e.getCause() instanceof Error cause) {
        throw cause;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    }
  }

  /** Keeps an interrupt for those who wait further out, and returns what is to be thrown. */
  public static InterruptedIOException interrupted() {
    Thread.currentThread().interrupt();
    return new InterruptedIOException("interrupted");
  }

  /**
   * Drops the tasks that have not begun, and waits for the rest to let go of their files. If this
   * thread is interrupted, as it is when a command is cancelled, so are they.
   */
  @Override
  public void close() {
    results.forEach(result -> result.cancel(false));
    pool.shutdown();
    boolean interrupted = false;
    while (!pool.isTerminated()) {
      try {
        pool.awaitTermination(Long.MAX_VALUE, TimeUnit.SECONDS);
      } catch (InterruptedException e) {
        interrupted = true;
        pool.shutdownNow();
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
