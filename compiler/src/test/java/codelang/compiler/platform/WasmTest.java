package codelang.compiler.platform;

import static codelang.harness.Destination.WASM;
import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Checkout;
import codelang.harness.Outcome;
import codelang.harness.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code --target wasm} under Node. {@code make platforms} runs the conformance cases. */
class WasmTest {
  private Workspace ws;

  @BeforeEach
  void open(@TempDir Path directory) {
    ws = WASM.needs(new Workspace(directory));
  }

  private void build(String source, String... options) {
    ws.write("main.code", source).code(WASM.build("main.code", options)).succeeds();
  }

  /** Runs JavaScript that has {@code load} and {@code assert}. */
  private Outcome script(String text) {
    String imports =
        "import assert from 'node:assert/strict';\nimport { load } from './program.mjs';\n";
    return ws.write("test.mjs", imports + text).exec("node", "test.mjs");
  }

  @Test
  void helloIsSmallAndNeedsOnlyWasi() throws IOException {
    ws.in("a #1?").copy("samples/hello").code("build", "-t", "wasm").prints("");
    ws.exec("node", "a #1?/build/a #1?.mjs").prints("Hello, world!\n");
    assertThat(Files.size(ws.path("a #1?/build/a #1?.wasm"))).isLessThan(140_000);
    ws.write(
            "wasi.mjs",
            """
            import { WASI } from "node:wasi";
            import { readFileSync } from "node:fs";
            const wasi = new WASI({ version: "preview1" });
            const module = new WebAssembly.Module(readFileSync(process.argv[2]));
            wasi.start(new WebAssembly.Instance(module, { wasi_snapshot_preview1: wasi.wasiImport }));
            """)
        .exec(
            "node",
            "--no-warnings",
            "--experimental-wasi-unstable-preview1",
            "wasi.mjs",
            "a #1?/build/a #1?.wasm")
        .prints("Hello, world!\n");
  }

  @Test
  void aProgramHasArgumentsVariablesInputAndAStatus() {
    ws.write(
        "twice.c",
        """
        #include "code_module.h"
        static void twice(CodeValue *out, const CodeValue *particle) {
            code_result(out, "Doubled");
            code_set_number(out, "value", 2 * code_get_number(particle, "value", 0));
        }
        CODE_MODULE({"Twice", twice})
        """);
    build(
        """
        link "console" as term
        link "env" as env
        link "time" as time
        link "twice.c" as c
        emit Args to env get args
        emit Get { name = "WHO" } to env get who
        emit ReadLine to term get line
        emit Twice { value = 21 } to c get twice
        emit Linked to core get linked
        emit Millis to time get now
        assert now.value > 1700000000000
        emit Print { value = "$args.value $who.value $line.value $twice.value $linked.value" } to term
        assert line.value = "other"
        """);
    Outcome run = ws.with("WHO", "wörld").feed("é\n", "node", "program.mjs", "a b", "");
    assertThat(run.failsWith("assertion failed", "main.code:13").out())
        .isEqualTo("[\"a b\",\"\"] wörld é 42 false\n");
  }

  @Test
  void javaScriptCallsHandlersAndAnswersEmits() {
    build(
        """
        link "console" as term
        link "env" as env
        link "host" as outside
        emit Get { name = "FAIL", default = false } to env get fail
        assert not fail.value
        calls = 0
        Ask { value } =>
            calls += 1
            emit Question { value = value } to outside get answer
            return Told { answer = answer, calls = calls }
        Say { value } => emit Print { value = value } to term
        """);
    script(
            """
            const answers = {
              nothing: () => undefined,
              thrown: () => { throw new Error("no"); },
              later: async () => 1,
              again: () => program.dispatch({ _class: "Ask", value: 1 }).calls,
            };
            const host = ({ value }) => (answers[value] ?? (() => value))();
            let printed = "";
            const program = await load({ modules: { host }, stdout: (text) => (printed += text) });
            const ask = (value, to = program) => to.dispatch({ _class: "Ask", value });

            const odd = { text: "\\ufeffé😀\\0", list: [1.5, null, true], long: "x".repeat(1e7) };
            assert.deepEqual(ask(odd), { _class: "Told", answer: odd, calls: 1 });
            assert.equal(ask("nothing").answer, null);
            assert.deepEqual(ask("thrown").answer,
              { _class: "Exception", source: "host", message: "no", innerException: null });
            assert.match(ask("later").answer.message, /at once/);
            assert.equal(ask("again").answer, 6);
            assert.equal(program.dispatch(7), null);
            program.dispatch({ _class: "Say", value: "é" });
            assert.equal(printed, "é\\n");
            assert.equal(ask(1, await load({ modules: { outside: host } })).calls, 1);

            const stderr = () => {};
            await assert.rejects(load({ stderr }), /cannot link 'host'/);
            await assert.rejects(load({ modules: { host }, env: { FAIL: "1" }, stderr }), /assertion/);
            """)
        .prints("");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--release", "--debug"})
  void deepRecursionAnswersAnExceptionAndTheProgramGoesOn(String mode) {
    var source = new StringBuilder();
    int handlers = 40;
    for (int i = 0; i < handlers; i++) {
      source.append(
          """
          H# { n } =>
              if n < 60
                  emit H# { n = n + 1 } to this get inner
                  return inner + { n = n }
              emit NEXT { n = 1 } to this get next
              return next + { n = n }
          """
              .replace("#", "" + i)
              .replace("NEXT", "H" + (i + 1)));
    }
    build(source + "H" + handlers + " => return Bottom\n", mode);
    script(
            """
            const program = await load();
            assert.match(program.dispatch({ _class: "H0", n: 1 }).message, /filled the stack/);
            assert.equal(program.dispatch({ _class: "H33", n: 1 })._class, "Bottom");
            """)
        .prints("");
  }

  /** A pointer has 32 bits here, so a block's header has another size than anywhere else. */
  @Test
  void blocksOfNeighbouringSizesDoNotOverlap() throws IOException {
    String name = "conformance/regressions/blocks_of_neighbouring_sizes.code";
    build(Files.readString(Checkout.ROOT.resolve(name)));
    WASM.run(ws).prints("");
  }

  @Test
  void whatWebAssemblyLacksIsRefusedAtItsLink() {
    ws.write("main.code", "\nlink \"fs\" as fs\n")
        .code(WASM.build("main.code"))
        .failsWith("main.code:2:1", "module 'fs' is not available for WebAssembly");
  }
}
