package io.github.stancekit.evidence;

import io.github.stancekit.Answer;
import io.github.stancekit.BadInputException;
import io.github.stancekit.Claim;
import io.github.stancekit.Document;
import io.github.stancekit.Polarity;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.data.DatasetReader;
import io.github.stancekit.evidence.internal.sources.Extract;
import io.github.stancekit.evidence.internal.sources.SourceFiles;
import io.github.stancekit.evidence.internal.sources.SourceIndex;
import io.github.stancekit.internal.answers.Schemes;
import io.github.stancekit.internal.text.Texts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/**
 * What some sources say of one claim, as in checking an answer against its documents.
 *
 * <pre>{@code
 * for (Verification each : Verification.of(model, sources, Verification.claimsIn(answer))) {
 *   System.out.println(each.verdict() + ": " + each.claim().text());
 * }
 * }</pre>
 */
public final class Verification {
  /** What the sources, taken together, do with a claim. */
  public enum Verdict {
    /** Some source supports it, and none refutes it. */
    SUPPORTED,
    /** Some source refutes it, and none supports it. */
    REFUTED,
    /** One source supports it, and another refutes it. */
    DISPUTED,
    /** No source does either. */
    UNVERIFIED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final Claim claim;
  private final Map<String, Prediction> sources = new LinkedHashMap<>();
  private final Map<String, Document> documents = new HashMap<>();

  private Verification(Claim claim) {
    this.claim = claim;
  }

  /**
   * Checks each claim, in order. The sources are split and indexed once. For a claim, the model
   * reads the nearest passages of the 12 nearest sources, and of up to 6 more that may deny it.
   *
   * @param model any model; the caller closes it
   * @param sources by id, with 50 million characters at most
   * @throws BadInputException if there is no claim or no source, or a source can't be read
   */
  public static List<Verification> of(
      StanceModel model, Map<String, Document> sources, List<Claim> claims) {
    requireClaims(claims);
    SourceFiles.requireUsable(sources);
    try (PassageModel reader = PassageModel.borrowing(model)) {
      SourceIndex index = new SourceIndex(sources, reader.ranker());
      return claims.stream()
          .map(claim -> check(reader, claim, index.extractsFor(claim.text())))
          .toList();
    }
  }

  /**
   * Reads sources by id: the rows of a table, or the documents of a folder.
   *
   * @throws BadInputException if one can't be read, two share an id, or there are none
   */
  public static Map<String, Document> readSources(Path path, DatasetReader reader) {
    return SourceFiles.read(path, reader);
  }

  /**
   * Takes each sentence of a text as a claim, less list marks, headings of Markdown and footnote
   * numbers.
   *
   * @throws BadInputException if there is none
   */
  public static List<Claim> claimsIn(String text) {
    return requireClaims(SourceFiles.sentences(text).stream().map(Claim::of).toList());
  }

  private static List<Claim> requireClaims(List<Claim> claims) {
    if (claims.isEmpty()) {
      throw new BadInputException("there are no claims to check; give at least one");
    }
    return claims;
  }

  private static Verification check(StanceModel reader, Claim claim, List<Extract> extracts) {
    Map<Document, Answer> answers = new HashMap<>();
    reader
        .predictEach(
            extracts.stream()
                .map(Extract::document)
                .distinct()
                .map(d -> Query.of(d, claim))
                .toList())
        .forEach(answer -> answers.put(answer.query().document(), answer));
    Verification result = new Verification(claim);
    for (Extract extract : extracts) {
      String id = extract.source().id();
      Prediction read;
      try {
        read = Objects.requireNonNull(answers.get(extract.document())).orElseThrow();
      } catch (BadInputException e) {
        throw new BadInputException(
            "the source %s can't be read for %s: %s"
                .formatted(id, Texts.quote(claim.text()), e.getMessage()),
            e);
      }
      if (!Schemes.isUnrelated(read.label())) {
        result.sources.put(id, read.withEvidence(extract.inSource(read.evidence(), claim.text())));
        result.documents.put(id, extract.source().document());
      }
    }
    return result;
  }

  /** Returns the claim that was checked. */
  public Claim claim() {
    return claim;
  }

  /** Returns what the sources do with it. */
  public Verdict verdict() {
    if (any(Polarity.FAVOR)) {
      return any(Polarity.AGAINST) ? Verdict.DISPUTED : Verdict.SUPPORTED;
    }
    return any(Polarity.AGAINST) ? Verdict.REFUTED : Verdict.UNVERIFIED;
  }

  private boolean any(Polarity side) {
    return sources.values().stream().anyMatch(answer -> answer.label().polarity() == side);
  }

  /**
   * Returns, by id, the answers of the sources that were read and bear on the claim, the nearest
   * first. Their evidence points into the sources as given.
   */
  public Map<String, Prediction> sources() {
    return Collections.unmodifiableMap(sources);
  }

  Document document(String id) {
    return Objects.requireNonNull(documents.get(id));
  }

  /** Returns the JSON form, which is a line of {@code stance verify}, as a new map. */
  public Map<String, Object> toMap() {
    List<Map<String, Object>> read = new ArrayList<>();
    sources.forEach(
        (id, answer) -> {
          Map<String, Object> fields = new LinkedHashMap<>(Map.of("id", id));
          fields.putAll(answer.toMap());
          fields.keySet().retainAll(List.of("id", "label", "evidence", "title_evidence"));
          read.add(fields);
        });
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("claim", claim.text());
    fields.put("verdict", verdict().toString());
    fields.put("sources", read);
    return fields;
  }

  @Override
  public String toString() {
    return verdict() + ": " + claim.text();
  }
}
