package codelang.compiler.cli;

import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** The results of {@code code test} as JUnit XML: one suite, with a case for each file. */
final class JunitReport {
  private final XMLStreamWriter xml;

  private JunitReport(XMLStreamWriter xml) {
    this.xml = xml;
  }

  static String render(List<Fixture.Result> results, Duration elapsed) {
    var text = new StringWriter();
    try {
      new JunitReport(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text))
          .document(results, elapsed);
    } catch (XMLStreamException e) {
      throw new IllegalStateException("writing to a string cannot fail", e);
    }
    return text + "\n";
  }

  private void document(List<Fixture.Result> results, Duration elapsed) throws XMLStreamException {
    xml.writeStartDocument("UTF-8", "1.0");
    List<String> levels = List.of("testsuites", "testsuite");
    for (int depth = 0; depth < levels.size(); depth++) {
      open(depth, levels.get(depth));
      xml.writeAttribute("name", "code test");
      xml.writeAttribute("tests", "" + results.size());
      xml.writeAttribute("failures", "" + results.stream().filter(r -> !r.passed()).count());
      xml.writeAttribute("errors", "0");
      xml.writeAttribute("time", seconds(elapsed));
    }
    for (Fixture.Result result : results) {
      testCase(result);
    }
    close(1);
    close(0);
    xml.close();
  }

  private void testCase(Fixture.Result result) throws XMLStreamException {
    Path directory = result.file().getParent();
    open(2, "testcase");
    xml.writeAttribute("name", legal(result.file().toString()));
    xml.writeAttribute("classname", legal(directory == null ? "." : directory.toString()));
    xml.writeAttribute("file", legal(result.file().toString()));
    xml.writeAttribute("time", seconds(result.elapsed()));
    if (result.passed() && result.detail().isEmpty()) {
      xml.writeEndElement();
      return;
    }
    open(3, result.passed() ? "system-err" : "failure");
    if (!result.passed()) {
      xml.writeAttribute("message", legal(headline(result.detail())));
    }
    xml.writeCharacters(legal(result.detail()));
    xml.writeEndElement();
    close(2);
  }

  /** Warnings may come before the error. */
  private static String headline(String detail) {
    return detail.startsWith("warning:")
        ? detail.lines().filter(line -> line.startsWith("error:")).findFirst().orElse("failed")
        : detail.lines().findFirst().orElse("failed");
  }

  private void open(int depth, String element) throws XMLStreamException {
    xml.writeCharacters("\n" + "  ".repeat(depth));
    xml.writeStartElement(element);
  }

  private void close(int depth) throws XMLStreamException {
    xml.writeCharacters("\n" + "  ".repeat(depth));
    xml.writeEndElement();
  }

  /** XML has no way to write most control characters, and a program may print any. */
  private static String legal(String text) {
    return text.replaceAll("[\\p{Cntrl}\\x{FFFE}\\x{FFFF}&&[^\t\n\r]]", "\uFFFD");
  }

  private static String seconds(Duration time) {
    return String.format(Locale.ROOT, "%.3f", time.toNanos() / 1e9);
  }
}
