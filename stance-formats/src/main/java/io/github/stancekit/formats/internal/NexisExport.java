package io.github.stancekit.formats.internal;

import io.github.stancekit.internal.text.Texts;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Splits an export from Nexis into its articles. The older layout starts each with "1 of 3
 * DOCUMENTS", the outlet, the date and the title. Nexis Uni gives the title, the outlet, the date
 * and "Body", and ends with "End of Document".
 */
final class NexisExport {
  private static final Pattern START =
      Pattern.compile(
          "(FOCUS - )?\\d+ of \\d+ DOCUMENTS?|Dokument \\d+ von \\d+|Document \\d+ de \\d+");
  private static final Pattern END =
      Pattern.compile("End of Document|Ende des Dokuments|Fin du document");
  private static final Pattern BODY = Pattern.compile("Body|Text");
  private static final Pattern COPYRIGHT =
      Pattern.compile("(?i)(Copyright|\u00a9) .*|.{0,80}All Rights Reserved\\.?");

  /** Only these, as a transcript starts its lines with its speakers' names in the same way. */
  private static final Pattern HEAD_FIELD =
      Pattern.compile(
          "(BYLINE|SECTION|LENGTH|DATELINE|HIGHLIGHT|HEADLINE|SOURCE|ANCHORS|GUESTS|SHOW|AUTOR|RUBRIK|L\u00c4NGE|AUTEUR|RUBRIQUE|LONGUEUR):.*");

  private static final Pattern TAIL_FIELD =
      Pattern.compile(
          "(LOAD-DATE|Load-Date|LANGUAGE|PUBLICATION-TYPE|DOCUMENT-TYPE|JOURNAL-CODE|GRAPHIC|URL|UPDATE|SPRACHE|GRAFIK|LANGUE|DATE-CHARGEMENT):.*|Classification|Graphic");
  private static final Pattern DATE =
      Pattern.compile(
          "(?:\\p{L}+,? )??(\\p{L}{3,}\\.? \\d{1,2}, \\d{4}|\\d{1,2}\\.? (?:de )?\\p{L}{3,} (?:de )?\\d{4})\\b.{0,60}");
  private static final Pattern MONTH = Pattern.compile("\\p{L}{3,},? \\d{4}");
  private static final Pattern EDITION =
      Pattern.compile(
          "(?i).{0,40}\\b(edition|ausgabe|\u00e9dition|final)\\b.{0,25}|correction appended");
  private static final List<DateTimeFormatter> DATE_FORMS =
      Stream.of("en", "de", "fr", "es", "nl", "it")
          .map(
              language ->
                  new DateTimeFormatterBuilder()
                      .parseCaseInsensitive()
                      .appendPattern("[MMMM d uuuu][d MMMM uuuu]")
                      .toFormatter(Locale.forLanguageTag(language))
                      .withResolverStyle(ResolverStyle.STRICT))
          .toList();

  private NexisExport() {}

  /** Tells whether a line gives an export its shape, and so must stay a line of its own. */
  static boolean isMark(String line) {
    return line.length() < 60
        && Stream.of(START, END, BODY, TAIL_FIELD).anyMatch(mark -> mark.matcher(line).matches());
  }

  static boolean startsIn(String head) {
    List<String> lines = head.lines().map(String::strip).toList();
    return find(lines, START, 0) < lines.size()
        || (lines.contains("Body") && find(lines, COPYRIGHT, 0) < lines.indexOf("Body"));
  }

  /**
   * Returns no articles if the text is no export.
   *
   * @param wrapped whether the older layout would break its paragraphs into lines
   */
  static List<DocumentText> articles(String text, boolean wrapped) {
    if (Stream.of("DOCUMENT", "ocument", "okument").noneMatch(text::contains)) {
      return List.of();
    }
    List<String> lines = clean(text.lines());
    List<DocumentText> articles = new ArrayList<>();
    if (find(lines, START, 0) < lines.size() && find(lines, HEAD_FIELD, 0) < lines.size()) {
      lines = wrapped ? clean(unwrapped(text)) : lines;
      for (int at = find(lines, START, 0); at < lines.size(); at = find(lines, START, at + 1)) {
        articles.add(older(lines.subList(at + 1, find(lines, START, at + 1))));
      }
    } else if (find(lines, BODY, 0) < lines.size() && find(lines, END, 0) < lines.size()) {
      for (int at = 0; at < lines.size(); at = find(lines, END, at) + 1) {
        List<String> article = lines.subList(at, find(lines, END, at));
        // What follows the last end is a footer, unless the file was cut short.
        if (at + article.size() < lines.size() || find(article, BODY, 0) < article.size()) {
          articles.add(newer(article));
        }
      }
    }
    return articles;
  }

