package io.github.stancekit.internal.answers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.github.stancekit.Dataset;
import io.github.stancekit.Query;
import io.github.stancekit.internal.text.Texts;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;

/**
 * Which texts a model was trained on, as 32-bit hashes in its provenance. It makes fewer errors on
 * those, so they must never measure its errors on the rest. The hash is part of the file's format.
 */
public final class TrainedTexts {
  /** The key of the provenance. In a cascade's it has a prefix. */
  public static final String KEY = "trained_texts";

  /** The field that marks such a row among the predictions. */
  public static final String COLUMN = "trained";

  /** No one labels more by hand, and more would crowd the manifest. */
  private static final int MOST = 50_000;

  private final int[] hashes;

  /** Reads what a model and its parts recorded, which may be nothing. */
  public TrainedTexts(Map<String, String> provenance) {
    hashes =
        provenance.entrySet().stream()
            .filter(entry -> entry.getKey().endsWith(KEY))
            .map(entry -> ByteBuffer.wrap(Base64.getDecoder().decode(entry.getValue())))
            .flatMapToInt(
                bytes -> {
                  int[] part = new int[bytes.remaining() / Integer.BYTES];
                  bytes.asIntBuffer().get(part);
                  return Arrays.stream(part);
                })
            .sorted()
            .toArray();
  }

  /** Returns the entry for a model's provenance, or none for very many rows. */
  public static Map<String, String> record(Dataset data) {
    int[] hashes =
        data.examples().stream()
            .filter(example -> example.weight() > 0)
            .mapToInt(example -> hash(example.query()))
            .sorted()
            .toArray();
    ByteBuffer bytes = ByteBuffer.allocate(hashes.length * Integer.BYTES);
    bytes.asIntBuffer().put(hashes);
    return hashes.length > MOST
        ? Map.of()
        : Map.of(KEY, Base64.getEncoder().encodeToString(bytes.array()));
  }

  public boolean isEmpty() {
    return hashes.length == 0;
  }

  public boolean has(Query query) {
    return !isEmpty() && Arrays.binarySearch(hashes, hash(query)) >= 0;
  }

  /** Only letters and digits count, as a sheet's text has been through a spreadsheet. */
  private static int hash(Query query) {
    String text = query.document().text();
    StringBuilder plain = new StringBuilder();
    (query.target().text() + (Texts.isBlank(text) ? query.document().fullText() : text))
        .codePoints()
        .filter(Character::isLetterOrDigit)
        .forEach(point -> plain.appendCodePoint(Character.toLowerCase(point)));
    // Spark 3.5's Guava has neither murmur3_32_fixed nor hashUnencodedChars.
    return Hashing.murmur3_128().hashBytes(plain.toString().getBytes(UTF_8)).asInt();
  }
}
