package codelang.compiler.driver;

import codelang.codegen.Backend;
import codelang.codegen.CUnit;
import codelang.codegen.pass.Workers;
import codelang.compiler.linkage.LinkRequest;
import codelang.compiler.lower.Translator;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A program being turned into C on a thread of its own, so that the C compiler need not wait. */
final class Translation implements AutoCloseable {
  private final Jobs<Boolean> translator = new Jobs<>(1, Workers::deepThread);

  /** An empty one is the last. */
  private final BlockingQueue<Optional<Supplier<CUnit>>> selected = new LinkedBlockingQueue<>();

  Translation(LinkRequest request, Backend.Options options, boolean coverage) {
    translator.add(
        () -> {
          try {
            Translator.toC(request, options, coverage, unit -> selected.add(Optional.of(unit)));
            return true;
          } finally {
            selected.add(Optional.empty());
          }
        });
  }

  /**
   * Hands over each unit as it is ready to print, on this thread. Throws what the translation
   * threw.
   */
  void forEach(Consumer<Supplier<CUnit>> action) throws IOException {
    try {
      for (Optional<Supplier<CUnit>> unit = selected.take();
          unit.isPresent();
          unit = selected.take()) {
        action.accept(unit.get());
      }
    } catch (InterruptedException e) {
      throw Jobs.interrupted();
    }
    translator.get(0);
  }

  @Override
  public void close() {
    translator.close();
  }
}
