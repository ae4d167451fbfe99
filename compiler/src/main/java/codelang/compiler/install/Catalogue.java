package codelang.compiler.install;

import codelang.compiler.driver.Environment;
import codelang.compiler.driver.Failure;
import codelang.loader.bundled.BundledModules;
import java.util.List;
import java.util.stream.Stream;

/** The modules that can be installed by name, and the release that they belong to. */
public record Catalogue(Environment environment) {
  /** Frameworks ask for at least 2.12.1, and some launchers for less than 2.15.0. */
  private static final String VERSION = "2.14.0";

  private static final String RELEASES = "https://github.com/codelovesme/code/releases/tag/v";

  /** What the existing tool publishes. A bundled module of the same name wins. */
  private static final String PUBLISHED =
      """
      api_registry azure_blob azure_mailer blob_fs blob_storage blob_storage_mock canvas clipboard
      cloud_drive cloud_drive_mock crypto dom git git_mock guest indexeddb interpreter jwt localai
      localai_mock mailer mailer_mock markdown media membrane mongodb mongodb_mock mqtt net
      net_client net_server ntfy oauth oauth_mock pty router searchxng storage syntax telemetry
      terminal tty vacuole window xml
      """;

  /** Returns the version of the existing tool that we stand in for. */
  public String version() {
    String version = environment.get("CODE_COMPAT_VERSION").orElse(VERSION);
    if (!version.matches("\\d+\\.\\d+\\.\\d+[A-Za-z0-9_.+-]*")) {
      throw new Failure(
          "error: CODE_COMPAT_VERSION must look like " + VERSION + ", not '" + version + "'");
    }
    return version;
  }

  /** Returns every name, sorted. */
  public List<String> names() {
    return Stream.concat(BundledModules.NAMES.stream(), Stream.of(PUBLISHED.split("\\s+")))
        .distinct()
        .sorted()
        .toList();
  }

  /** Returns the source of the modules that are not bundled. */
  String release() {
    return environment.get("CODE_MODULE_RELEASE").orElse(RELEASES + version());
  }
}
