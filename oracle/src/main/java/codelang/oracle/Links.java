package codelang.oracle;

import codelang.compiler.resolve.NativeLink;
import codelang.loader.LinkTarget;
import codelang.oracle.Value.Entry;
import codelang.oracle.Value.Num;
import codelang.oracle.Value.Obj;
import codelang.oracle.Value.Str;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The modules that one program has open, by a top-level link or at an address. */
final class Links {
  private static final String ADDRESS = "_module";
  private static final Pattern BUNDLED_PATH = Pattern.compile("(?:.*/)?(\\w+)\\.(?:so|a)");

  private final World world;
  private final Pushes pushes;
  private final Map<Integer, Recipient> byIndex = new HashMap<>();
  private final Map<Double, Recipient> byAddress = new HashMap<>();
  private double addresses;

  Links(World world, Pushes pushes) {
    this.world = world;
    this.pushes = pushes;
  }

  void open(NativeLink link) {
    if (!byIndex.containsKey(link.index())) {
      byIndex.put(link.index(), instance(link));
    }
  }

  private Recipient instance(NativeLink link) {
    if (link.module() instanceof LinkTarget.Bundled bundled) {
      return bundled.name().equals("timer")
          ? new Timer(pushes, link.alias())
          : new BundledModule(bundled.name(), world);
    }
    if (link.module() instanceof LinkTarget.SharedLibrary shared) {
      return library(shared.path().getFileName().toString());
    }
    if (link.reference().equals(Pusher.FILE)) {
      return new Pusher(pushes, link.alias());
    }
    throw new NoVerdict("the module " + link.reference() + " is not modelled");
  }

  private Recipient library(String fileName) {
    return Interpreter.startLibrary(world.library(fileName), world);
  }

  /** Opens a module at run time, and gives its address. The number in that is unspecified. */
  Value open(Value path) {
    if (!(path instanceof Str text)) {
      throw new NoVerdict("the message of a failed link is not modelled");
    }
    Matcher file = BUNDLED_PATH.matcher(text.value());
    String name = file.matches() ? file.group(1) : text.value();
    byAddress.put(
        addresses,
        BundledModule.MODELLED.contains(name)
            ? new BundledModule(name, world)
            : library(text.value()));
    return new Obj(List.of(new Entry(ADDRESS, new Num(addresses++))));
  }

  void close(Value address) {
    if (byAddress.remove(number(address)) == null) {
      throw unlinked();
    }
  }

  Recipient of(NativeLink link) {
    Recipient module = byIndex.get(link.index());
    if (module == null) {
      throw new Failure("no linked module named '" + link.alias() + "'");
    }
    return module;
  }

  Recipient at(Value address) {
    Recipient module = byAddress.get(number(address));
    if (module == null) {
      throw unlinked();
    }
    return module;
  }

  private static double number(Value address) {
    if (address instanceof Obj object
        && object.get(ADDRESS) instanceof Num number
        && number.isIndexBelow(Integer.MAX_VALUE)) {
      return number.value();
    }
    throw new Failure(
        "expected a module address (from a 'link' inside a handler), found "
            + (address instanceof Obj ? "an ordinary object" : address.describe()));
  }

  private static Failure unlinked() {
    return new Failure("this module has been unlinked");
  }
}
