package codelang.codegen.emit;

import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Objects;
import org.stringtemplate.v4.ST;
import org.stringtemplate.v4.STGroup;

/** Instances of the templates in {@code c.stg}, whose parameters are given in order. */
final class Templates {
  private final STGroup group;

  Templates() {
    try (var in = Objects.requireNonNull(Templates.class.getResourceAsStream("c.stg"))) {
      group =
          new org.stringtemplate.v4.STGroupString(
              new String(in.readAllBytes(), StandardCharsets.UTF_8));
    } catch (java.io.IOException e) {
      throw new java.io.UncheckedIOException(e);
    }
  }

  ST of(String name, Object... arguments) {
    ST instance = group.getInstanceOf(name);
    int next = 0;
    for (String parameter : instance.impl.formalArguments.keySet()) {
      instance.add(parameter, arguments[next++]);
    }
    return instance;
  }

  ST statement(String text) {
    return of("statement", text);
  }

  String render(ST instance) {
    var text = new java.io.StringWriter();
    instance.write(
        new org.stringtemplate.v4.NoIndentWriter(text), Locale.ROOT, group.getListener());
    return text.toString();
  }
}
