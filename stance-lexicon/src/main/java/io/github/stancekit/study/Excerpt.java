package io.github.stancekit.study;

import static io.github.stancekit.internal.html.HtmlPage.escape;

import io.github.stancekit.FramingDevice;
import io.github.stancekit.OpinionFrame;
import io.github.stancekit.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A frame's passage as escaped, highlighted HTML. It holds no reference to its article. */
record Excerpt(int rank, String html) {
  private static final int LONGEST_RUN = 320;

  static Excerpt of(Opinion opinion) {
    OpinionFrame frame = opinion.frame();
    List<Span> spans = new ArrayList<>(frame.predicate());
    spans.add(frame.opinion());
    frame.source().ifPresent(spans::add);
    frame.devices().forEach(device -> spans.add(device.span()));
    int from = spans.stream().mapToInt(Span::start).min().orElseThrow();
    int to = spans.stream().mapToInt(Span::end).max().orElseThrow();
    String text = opinion.article().text();
    from -= from > 0 && "\"“‘«„".indexOf(text.charAt(from - 1)) >= 0 ? 1 : 0;
    to += to < text.length() && "\"”’».".indexOf(text.charAt(to)) >= 0 ? 1 : 0;

    String[] roles = new String[to - from];
    Arrays.fill(roles, "");
    paint(roles, from, frame.opinion(), "opinion");
    if (frame.source().isPresent()) {
      paint(roles, from, frame.source().get(), "source");
    }
    for (Span part : frame.predicate()) {
      paint(roles, from, part, "predicate");
    }
    for (FramingDevice device : frame.devices()) {
      paint(roles, from, device.span(), device.effect().toString());
    }
    String outlet = opinion.article().outlet();
    String credit = (outlet.isEmpty() ? "" : outlet + ", ") + "article " + opinion.article().id();
    return new Excerpt(
        frame.statement().hashCode() * 0x9E3779B1,
        highlight(text.substring(from, to), roles)
            + " <cite>"
            + escape(credit + "; " + opinion.prediction().label())
            + "</cite>");
  }

  private static void paint(String[] roles, int offset, Span span, String role) {
    Arrays.fill(roles, span.start() - offset, span.end() - offset, role);
  }

  private static String highlight(String passage, String[] roles) {
    StringBuilder html = new StringBuilder();
    int start = 0;
    for (int i = 1; i <= roles.length; i++) {
      if (i == roles.length || !roles[i].equals(roles[start])) {
        int cut = i - start > LONGEST_RUN ? passage.offsetByCodePoints(start, LONGEST_RUN / 2) : i;
        String run = escape(passage.substring(start, cut)) + (cut < i ? "… " : "");
        html.append(roles[start].isEmpty() ? run : mark(roles[start], run));
        start = i;
      }
    }
    return html.toString();
  }

  static String mark(String role, String html) {
    return "<span class=\"" + role + "\">" + html + "</span>";
  }
}
