package codelang.compiler.linkage;

import codelang.harness.Checkout;
import codelang.harness.Programs;
import codelang.harness.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The samples of modules and embedding, built and run by their own Makefiles. */
class ModuleSamplesTest {
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"reloading-host", "embedding", "archive", "zlib", "threads"})
  void printsWhatItSaysItWill(String sample) {
    Workspace ws = new Workspace(directory).needs("make", "pkg-config").copy("samples/" + sample);
    ws.exec("make", "-s", "run").prints(ws.read("expected.txt"));
  }

  @Test
  void aPlugInIsCalledFromFourLanguages() {
    String rustup = System.getProperty("user.home") + "/.rustup";
    Workspace ws =
        new Workspace(directory)
            .needs("make", "python3", "rustc", "c++")
            .with("RUSTUP_HOME", System.getenv().getOrDefault("RUSTUP_HOME", rustup))
            .copy("samples/plug-in");
    ws.exec("make", "-s", "run").prints(ws.read("expected.txt"));
  }

  @Test
  void cmakeFollowsLinksUnderAPathThatMakeMustQuote() {
    Workspace ws = new Workspace(directory).needs("make", "cmake");
    ws.in("os=linux/fix%2F[1]")
        .write("r.code", "link \"part\"\n")
        .write("part.code", Programs.saying("old"))
        .write(
            "CMakeLists.txt",
            """
            cmake_minimum_required(VERSION 3.20)
            project(r NONE)
            find_package(codelang REQUIRED)
            code_add_executable(r r.code)
            """);
    ws.with("PREFIX", Checkout.ROOT.resolve("build").toString())
        .shell(
            """
            set -e
            cd 'os=linux/fix%2F[1]'
            cmake -S . -B out -DCMAKE_PREFIX_PATH="$PREFIX" >log
            cmake --build out >log && out/r
            cmake --build out | grep Generating || echo up to date
            sed -i s/old/new/ part.code
            cmake --build out >log && out/r
            """)
        .prints("old\nup to date\nnew\n");
  }

  @Test
  void anInstallationServesCMakeAndPkgConfig() {
    Workspace ws =
        new Workspace(directory)
            .needs("make", "cmake", "pkg-config")
            .with("CHECKOUT", Checkout.ROOT.toString());
    ws.in("my shop").copy("samples/cmake-project");
    ws.write("value.c", "#include <code_host.h>\nint main(void) { code_host_close(0); }\n")
        .shell(
            """
            set -e
            make -s -C "$CHECKOUT" -o all install NAME=codec DESTDIR="$PWD/stage" PREFIX=/usr
            cc value.c $(PKG_CONFIG_PATH=stage/usr/share/pkgconfig pkg-config --cflags --libs codelang)
            cmake -S 'my shop' -B 'my shop/out' -DCMAKE_PREFIX_PATH="$PWD/stage/usr" >log
            cd 'my shop/out'
            cmake --build . >log && ./report && ./till && ./till_static
            sed -i s/25/50/ ../rates.code
            cmake --build . >log && ./report && ./till && ./till_static
            cmake --build . | grep Generating || echo up to date
            """)
        .prints("report: 12.5\ntill: 10\ntill: 10\nreport: 15\ntill: 12\ntill: 12\nup to date\n");
  }
}
