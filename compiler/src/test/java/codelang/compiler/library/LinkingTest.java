package codelang.compiler.library;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Checkout;
import codelang.harness.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What linking a bundled module costs a program, and what it asks of the machine. */
final class LinkingTest {
  private Workspace workspace;

  @BeforeEach
  void setUp(@TempDir Path directory) {
    workspace = new Workspace(directory);
  }

  private Workspace withoutSystemLibraries() {
    return workspace.with("PKG_CONFIG_LIBDIR", workspace.in("no-packages").path(".").toString());
  }

  @ParameterizedTest
  @CsvSource({
    "regex, libpcre2-dev",
    "http_server, libmicrohttpd-dev",
    "http_client, libcurl4-openssl-dev"
  })
  void aMissingLibraryIsOneErrorNamingItsPackage(String module, String debianName) {
    String errors =
        withoutSystemLibraries()
            .write("main.code", "link \"" + module + "\" as m\n")
            .code("build", "main.code")
            .failsWith(debianName + " and pkg-config")
            .err();
    assertThat(errors).containsOnlyOnce("error");
  }

  @Test
  void aComputedLinkBuildsWithoutThemAndFailsOnlyWhenItNamesOne() {
    String out =
        withoutSystemLibraries()
            .run(
                """
                link "console" as c
                Ask { name } =>
                    link "$name" + ".so" as m
                    emit Abs { value = -2 } to m get answer
                    unlink m
                    return answer
                loop name over ["math", "http_client"]
                    emit Ask { name = name } to this get answer
                    emit Print { value = "$answer" } to c
                """)
            .succeeds()
            .out();
    assertThat(out)
        .startsWith("{\"_class\":\"AbsResult\",\"value\":2}\n")
        .contains("libcurl4-openssl-dev");
  }

  @Test
  void aHostMayReleaseALibraryWhoseModulesAreStillAtWork() {
    Workspace sanitized = Libraries.needing(workspace, "http_server", "http_client").sanitized();
    sanitized
        .write(
            "busy.code",
            """
        link "http_server" as server
        link "http_client" as client
        link "timer" as timer
        link "process" as process
        link "console" as c
        | Nothing is delivered during a handler, so the requests stay queued and unanswered.
        Work =>
            emit Listen to server get { port }
            emit Get { url = "http://127.0.0.1:$port/", later = true } to client
            emit Get { url = "http://127.0.0.1:$port/", timeout_seconds = 0.1 } to client
            loop ms over [0, 300000], emit Delay { ms = ms, then = Late { text = "$port" } } to timer
            emit OnSignal { name = "HUP", then = "Late" } to process
            emit Print { value = "busy" } to c
        """)
        .code("build", "busy.code", "--target", "shared", "-o", "libbusy.so")
        .succeeds();
    sanitized
        .write(
            "host.c",
            """
        #include "code_abi.h"
        #include <dlfcn.h>
        #include <signal.h>

        int main(void) {
            for (int round = 0; round < 2; round++) {
                void *library = dlopen("./libbusy.so", RTLD_NOW);
                void (*dispatch)(CodeValue *, const CodeValue *) = dlsym(library, "code_module_dispatch");
                void (*release)(void) = dlsym(library, "code_module_release");
                const char *keys[] = {"_class"};
                CodeValue name = {.tag = CODE_STR, .str = "Work"}, answer = {0};
                dispatch(&answer, &(CodeValue){.tag = CODE_OBJECT, .items = &name, .keys = keys, .len = 1});
                release();
                dlclose(library);
            }
            return signal(SIGHUP, SIG_IGN) != SIG_DFL;
        }
        """)
        .with("RUNTIME", Checkout.RUNTIME.toString())
        .shell("cc $CFLAGS -I\"$RUNTIME\" host.c -ldl -o host && ./host 2>&1")
        .prints(
            "busy\nwarning: gave up 1 unanswered `later` request(s), which may not have been sent\n"
                .repeat(2));
  }

  @Test
  void onlyTheParticlesThatAreSentAreLinked() {
    workspace.build(
        """
        link "console" as c
        link "strings" as strings
        emit ReadAll to c get input
        emit Trim { value = input.value } to strings get trimmed
        emit Print { value = trimmed.value } to c
        """);
    assertThat(workspace.exec("nm", "program").succeeds().out())
        .contains("code_rt_strings_Trim")
        .doesNotContain("code_rt_strings_Pad", "code_rt_console_Open", "code_rt_fs_");
  }
}
