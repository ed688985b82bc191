package io.github.stancekit.internal.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.checkpoint.NativeTokenizer.Template;
import io.github.stancekit.internal.text.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Turns a text, or a text and a target, into a sequence that fits. Only the text is ever cut. */
public final class Tokenizer implements AutoCloseable {
  private static final int FILE_LIMIT = 64 << 20;

  /** More than any token is long, so that a huge text need not be tokenized whole. */
  private static final int CHARS_PER_TOKEN = 32;

  /** A target must leave the text this share of the sequence. */
  private static final double TEXT_SHARE = 0.25;

  private static final int MOST_TARGETS = 256;

  private final NativeTokenizer tokenizer;
  private final int maxTokens;
  private final Template single;
  private final Template pair;
  private final Set<String> markers = new HashSet<>();

  /** A job has few targets, and asks about each text for all of them in a row. */
  private final Map<String, long[]> targets = new ConcurrentHashMap<>();

  private volatile Map.Entry<String, long[]> lastText;

  private Tokenizer(NativeTokenizer tokenizer, int maxTokens) {
    this.tokenizer = tokenizer;
    this.maxTokens = maxTokens;
    // The special tokens around one word, and around two, serve as templates for any text.
    single = tokenizer.template("a");
    pair = tokenizer.template("a", "a");
    for (int i = 0; i < pair.ids().length; i++) {
      if (pair.special()[i] == 1 && pair.tokens()[i].length() > 1) {
        markers.add(pair.tokens()[i]);
      }
    }
    lastText = Map.entry("", tokenizer.ids(""));
  }

  public static Tokenizer open(Path file, int maxTokens) {
    NativeTokenizer.load();
    try {
      if (Files.size(file) > Math.min(FILE_LIMIT, Runtime.getRuntime().maxMemory() / 12)) {
        throw new BadInputException(
            file + " is over the limit for a tokenizer: 64 MB, or a twelfth of the heap");
      }
      return new Tokenizer(
          new NativeTokenizer(new String(Files.readAllBytes(file), UTF_8)), maxTokens);
    } catch (BadInputException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw new BadInputException(
          file
              + " is damaged or not a tokenizer ("
              + Texts.quote(String.valueOf(e.getMessage()))
              + "); delete it and fetch it again",
          e);
    }
  }

  public Tokens encode(String text) {
    return assemble(single, pieces(text), new long[0], text, false);
  }

  public Tokens encode(String text, String target) {
    return assemble(pair, pieces(text), targetPieces(target), text, false);
  }

  /** Pairs one text with each of several targets. */
  public List<Tokens> encode(String text, List<String> several) {
    return several.stream().map(target -> encode(text, target)).toList();
  }

  /** Puts the target before the text. */
  public Tokens encodeTargetFirst(String text, String target) {
    return assemble(pair, pieces(text), targetPieces(target), text, true);
  }

  private long[] targetPieces(String target) {
    long[] known = targets.get(target);
    if (known != null) {
      return known;
    }
    long[] pieces = tokenize(target);
    int limit = (int) (maxTokens * (1 - TEXT_SHARE)) - specials(pair);
    if (pieces.length > limit || isCut(target)) {
      throw new BadInputException(
          "the target is too long for the model, which takes "
              + limit
              + " tokens of it; shorten "
              + Texts.quote(target));
    }
    if (targets.size() >= MOST_TARGETS) {
      targets.clear();
    }
    targets.put(target, pieces);
    return pieces;
  }

  /** Returns the id of a token such as {@code [MASK]}, if the vocabulary has it whole. */
  public OptionalInt id(String token) {
    long[] ids = tokenizer.ids(token);
    return ids.length == 1 ? OptionalInt.of((int) ids[0]) : OptionalInt.empty();
  }

  private boolean isCut(String text) {
    return text.length() > maxTokens * CHARS_PER_TOKEN;
  }

  private long[] pieces(String text) {
    String read = isCut(text) ? text.substring(0, maxTokens * CHARS_PER_TOKEN) : text;
    Map.Entry<String, long[]> last = lastText;
    if (!last.getKey().equals(read)) {
      last = Map.entry(read, tokenize(read));
      lastText = last;
    }
    return last.getValue();
  }

  private long[] tokenize(String text) {
    String safe =
        Texts.wellFormed(isCut(text) ? text.substring(0, maxTokens * CHARS_PER_TOKEN) : text);
    // A "[SEP]" that someone typed is text, and must not end the first segment.
    for (String marker : markers) {
      safe = safe.replace(marker, marker.charAt(0) + " " + marker.substring(1));
    }
    return tokenizer.ids(safe);
  }

  private static int specials(Template template) {
    int count = 0;
    for (long special : template.special()) {
      count += (int) special;
    }
    return count;
  }

  private Tokens assemble(
      Template template, long[] body, long[] target, String text, boolean targetFirst) {
    int kept = Math.min(body.length, maxTokens - specials(template) - target.length);
    long[] ids = new long[specials(template) + kept + target.length];
    long[] types = new long[ids.length];
    long[] special = template.special();
    int at = 0;
    boolean inText = !targetFirst;
    for (int i = 0; i < special.length; i++) {
      int from = at;
      if (special[i] == 1) {
        ids[at++] = template.ids()[i];
      } else if (i == 0 || special[i - 1] == 1) {
        int count = inText ? kept : target.length;
        System.arraycopy(inText ? body : target, 0, ids, at, count);
        at += count;
        inText = !inText;
      }
      Arrays.fill(types, from, at, template.types()[i]);
    }
    return new Tokens(ids, types, kept < body.length || isCut(text));
  }

  @Override
  public void close() {
    tokenizer.close();
  }
}
