package codelang.compiler.lsp;

import codelang.codegen.pass.Workers;
import codelang.compiler.diagnostic.RefusedException;
import java.io.PrintWriter;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.jspecify.annotations.Nullable;

/**
 * Runs what the editor asks for on one thread, in the order asked. A fault in one task is reported,
 * and does not keep the next from running.
 */
final class Scheduler implements AutoCloseable {
  /** Long enough for a request that comes with a change to go ahead of the diagnostics. */
  private static final long IDLE_MILLISECONDS = 3;

  /** Where the conversation stands. Only while it is {@code SERVING} is anything done. */
  enum Phase {
    NEW,
    SERVING,
    SHUT_DOWN
  }

  interface Task<T> {
    @Nullable T run() throws RefusedException;
  }

  private final ScheduledThreadPoolExecutor thread =
      new ScheduledThreadPoolExecutor(
          1, Workers::deepThread, new ThreadPoolExecutor.DiscardPolicy());
  private final PrintWriter log;
  private Phase phase = Phase.NEW;
  private @Nullable Future<?> idleWork;

  Scheduler(PrintWriter log) {
    this.log = log;
  }

  /** For use on the thread. */
  Phase phase() {
    return phase;
  }

  /** Answers a request that takes the conversation from one phase to the next. */
  <T> CompletableFuture<T> advance(Phase from, Phase to, Task<T> task) {
    return submit(
        from,
        () -> {
          T answer = task.run();
          phase = to;
          return answer;
        });
  }

  /** Answers a request that the editor makes by itself. Of a file that is refused, it says null. */
  <T> CompletableFuture<T> query(Task<T> task) {
    return command(
        () -> {
          try {
            return task.run();
          } catch (RefusedException shownAsDiagnostics) {
            return null;
          }
        });
  }

  /** Answers a request that the user makes, and so is told why if it is refused. */
  <T> CompletableFuture<T> command(Task<T> task) {
    return submit(Phase.SERVING, task);
  }

  private <T> CompletableFuture<T> submit(Phase needed, Task<T> task) {
    var answer = new CompletableFuture<T>();
    thread.execute(
        () -> {
          if (phase != needed) {
            answer.completeExceptionally(outOfTurn());
          } else if (!answer.isCancelled()) {
            complete(answer, task);
          }
        });
    return answer;
  }

  private <T> void complete(CompletableFuture<T> answer, Task<T> task) {
    try {
      answer.complete(task.run());
    } catch (RefusedException e) {
      answer.completeExceptionally(error(ResponseErrorCode.RequestFailed, e.getMessage()));
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
      e.printStackTrace(log);
      answer.completeExceptionally(error(ResponseErrorCode.InternalError, "internal error: " + e));
    }
  }

  private ResponseErrorException outOfTurn() {
    return switch (phase) {
      case NEW -> error(ResponseErrorCode.ServerNotInitialized, "send 'initialize' first");
      case SERVING -> error(ResponseErrorCode.InvalidRequest, "the server is initialized already");
      case SHUT_DOWN -> error(ResponseErrorCode.InvalidRequest, "the server is shut down");
    };
  }

  private static ResponseErrorException error(ResponseErrorCode code, @Nullable String message) {
    return new ResponseErrorException(new ResponseError(code, String.valueOf(message), null));
  }

  /** Acts on a notification, and then does {@code afterwards}, once for a whole burst of them. */
  void notice(Runnable change, Runnable afterwards) {
    thread.execute(
        () -> {
          run(change);
          if (idleWork != null) {
            idleWork.cancel(false);
          }
          idleWork =
              thread.schedule(() -> run(afterwards), IDLE_MILLISECONDS, TimeUnit.MILLISECONDS);
        });
  }

  private void run(Runnable task) {
    if (phase == Phase.SERVING) {
      complete(
          new CompletableFuture<Void>(),
          () -> {
            task.run();
            return null;
          });
    }
  }

  /** Runs a task in its turn, in any phase, and nothing after it. */
  void endWith(Runnable task) {
    thread.execute(
        () -> {
          close();
          task.run();
        });
  }

  @Override
  public void close() {
    thread.shutdownNow();
  }
}
