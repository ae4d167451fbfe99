package codelang.codegen.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class FunctionTest {
  /** A debug build compiles a function and its callers on different threads. */
  @Test
  void parametersCanBeReadWhileAnotherThreadSortsTheBlocks() {
    var function = new Function("F", Function.Role.HANDLER);
    function.parameters().add(function.newRegister());
    new Builder(function).leave(Op.RETURN, List.of(Constant.NULL));
    var sorting =
        CompletableFuture.runAsync(
            () -> {
              for (int i = 0; i < 500_000; i++) {
                function.sortBlocks();
              }
            });
    do {
      assertEquals(1, function.parameters().size());
    } while (!sorting.isDone());
    sorting.join();
  }
}
