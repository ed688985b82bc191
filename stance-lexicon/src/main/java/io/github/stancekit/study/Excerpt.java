package io.github.stancekit.study;

import static io.github.stancekit.internal.files.HtmlPage.escape;

import io.github.stancekit.OpinionFrame;
import io.github.stancekit.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A frame's passage as escaped, highlighted HTML. It holds no reference to its article. */
record Excerpt(int rank, String html) {
  private static final int LONGEST_RUN = 320;

  private record Part(Span span, String role) {}

  static Excerpt of(Opinion opinion) {
    OpinionFrame frame = opinion.frame();
    // A later role is painted over an earlier one.
    List<Part> parts = new ArrayList<>(List.of(new Part(frame.opinion(), "opinion")));
    frame.source().ifPresent(span -> parts.add(new Part(span, "source")));
    frame.predicate().forEach(span -> parts.add(new Part(span, "predicate")));
    frame.devices().forEach(d -> parts.add(new Part(d.span(), d.effect().toString())));
    int from = parts.stream().mapToInt(part -> part.span.start()).min().orElseThrow();
    int to = parts.stream().mapToInt(part -> part.span.end()).max().orElseThrow();
    String text = opinion.article().text();
    from -= from > 0 && "\"“‘«„".indexOf(text.charAt(from - 1)) >= 0 ? 1 : 0;
    to += to < text.length() && "\"”’».".indexOf(text.charAt(to)) >= 0 ? 1 : 0;

    String[] roles = new String[to - from];
    Arrays.fill(roles, "");
    for (Part part : parts) {
      Arrays.fill(roles, part.span.start() - from, part.span.end() - from, part.role);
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
