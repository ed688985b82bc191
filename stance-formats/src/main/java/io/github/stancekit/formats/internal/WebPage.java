package io.github.stancekit.formats.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.limits.Limits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Pattern;
import net.dankito.readability4j.Readability4J;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.parser.Parser;

/** Finds a page's article, with Readability4J. */
final class WebPage {
  private static final Pattern TAG = Pattern.compile("<[a-zA-Z!/][^<>]*>");
  private static final Pattern WHOLE =
      Pattern.compile("(?i)<(!doctype|title|html|body|head|nav|article|main)\\b");

  /** The library's time grows with the sum of the squares of the nodes' depths. */
  private static final long NESTING = 200_000_000;

  private static final String UNSEEN =
      "script, style, noscript, template, svg, iframe, button, select, dialog";

  /** The library keeps these, and on a short page it keeps everything. */
  private static final String FURNITURE =
      "nav, footer, figcaption, article aside, body > header, [role=dialog], .modal, .widget-area, .site-info, [id~=(?i)cookie|consent|privacy], [class~=(?i)cookie|consent|privacy]";

  /** What a site shows in place of a page. */
  private static final Pattern NOTICE =
      Pattern.compile(
          "(?i)^loading\\W*$|javascript|(uses?|accept|enable)( all)? cookies|not (be )?found|access denied|you are (a )?human");

  private WebPage() {}

  /** Returns the encoding that a page names, or UTF-8. Browsers read Latin-1 as Windows-1252. */
  static Charset declared(byte[] page) throws IOException {
    Charset named = Jsoup.parse(new ByteArrayInputStream(page, 0, 8192), null, "").charset();
    return named.equals(ISO_8859_1) ? Charset.forName("windows-1252") : named;
  }

  static Document parse(String html) {
    if (html.chars().filter(c -> c == '<').count() > Limits.PAGE_TAGS) {
      throw new BadInputException(
          "has more than the limit of " + Limits.PAGE_TAGS + " tags; split it");
    }
    Document page = Jsoup.parse(html);
    page.outputSettings().prettyPrint(false);
    page.select(UNSEEN).remove();
    long[] nesting = {0};
    page.traverse((node, depth) -> nesting[0] += (long) depth * depth);
    if (nesting[0] > NESTING) {
      throw new BadInputException("has too many tags nested too deeply; save it as text");
    }
    return page;
  }

  /** Reads a cell. A piece of a page has no menus to tell from its text. */
  static DocumentText of(String html) {
    if (!TAG.matcher(html).find()) {
      return DocumentText.plain(Parser.unescapeEntities(html, false));
    }
    return WHOLE.matcher(html).find()
        ? article(parse(html))
        : DocumentText.plain(paragraphs(parse(html).body()));
  }

  /** The text is empty if the page has only links or a notice. */
  static DocumentText article(Document page) {
    String url = page.select("link[rel=canonical]").attr("href");
    url = url.isEmpty() ? meta(page, "og:url") : url;
    String outlet = meta(page, "og:site_name");
    String date = meta(page, "article:published_time");
    int half = page.body().text().length() / 2;
    page.body().select(FURNITURE).stream()
        .filter(
            part ->
                part.selectFirst("main, article, h1") == null
                    && (part.nameIs("nav") || part.text().length() < half))
        .forEach(Element::remove);
    String title = takeTitle(page);
    // On a short page, the library would put the head into the text.
    page.head().empty();
    // The library drops forms, and ASP.NET puts the whole page in one.
    page.select("form").tagName("div");
    // The address only completes links, which are never followed.
    Element main = new Readability4J("https://page.invalid/", page).parse().getArticleContent();
    String text =
        main == null || main.select("a[href]").text().length() > 0.8 * main.text().length()
            ? ""
            : paragraphs(main);
    return new DocumentText(
        title, text.length() < 200 && NOTICE.matcher(text).find() ? "" : text, url, outlet, date);
  }

  private static String meta(Document page, String name) {
    return page.select("meta[property='" + name + "'], meta[name='" + name + "']")
        .attr("content")
        .strip();
  }

  /** The headline is the title without the site's name, and is then taken out of the text. */
  private static String takeTitle(Document page) {
    String named = meta(page, "og:title").isEmpty() ? page.title() : meta(page, "og:title");
    Optional<Element> headline =
        page.select("h1").stream()
            .filter(h1 -> named.contains(h1.text()) && 3 * h1.text().length() > named.length())
            .max(Comparator.comparingInt(h1 -> h1.text().length()));
    headline.ifPresent(Element::remove);
    return headline.map(Element::text).orElse(named);
  }

  static String paragraphs(Element root) {
    StringBuilder text = new StringBuilder();
    append(root, false, text);
    return DocumentText.tidy(text.toString());
  }

  private static void append(Element element, boolean preformatted, StringBuilder text) {
    // The library wraps the pieces of a sentence around a link in paragraphs of this class.
    boolean breaks =
        (element.isBlock() && !element.hasClass("readability-styled")) || element.nameIs("br");
    String edge = element.nameIs("td") || element.nameIs("th") ? " " : breaks ? "\n" : "";
    text.append(edge);
    for (Node node : element.childNodes()) {
      if (node instanceof TextNode words) {
        text.append(preformatted ? words.getWholeText() : words.text());
      } else if (node instanceof Element inner) {
        append(inner, preformatted || inner.nameIs("pre"), text);
      }
    }
    text.append(edge);
  }
}
