package io.github.stancekit.internal.frames;

import io.github.stancekit.Document;
import io.github.stancekit.internal.english.Terms;
import io.github.stancekit.internal.text.Texts;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sees one post in its copies and retweets, whatever handles and links they carry. */
public final class Posts {
  private static final Pattern FORWARDED =
      Pattern.compile("^(?:\\s*+(?:RT|MT)\\b:?\\s*+@[\\w.]++:?){1,9}\\s*");
  private static final Pattern LINK =
      Pattern.compile(" ?(?:https?://|pic\\.twitter\\.com/|www\\.)\\S*| via @\\w++\\s*+$");
  private static final Pattern HANDLE = Pattern.compile("@\\w+");

  /** A shorter start could be that of another post. */
  private static final int SHORTEST_CUT = 40;

  private Posts() {}

  /** Returns a text without the mark of a retweet and without links, unless that is all of it. */
  public static String plain(String text) {
    String own = LINK.matcher(FORWARDED.matcher(text).replaceFirst("")).replaceAll("");
    return Texts.isBlank(own) ? text : Texts.strip(own);
  }

  /** Returns what a post and its copies share. */
  public static String key(String text) {
    String words = String.join(" ", Terms.words(HANDLE.matcher(plain(text)).replaceAll(" ")));
    return words.isEmpty() ? text : words;
  }

  /** Keeps one plain copy of each post, in an order that does not depend on the given one. */
  public static List<Document> once(List<Document> texts) {
    Comparator<Document> shortest =
        Comparator.comparingInt((Document text) -> text.text().length())
            .thenComparing(Document::fullText);
    TreeMap<String, Document> posts = new TreeMap<>();
    for (Document text : texts) {
      Document own = Document.of(text.title().orElse(""), plain(text.text()));
      posts.merge(key(own.fullText()), own, BinaryOperator.minBy(shortest));
    }
    return posts.entrySet().stream()
        .filter(post -> !isCutFrom(post, posts.higherKey(post.getKey())))
        .map(Map.Entry::getValue)
        .toList();
  }

  /** A retweet that is too long is cut off with an ellipsis. */
  private static boolean isCutFrom(Map.Entry<String, Document> post, @Nullable String next) {
    String text = post.getValue().text();
    return (text.endsWith("\u2026") || text.endsWith("..."))
        && post.getKey().length() >= SHORTEST_CUT
        && next != null
        && next.startsWith(post.getKey());
  }
}