  private static List<String> clean(Stream<String> lines) {
    return lines
        .map(line -> Texts.strip(line).replaceAll("\\h+", " "))
        .filter(line -> !line.isEmpty())
        .toList();
  }

  /** Centred lines stand alone, and the others run on until an empty one. */
  private static Stream<String> unwrapped(String text) {
    StringBuilder joined = new StringBuilder();
    boolean open = false;
    for (String line : text.lines().toList()) {
      String words = Texts.strip(line);
      boolean alone =
          words.isEmpty() || line.startsWith("        ") || START.matcher(words).matches();
      boolean field = HEAD_FIELD.matcher(words).matches() || TAIL_FIELD.matcher(words).matches();
      joined.append(open && !alone && !field ? ' ' : '\n').append(line);
      open = !alone;
    }
    return joined.toString().lines();
  }

  private static int find(List<String> lines, Pattern pattern, int from) {
    int at = from;
    while (at < lines.size() && !pattern.matcher(lines.get(at)).matches()) {
      at++;
    }
    return at;
  }

  private static DocumentText older(List<String> lines) {
    int fields = find(lines, HEAD_FIELD, 0);
    List<String> head =
        lines.subList(0, fields < lines.size() ? fields : Math.min(3, fields)).stream()
            .filter(line -> !COPYRIGHT.matcher(line).matches())
            .toList();
    int date = Math.min(find(head, DATE, 0), find(head, MONTH, 1));
    boolean dated = date < head.size();
    int title = Math.min(head.size(), dated ? date + 1 : 1);
    while (title + 1 < head.size() && EDITION.matcher(head.get(title)).matches()) {
      title++;
    }
    String headline = String.join(" ", head.subList(title, head.size()));
    int body = fields < lines.size() ? fields : Math.min(3, fields);
    for (;
        body < lines.size()
            && (HEAD_FIELD.matcher(lines.get(body)).matches() || lines.get(body).equals("BODY:"));
        body++) {
      headline =
          lines.get(body).startsWith("HEADLINE:") ? lines.get(body).substring(9).strip() : headline;
    }
    String outlet = head.isEmpty() || date == 0 ? "" : head.get(dated ? date - 1 : 0);
    return new DocumentText(
        headline, body(lines, body), "", outlet, dated ? date(head.get(date)) : "");
  }

  /** A cover page may come before the first title, so the head is read back from its date. */
  private static DocumentText newer(List<String> lines) {
    int body = find(lines, BODY, 0);
    List<String> head = lines.subList(0, body);
    int date = -1;
    for (int i = 2;
        i < head.size() && !(date > 0 && COPYRIGHT.matcher(head.get(i)).matches());
        i++) {
      date = DATE.matcher(head.get(i)).matches() || MONTH.matcher(head.get(i)).matches() ? i : date;
    }
    int outlet = date < 0 ? 1 : date - 1;
    boolean covered =
        head.stream().anyMatch(line -> line.matches("(Job Number|Client/Matter|Search Terms):.*"));
    return new DocumentText(
        outlet > head.size()
            ? ""
            : String.join(" ", head.subList(covered ? outlet - 1 : 0, outlet)),
        body(lines, Math.min(body + 1, lines.size())),
        "",
        outlet < head.size() ? head.get(outlet) : "",
        date < 0 ? "" : date(head.get(date)));
  }

  private static String body(List<String> lines, int start) {
    int end = find(lines, TAIL_FIELD, start);
    while (end > start && COPYRIGHT.matcher(lines.get(end - 1)).matches()) {
      end--;
    }
    return String.join("\n", lines.subList(start, end));
  }

  /** Returns ISO 8601, or the line as written if it names no day. */
  private static String date(String line) {
    Matcher day = DATE.matcher(line);
    String words = day.matches() ? day.group(1).replaceAll("[.,]| de(?= )", "") : "";
    for (DateTimeFormatter form : DATE_FORMS) {
      try {
        return LocalDate.parse(words, form).toString();
      } catch (DateTimeParseException e) {
        // Another language may know the month.
      }
    }
    return line;
  }
}
